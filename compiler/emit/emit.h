// The C++ back end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/spec.h"
#include "vigil/passes/driver.h"

namespace vigil::emit {

struct Options {
  std::string name;      ///< Of the files and the C functions. If empty, the specification's.
  std::string space;     ///< The namespace. If empty, the name.
  bool no_heap = false;  ///< `--static`
  bool c_api = false;
  bool main = false;
  bool standalone = false;
  std::optional<automata::Detail> detail;  ///< First without a heap, else Count.
  std::optional<trace::Duration> tick;     ///< What 1 of a row's time is worth.
  std::optional<std::int64_t> capacity;    ///< The most entries of any queue, without a heap.
  std::optional<std::int64_t> max_keys;    ///< The most live keys of any `per`, without a heap.
  std::optional<std::int64_t> key_bytes;   ///< The longest text in a key, without a heap.
  bool explains_all = false;               ///< With `main`: as in automata::Options.
  int optimisation = 2;
  /// In place of the passes of `optimisation`. Its target is taken to be Rows.
  std::optional<passes::Pipeline> passes = std::nullopt;
};

struct File {
  std::string path;  ///< Relative.
  std::string text;
};

struct Result {
  std::vector<File> files;  ///< None if a diagnostic is an error.
  std::vector<Diagnostic> diagnostics;
};

/// The files depend on nothing but the specification's text and file name, and the options.
Result emit(logic::Spec spec, const Options& options);
/// The same from automata, which the passes on automata then run on.
Result emit(automata::Module module, const Options& options);

}  // namespace vigil::emit
