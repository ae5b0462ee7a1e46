#include "vigil/studio/spec/encoding.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "vigil/studio/http/exchange.h"
#include "vigil/syntax/encoding.h"
#include "vigil/trace/input/signatures.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil::studio {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::string with_line_ends(std::string_view text, const Decoded& model) {
  const std::vector<std::string_view>& ends = model.line_ends;
  std::string_view usual = "\n";
  for (const std::string_view end : {"\r\n", "\r"}) {
    if (std::ranges::count(ends, end) > std::ranges::count(ends, usual)) usual = end;
  }
  const std::string_view old = model.text;
  const auto head = static_cast<std::size_t>(std::ranges::mismatch(text, old).in1 - text.begin());
  const auto tail = static_cast<std::size_t>(
      std::mismatch(text.rbegin(), text.rend(), old.rbegin(), old.rend()).first - text.rbegin());
  const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));

  std::string result;
  for (std::size_t i = 0, line = 0; i < text.size(); ++i) {
    if (text[i] != '\n') {
      result += text[i];
      continue;
    }
    result += i < head                  ? ends[line]
              : text.size() - i <= tail ? ends[ends.size() - (lines - line)]
                                        : usual;
    ++line;
  }
  return result;
}

std::string transcoded(std::string text, const std::string& encoding) {
  iconv_t converter = iconv_open(encoding.c_str(), "UTF-8");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Failure(Failure::Code::Failed, "this system cannot write " + encoding);
  }
  std::string bytes(4 * text.size(), '\0');
  char* in = text.data();
  char* out = bytes.data();
  std::size_t left = text.size();
  std::size_t room = bytes.size();
  iconv(converter, &in, &left, &out, &room);
  iconv_close(converter);
  if (left != 0) {
    const std::string_view character(in, trace::first_code_point({in, left}).size);
    throw Failure(
        Failure::Code::Failed,
        fmt::format("the file is in {}, which has no {} (line {}); take that out, or "
                    "convert the file to UTF-8",
                    encoding, trace::excerpt(character), std::count(text.data(), in, '\n') + 1));
  }
  bytes.resize(bytes.size() - room);
  return bytes;
}

}  // namespace

Decoded decoded(const std::string& bytes, const std::string& path) {
  Source source{path, bytes};
  const std::optional<Diagnostic> remark = syntax::decode(source);
  if (remark && remark->severity == Diagnostic::Severity::Error) {
    const Position place = position_of(source, remark->span.value_or(Span{}).begin);
    throw Failure(Failure::Code::Failed,
                  fmt::format("{}:{}:{}: {}; {}", trace::printable(path), place.line, place.column,
                              remark->message, remark->help));
  }
  Decoded result;
  result.encoding = trace::wide_encoding(bytes).value_or(remark ? "Windows-1252" : "UTF-8");
  result.has_mark =
      !remark && bytes.starts_with(transcoded(std::string(kByteOrderMark), result.encoding));
  const std::string& text = source.text;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' && text[i] != '\n') {
      result.text += text[i];
      continue;
    }
    result.line_ends.emplace_back(text[i] == '\n' ? "\n" : text[i + 1] == '\n' ? "\r\n" : "\r");
    i += result.line_ends.back().size() - 1;
    result.text += '\n';
  }
  return result;
}

std::string encoded(std::string_view text, const Decoded& model) {
  return transcoded(std::string(model.has_mark ? kByteOrderMark : "") + with_line_ends(text, model),
                    model.encoding);
}

}  // namespace vigil::studio
