// From a checked specification to something that checks traces.
#pragma once

#include <cstdint>

#include "vigil/automata/module.h"
#include "vigil/logic/spec.h"
#include "vigil/run/monitor.h"
#include "vigil/run/plan.h"

namespace vigil::pipeline {

enum class EngineKind : std::uint8_t { Jit, Reference };

struct Options {
  EngineKind engine = EngineKind::Jit;
  automata::Detail detail = automata::Detail::Count;
  int optimisation = 2;
};

/// The arguments of run::check_trace.
struct Checker {
  run::Plan plan;
  run::Engine engine;
};

Checker compile(logic::Spec spec, const Options& options = {});

}  // namespace vigil::pipeline
