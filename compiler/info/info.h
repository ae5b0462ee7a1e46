// What each property of a specification means, and what it costs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/spec.h"

namespace vigil::info {

/// How memory depends on the length of the trace, from the least to the most.
enum class Growth : std::uint8_t { Constant, Window, Growing };

struct Memory {
  Growth growth = Growth::Constant;
  std::vector<std::string> windows;     ///< The lengths of time whose rows or keys are kept.
  std::vector<std::string> grows_with;  ///< What has no such limit.
  std::string keys;                     ///< When a key is forgotten; empty without `per`.
};

/// How a ParTraP property is monitored.
struct Plan {
  std::string name;                ///< It does not change with the wording.
  std::vector<std::string> words;  ///< Sentences.
};

struct Warning {
  std::string trap;  ///< A name that does not change with the wording.
  Diagnostic diagnostic;
};

struct Description {
  std::string name;
  std::string text;
  std::vector<std::string> meaning;  ///< Sentences.
  std::vector<std::string> formula;  ///< Any `let` entries, then a `formula` entry.
  std::optional<Plan> plan;          ///< It has this or a formula.
  std::string automata_summary;
  std::string automata;  ///< Empty unless it is asked for.
  Memory memory;
  std::vector<Warning> warnings;
};

struct Options {
  automata::Detail detail = automata::Detail::Count;
  bool lists_automata = false;
  std::optional<std::string> only;  ///< The name of the one property to describe.
};

std::vector<Description> describe(const logic::Spec& spec, const Options& options = {});

}  // namespace vigil::info
