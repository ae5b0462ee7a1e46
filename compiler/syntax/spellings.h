// Guesses the keyword behind a misspelt word, or behind another notation's name for it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vigil::syntax {

std::optional<std::string> prefix_meant_by(std::string_view word);
std::optional<std::string> infix_meant_by(std::string_view word);
std::optional<std::string> window_meant_by(std::string_view word);
/// Only among ParTraP's longer keywords, since a short word is too easily near another.
std::optional<std::string> claim_keyword_meant_by(std::string_view word);
std::optional<std::string> unit_meant_by(std::string_view word);

}  // namespace vigil::syntax
