// How the front end abandons a declaration at its first error and goes on with the next.
#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"

namespace vigil {

/// Never leaves the front end: callers get the Diagnostic as a value.
struct Mistake : std::exception {
  explicit Mistake(Diagnostic error) : diagnostic(std::move(error)) {}
  Diagnostic diagnostic;
};

inline Diagnostic error_at(std::optional<Span> span, std::string message, std::string help = {}) {
  return {Diagnostic::Severity::Error, span, std::move(message), std::move(help), {}};
}

inline Diagnostic warning_at(Span span, std::string message, std::string help = {}) {
  return {Diagnostic::Severity::Warning, span, std::move(message), std::move(help), {}};
}

[[noreturn]] inline void fail(std::optional<Span> span, std::string message, std::string help = {},
                              std::vector<Diagnostic::Note> notes = {}) {
  throw Mistake(
      {Diagnostic::Severity::Error, span, std::move(message), std::move(help), std::move(notes)});
}

/// Runs `step`, and records the Mistake that ends it, if one does.
template <class Step>
void attempt(std::vector<Diagnostic>& diagnostics, Step step) {
  try {
    step();
  } catch (Mistake& mistake) {
    diagnostics.push_back(std::move(mistake.diagnostic));
  }
}

}  // namespace vigil
