#pragma once

#include <string>
#include <vector>

#include "support/catch.h"
#include "vigil/check/check.h"
#include "vigil/explore/explore.h"
#include "vigil/explore/wording.h"

namespace vigil::explore {

inline logic::Spec spec_from(const std::string& text) {
  if (text.empty()) return {};
  check::Result checked = check::check_spec({"spec.vigil", text});
  if (!checked.spec) FAIL(render(checked.diagnostics.front(), checked.source));
  return *checked.spec;
}

/// One of subjects.cpp.
inline runner::Setup subject(const std::string& name) { return {{{name, EXPLORED, name}}}; }

/// See toy.cpp.
inline runner::Setup toys(const std::vector<std::string>& programs) {
  runner::Setup setup;
  for (const std::string& program : programs) {
    const std::string name = "p" + std::to_string(setup.entries.size());
    setup.entries.push_back({name, EXPLORED, name});
    setup.context[name] = program;
  }
  return setup;
}

inline std::string words(const Result& result) {
  return summary_of(result) + "\n" + details_of(result, "");
}

inline constexpr const char* kResponse =
    R"(require R: Globally, if {"a"} then in response {"b"} eventually holds.)";

}  // namespace vigil::explore

#define CHECK_SAYS(text, part)                   \
  do {                                           \
    const std::string said = text;               \
    INFO(said);                                  \
    CHECK(said.find(part) != std::string::npos); \
  } while (false)
