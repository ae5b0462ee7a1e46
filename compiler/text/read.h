// From the text of automata to a module. docs/automata.md gives the grammar, and automata/print.h
// writes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/automata/module.h"
#include "vigil/check/check.h"

namespace vigil::text {

struct Result {
  std::optional<automata::Module> module;  ///< Verified. Present unless a diagnostic is an error.
  std::string preamble;                    ///< With which it prints back, the options included.
  Source source;                           ///< What the diagnostics' spans refer to.
  std::vector<Diagnostic> diagnostics;
};

/// Each of `options` overrides the file's own.
Result read_automata(Source source, const check::Options& options = {});

/// What automata::to_string needs to make a file that reads back: the options, and the text of the
/// specification without its comments. `source` is that of a checked Spec.
std::string preamble_of(const Source& source, const check::Options& options = {});

/// Whether the file's name ends in `.automata`, or its text begins as theirs does.
bool holds_automata(const Source& source);

/// A report says how many obligations there were. So each monitor by hand that has no `triggers`
/// comes to count its rows.
void count_rows_by_default(automata::Module& module);

}  // namespace vigil::text
