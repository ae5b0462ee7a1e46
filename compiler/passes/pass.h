// What a pass is. docs/passes.md shows how to write one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>

#include "vigil/automata/module.h"
#include "vigil/automata/obligations.h"

namespace vigil::passes {

/// How the monitor will be given its rows, which decides what code pays.
enum class Target : std::uint8_t {
  Batches,  ///< Many at a time, as by `vigil check`.
  Rows,     ///< One at a time, as in emitted C++ and in the library.
};

struct Sample;

/// What a pass is told, and what it tells of its work.
struct Context {
  Target target = Target::Batches;
  /// The most locations that a construction may give one automaton. Past that it changes nothing.
  std::size_t budget = 64;
  std::shared_ptr<const Sample> sample = nullptr;  ///< Rows to profile, if any. See sample.h.
  std::map<std::string, std::int64_t> counts = {};

  /// For `--stats`. `what` is a plural, such as "locations removed".
  void count(const std::string& what, std::int64_t n = 1) {
    if (n != 0) counts[what] += n;
  }
};

using OnFormulas = std::function<void(automata::Obligations&, Context&)>;
using OnAutomata = std::function<void(automata::Module&, Context&)>;

/// Whatever the trace and however it ends, a pass preserves each property's verdict, its triggers,
/// and as much of its violations as the Detail asks for.
struct Pass {
  std::string name;     ///< As `--passes` takes it.
  std::string summary;  ///< One line.
  std::variant<OnFormulas, OnAutomata> run;
};

}  // namespace vigil::passes
