// The front end: from a specification's text to its logic.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/diagnostics/source.h"
#include "vigil/logic/spec.h"
#include "vigil/trace/duration.h"

namespace vigil::check {

/// What the command line adds to a specification. Each overrides the matching declaration.
struct Options {
  /// `-e`: the text is one bare sentence, formula or claim. A whole specification is accepted too.
  bool bare = false;
  std::vector<std::pair<std::string, std::string>> settings;  ///< `--set NAME=VALUE`
  std::optional<std::string> time;                            ///< `--time FIELD|rows`
  std::optional<trace::TimeUnit> time_unit;                   ///< `--time-unit`
  std::optional<std::string> event;                           ///< `--event`
  bool allow_python = false;                                  ///< `--allow-python`
  std::optional<std::string> where = std::nullopt;            ///< `--where`
  /// `--features`: the requirements of the others are left out. If it is empty, none is.
  std::vector<std::string> features = {};
};

struct Result {
  std::optional<logic::Spec> spec;  ///< Present unless a diagnostic is an error.
  Source source;                    ///< The text as UTF-8, which the diagnostics' spans refer to.
  std::vector<Diagnostic> diagnostics;
};

/// Parses and checks the text, which may be UTF-8, or UTF-16 with a byte order mark. It is read as
/// ParTraP's entries if its name ends in `.partrap`.
Result check_spec(Source source, const Options& options = {});

}  // namespace vigil::check
