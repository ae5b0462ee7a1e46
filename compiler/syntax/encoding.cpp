#include "vigil/syntax/encoding.h"

#include <utf8proc.h>

#include <array>

#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/utf8.h"

namespace vigil::syntax {
namespace {

constexpr std::string_view kMark = "\xef\xbb\xbf";
constexpr std::size_t kMostBytes = std::size_t{16} << 20;

/// A lone surrogate or an odd byte comes out as bytes that are not UTF-8.
std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t i) {
    const int first = static_cast<unsigned char>(bytes[i]);
    const int second = static_cast<unsigned char>(bytes[i + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    int point = unit(i);
    if ((point & 0xfc00) == 0xd800 && i + 3 < bytes.size() && (unit(i + 2) & 0xfc00) == 0xdc00) {
      i += 2;
      point = 0x10000 + ((point & 0x3ff) << 10) + (unit(i) & 0x3ff);
    }
    std::array<utf8proc_uint8_t, 4> encoded{};
    text.append(encoded.begin(), encoded.begin() + utf8proc_encode_char(point, encoded.data()));
  }
  if (bytes.size() % 2 != 0) text += '\xff';
  return text;
}

}  // namespace

std::optional<Diagnostic> decode(Source& source) {
  std::string& text = source.text;
  if (text.size() > kMostBytes) {
    return error_at(Span{}, "this file is over 16 MB, too large for a specification",
                    "if it is a trace, give the specification first");
  }
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    text = from_utf16(text, text[0] == '\xfe');
  }
  std::size_t marks = 0;
  while (text.compare(marks, kMark.size(), kMark) == 0) marks += kMark.size();
  text.erase(0, marks);

  for (std::uint32_t i = 0; i < text.size();) {
    const trace::CodePoint point = trace::first_code_point(std::string_view(text).substr(i));
    if (!point.valid || point.value == 0) {
      return error_at(Span{i, i + 1}, "this is not UTF-8 text", "save the file as UTF-8");
    }
    i += static_cast<std::uint32_t>(point.size);
  }
  return std::nullopt;
}

}  // namespace vigil::syntax
