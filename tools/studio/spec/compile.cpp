#include "vigil/studio/spec/compile.h"

#include <utility>

#include "vigil/check/stages.h"
#include "vigil/diagnostics/mistake.h"

namespace vigil::studio {

std::optional<Span> unseen_character(std::string_view text) {
  using namespace std::string_view_literals;
  for (const std::string_view character : {"\0"sv, "\x1a"sv, "\xef\xbb\xbf"sv}) {
    if (const std::size_t at = text.find(character); at != std::string_view::npos) {
      return Span{static_cast<std::uint32_t>(at),
                  static_cast<std::uint32_t>(at + character.size())};
    }
  }
  return std::nullopt;
}

check::Result check_without_code(Source source, check::Options options) {
  if (const std::optional<Span> span = unseen_character(source.text)) {
    return {std::nullopt,
            std::move(source),
            {error_at(span, "there is an invisible control character here", "delete it")}};
  }
  options.allow_python = true;  // It is refused below, in words that name no flag of the studio's.
  check::Result result = check::check_spec(std::move(source), options);
  if (!result.spec) return result;
  const auto refuse_python = [&](Span span) {
    result.diagnostics.push_back(error_at(span, "the studio runs no Python",
                                          "check this file with: vigil check --allow-python"));
  };
  for (const logic::Import& statement : result.spec->imports) refuse_python(statement.span);
  for (const logic::Function& function : result.spec->functions) {
    if (function.name.empty()) {
      refuse_python(function.span);
    } else {
      result.diagnostics.push_back(error_at(
          function.span, "the studio runs no extern function, such as '" + function.name + "'",
          "check this file with: vigil check --extern LIBRARY.so"));
    }
  }
  check::sort_and_merge(result.diagnostics);
  if (check::has_error(result.diagnostics)) result.spec.reset();
  return result;
}

}  // namespace vigil::studio
