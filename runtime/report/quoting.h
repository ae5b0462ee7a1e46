// Users' text, kept as text in the formats that programs read.
#pragma once

#include <string>
#include <string_view>

namespace vigil::report {

/// With its quotes.
std::string json_string(std::string_view text);

/// In quotes only if it needs them.
inline std::string csv_cell(std::string_view text) {
  const bool is_padded = text.starts_with(' ') || text.ends_with(' ');
  if (!is_padded && text.find_first_of(",;|\"\t\r\n") == std::string_view::npos) {
    return std::string(text);
  }
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace vigil::report
