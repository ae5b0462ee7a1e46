#include "vigil/diagnostics/source.h"

#include <algorithm>

#include "vigil/diagnostics/joined.h"
#include "vigil/trace/utf8.h"

namespace vigil {
namespace {

constexpr std::string_view kFileHeading = "\n#\uFDD0";

struct Origin {
  std::string_view name;
  std::size_t begin;
};

Origin origin_of(const Source& source, std::uint32_t offset) {
  if (source.is_appended(offset)) return {source.appendix->name, source.appendix->begin};
  const std::string_view text = source.text;
  const std::size_t heading = text.starts_with(kFileHeading)
                                  ? text.substr(0, offset).rfind(kFileHeading)
                                  : std::string_view::npos;
  if (heading == std::string_view::npos) return {source.name, 0};
  const std::size_t name = heading + kFileHeading.size();
  const std::size_t end = std::min(text.find('\n', name), text.size());
  return {text.substr(name, end - name), end + 1};
}

}  // namespace

std::uint32_t append_file(Source& joined, const Source& file) {
  std::string name = file.name;
  std::ranges::replace_if(name, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  joined.text.append(kFileHeading).append(name).append("\n");
  const auto begin = static_cast<std::uint32_t>(joined.text.size());
  joined.text += file.text;
  return begin;
}

std::string_view file_at(const Source& source, std::uint32_t offset) {
  return origin_of(source, offset).name;
}

std::string place_at(const Source& source, std::uint32_t offset) {
  const Position at = position_of(source, offset);
  return std::string(file_at(source, offset)) + ":" + std::to_string(at.line) + ":" +
         std::to_string(at.column);
}

Position position_of(const Source& source, std::uint32_t offset) {
  const std::string_view text = source.text;
  Position position;
  const std::size_t first = origin_of(source, offset).begin;
  for (std::size_t i = first; i < std::min<std::size_t>(offset, text.size());) {
    const std::string_view rest = text.substr(i);
    if (rest[0] == '\n' || (rest[0] == '\r' && !rest.starts_with("\r\n"))) {
      position = {position.line + 1, 1};
    } else {
      ++position.column;
    }
    i += trace::first_code_point(rest).size;
  }
  return position;
}

}  // namespace vigil
