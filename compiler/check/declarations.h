// What the declarations and the command line say, before any formula is looked at.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/check/kinds.h"
#include "vigil/check/symbols.h"
#include "vigil/syntax/tree.h"
#include "vigil/trace/schema.h"

namespace vigil::check {

/// Using a name adds to `symbols` and `kinds`.
struct Environment {
  const syntax::File& file;
  std::vector<Diagnostic>& diagnostics;
  Symbols symbols;
  Kinds kinds;
  trace::ClockRequest clock;
  std::optional<logic::Interval> period;
  bool clock_wraps = false;
  std::optional<syntax::Word> event;  ///< The event field, if one is named.
  std::vector<logic::Function> externs;
  std::map<std::string, const syntax::Property*> properties;  ///< By name.
  bool allow_python = false;
  trace::Layout layout = {};
  std::optional<syntax::Expr> where = std::nullopt;
  /// An error for each `--set` of a name that nothing has.
  std::vector<Diagnostic> idle_settings = {};
};

/// Incomplete if it adds an error to `diagnostics`.
Environment read_declarations(const syntax::File& file, const Options& options,
                              std::vector<Diagnostic>& diagnostics);

/// Once every claim has been lowered: adds to `idle_settings` each `--set` that none has used.
void check_settings_are_used(Environment& environment);

}  // namespace vigil::check
