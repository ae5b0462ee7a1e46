// The specification that mined rules are held against.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/logic/spec.h"

namespace vigil::against {

struct Existing {
  Source source;  ///< As UTF-8.
  check::Options options;
  /// It may have no property. Its functions need their code before a trace is checked.
  logic::Spec spec;

  bool declares_clock = false;
  bool declares_lines = false;
  std::optional<std::string> event;      ///< The declared field.
  std::vector<std::string> fields;       ///< Those that are declared, in use or not.
  std::vector<std::string> definitions;  ///< Lets and consts, which hide fields of their names.

  /// Whether a requirement tests the event of a row, with no field named for that.
  [[nodiscard]] bool reads_default_event() const;
};

struct Read {
  std::optional<Existing> existing;  ///< Present unless a diagnostic is an error.
  Source source;                     ///< What the diagnostics' spans refer to.
  std::vector<Diagnostic> diagnostics;
};

/// As check::check_spec, but the text need have no property.
Read read_existing(Source source, const check::Options& options);

}  // namespace vigil::against
