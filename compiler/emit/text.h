// Users' words as C and C++: identifiers, comments and literals that no text can break out of.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::emit {

/// `lower_snake_case`, with words for operators: `x >= 3` gives `x_at_least_3`. It may be empty,
/// start with a digit, or be reserved.
std::string snake_case(std::string_view words);
/// The same, as `CamelCase`.
std::string camel_case(std::string_view words);
std::string upper_case(std::string text);

/// Whether it can name a variable in both C and C++, whatever standard headers are included.
bool is_free_identifier(std::string_view name);

/// Hands out identifiers that differ from each other.
class Names {
 public:
  Names(std::initializer_list<std::string> taken = {}) : taken_(taken) {}

  /// `stem` and `suffix`, if need be with a prefix or a number added.
  std::string claim(std::string stem, std::string_view suffix = "");
  /// One for each of `words`. Those that need no change are served first, so that `R_1` keeps its
  /// name beside `R-1`, whichever comes first.
  std::vector<std::string> claim_all(const std::vector<std::string>& words,
                                     std::string (*spell)(std::string_view));

 private:
  std::set<std::string> taken_;
};

/// `//` lines, wrapped, with no newline after the last.
std::string comment(std::string_view text, std::string_view indent = "");

/// An expression that converts to std::string_view.
std::string string_literal(std::string_view text);
std::string integer_literal(std::int64_t value);
std::string float_literal(double value);

}  // namespace vigil::emit
