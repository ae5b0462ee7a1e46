#include "vigil/trace/input/format.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace vigil::trace {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  std::string_view complaint;
};

constexpr std::size_t kLongestSignature = 6;
constexpr std::array<Signature, 9> kRefused{{
    {"\x1f\x8b", "is compressed with gzip; unpack it, or pipe it in from zcat"},
    {"\x28\xb5\x2f\xfd", "is compressed with zstd; unpack it, or pipe it in from zstdcat"},
    {"\xfd\x37zXZ", "is compressed with xz; unpack it, or pipe it in from xzcat"},
    {"BZh91A", "is compressed with bzip2; unpack it, or pipe it in from bzcat"},
    {"PK\x03\x04", "is a zip archive or a workbook; unpack it, or save it as CSV"},
    {"PAR1\x15", "is a Parquet file; export it as CSV or JSON Lines"},
    {"\xff\xfe", "is in UTF-16; save it as UTF-8"},
    {"\xfe\xff", "is in UTF-16; save it as UTF-8"},
    {"<?xml", "is XML; only CSV, JSON Lines and JSON arrays are read"},
}};

/// Nothing, if that depends on text yet to come.
std::optional<Format> format_of(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return std::nullopt;
  if (text[first] == '{') return Format::JsonLines;
  if (text[first] != '[') return Format::Csv;
  if (first + 1 == text.size()) return std::nullopt;
  const char next = static_cast<char>(text[first + 1] | 0x20);
  return next >= 'a' && next <= 'z' ? Format::Csv : Format::JsonArray;  // A header like `[id],x`.
}

}  // namespace

Format detect_format(Window& window, const Messenger& messenger) {
  while (window.text().size() < kLongestSignature && !window.text().ends_with('\n') &&
         window.extend(1)) {
  }
  const std::string_view start = window.text().substr(0, kLongestSignature);
  for (const auto& [bytes, complaint] : kRefused) {
    if (start.starts_with(bytes)) messenger.fail(1, "the trace " + std::string(complaint));
  }
  if (start.substr(0, start.find('\n')).find('\0') != std::string_view::npos) {
    messenger.fail(1, "the trace has NUL bytes, so it is binary or in UTF-16; save it as UTF-8");
  }
  if (constexpr auto kMark = "\xef\xbb\xbf"sv; start.starts_with(kMark)) {
    window.consume(kMark.size());
  }
  do {
    if (const std::optional<Format> format = format_of(window.text())) return *format;
  } while (window.extend(1));
  return Format::Blank;
}

}  // namespace vigil::trace
