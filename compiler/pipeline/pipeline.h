// From a checked specification to something that checks traces.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "vigil/automata/module.h"
#include "vigil/logic/spec.h"
#include "vigil/passes/driver.h"
#include "vigil/run/monitor.h"
#include "vigil/run/plan.h"
#include "vigil/run/warm_up.h"
#include "vigil/trace/options.h"

namespace vigil::pipeline {

enum class EngineKind : std::uint8_t { Jit, Reference };

/// Where machine code is kept from one process to the next. See Note [No stale code].
struct Cache {
  std::string folder;
  std::string subject;  ///< The specification and its flags, in any form.
};

struct Options {
  EngineKind engine = EngineKind::Jit;
  automata::Detail detail = automata::Detail::Count;
  int optimisation = 2;
  /// The size of all that will be checked, where it is known. Machine code is not tuned for less
  /// input than would repay the tuning.
  std::optional<std::uintmax_t> input_bytes;
  /// Whether run::Monitor::advance fires deadlines at once, which takes more code to compile.
  bool advances = false;
  /// Whether a failure comes with clues and readings.
  bool explains = true;
  bool explains_all = false;  ///< As in automata::Options.
  std::optional<trace::Duration> warm_up = std::nullopt;
  /// In place of the passes of `optimisation`, which still says whether machine code is tuned.
  std::optional<passes::Pipeline> passes = std::nullopt;
  /// Whether the code of many properties may start untuned, and be tuned by a thread as it runs.
  bool may_tune_later = false;
  /// Without one, nothing is read from disk or written to it.
  std::optional<Cache> cache = std::nullopt;
  /// Whether rows come in batches, and time may also pass between them, as for a log that is
  /// followed.
  bool is_live = false;
  /// With this, as from text::preamble_of, the Checker has its automata.
  std::optional<std::string> preamble = std::nullopt;
};

/// The arguments of run::check_trace.
struct Checker {
  run::Plan plan;
  run::Engine engine;
  std::shared_ptr<const run::WarmUp> warm_up = nullptr;     ///< For run::Options.
  std::shared_ptr<const trace::RowFilter> where = nullptr;  ///< For trace::ReadOptions.
  /// As text. Read back and compiled with no passes, they give monitors that restore these ones.
  std::string automata = {};
};

Checker compile(logic::Spec spec, const Options& options = {});

/// The same from automata, which the passes on automata then run on. The module has settled the
/// detail and the explanations, and there is no reference engine and no warm-up for it.
Checker compile(automata::Module module, const Options& options = {});

}  // namespace vigil::pipeline
