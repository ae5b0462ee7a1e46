#include "vigil/trace/json/extent.h"

#include <bitset>

#include "vigil/trace/input/size_limits.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

Extent extent_of_string(std::string_view text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == '\n') return {Extent::End::Broken, i};
    if (text[i] == '"') return {Extent::End::Closed, i + 1};
    if (text[i] == '\\' && text.substr(i + 1, 1) != "\n") ++i;
  }
  return {Extent::End::Unfinished, text.size()};
}

Extent extent_of_compound(std::string_view text) {
  std::bitset<kDeepestNesting + 1> is_array;
  std::size_t depth = 0;
  std::size_t last = 0;  // Of the characters that are no space.
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      const Extent string = extent_of_string(text.substr(i));
      if (string.end != Extent::End::Closed) return {string.end, i + string.size};
      i += string.size - 1;
    } else if (c == '{' || c == '[') {
      const char before = text[last];
      if (i != 0 && before != ':' && !(is_array[depth] && (before == '[' || before == ','))) {
        return {Extent::End::Broken, last + 1};
      }
      if (depth == kDeepestNesting) return {Extent::End::TooDeep, i};
      is_array[++depth] = c == '[';
    } else if ((c == '}' || c == ']') && --depth == 0) {
      return {Extent::End::Closed, i + 1};
    }
    if (c != ' ' && c != '\n' && c != '\r' && c != '\t') last = i;
  }
  return {Extent::End::Unfinished, text.size()};
}

}  // namespace

Extent extent_of_value(std::string_view text) {
  if (text.starts_with('"')) return extent_of_string(text);
  if (text.starts_with('{') || text.starts_with('[')) return extent_of_compound(text);
  const std::size_t end = text.find_first_of(",]}\n", 1);
  return end == kNowhere ? Extent{Extent::End::Unfinished, text.size()}
                         : Extent{Extent::End::Closed, end};
}

std::size_t size_of_comment(std::string_view text) {
  if (text.empty() || !starts_comment(text[0])) return 0;
  if (text.starts_with("/*")) {
    const std::size_t end = text.find("*/", 2);
    return end == kNowhere ? end : end + 2;
  }
  const std::size_t end = text.find('\n');
  if (end == kNowhere) return end;
  return text[0] == '#' || text.starts_with("//") || text.starts_with("```") ? end : 0;
}

}  // namespace vigil::trace
