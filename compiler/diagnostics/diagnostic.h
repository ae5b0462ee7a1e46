// A user's mistake, as a value; and the compiler's own, as an exception.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/diagnostics/source.h"

namespace vigil {

struct Diagnostic {
  enum class Severity : std::uint8_t { Error, Warning };
  Severity severity = Severity::Error;
  std::optional<Span> span;  ///< None for a fault of the call, such as a bad `--set`.
  std::string message;
  std::string help;  ///< The likely fix, if there is one.

  /// Another place that bears on the mistake, such as the first of two clashing uses.
  struct Note {
    Span span;
    std::string message;
  };
  std::vector<Note> notes;
};

/// `file:line:column: error: message`, the source line, a caret under the span, the notes
/// likewise, and the help. Ends with a newline.
std::string render(const Diagnostic& diagnostic, const Source& source, bool colour = false);

/// A defect in vigil. No input should be able to cause one.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace vigil
