// What the front end knows of Python, which it never runs: its tokens, and who binds a name.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::syntax {

/// A use of a name that the expression does not bind itself. Places are offsets into its text.
struct PythonName {
  std::string name;
  std::size_t begin;
  std::optional<std::string> member;  ///< `x`, if `.x` or `['x']` follows.
  std::size_t member_end = 0;
};

/// In the order of the text, those in f-strings too. Any text is accepted.
std::vector<PythonName> free_names_in_python(std::string_view expression);

/// Whether the word is an identifier, and no keyword.
bool is_python_name(std::string_view word);

}  // namespace vigil::syntax
