#include "vigil/syntax/quotes.h"

#include "vigil/trace/utf8.h"

namespace vigil::syntax {
namespace {

constexpr std::string_view kEscapes = "\\\"'nrt";

std::string unescaped(std::string_view text) {
  constexpr std::string_view kMeanings = "\\\"'\n\r\t";
  std::string value;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool escapes = text[i] == '\\' && i + 1 < text.size();
    const std::size_t known = escapes ? kEscapes.find(text[i + 1]) : std::string_view::npos;
    if (known == std::string_view::npos) {
      value += text[i];
    } else {
      value += kMeanings[known];
      ++i;
    }
  }
  return value;
}

}  // namespace

std::string unquoted(const Token& token) {
  std::string_view text = token.text;
  if (token.kind == Token::Kind::String) {
    const std::size_t quote = trace::first_code_point(text).size;
    return unescaped(text.substr(quote, text.size() - 2 * quote));
  }
  if (token.kind == Token::Kind::Python) return std::string(text.substr(1, text.size() - 2));
  if (token.kind == Token::Kind::Member) text.remove_prefix(1);
  if (!text.starts_with('`')) return std::string(text);
  std::string name;
  for (std::size_t i = 1; i + 1 < text.size(); i += text[i] == '`' ? 2 : 1) name += text[i];
  return name;
}

Span place_within(const Token& string, std::size_t offset) {
  const std::string_view text = string.text;
  const std::size_t quote = trace::first_code_point(text).size;
  const std::size_t last = text.size() - quote;
  std::size_t at = quote;
  for (; offset > 0 && at < last; --offset) {
    const bool escapes = text[at] == '\\' && kEscapes.find(text[at + 1]) != std::string_view::npos;
    at += escapes ? 2 : 1;
  }
  while ((text[at] & 0xC0) == 0x80) --at;
  const std::uint32_t begin = string.span.begin + static_cast<std::uint32_t>(at);
  return {begin, begin + static_cast<std::uint32_t>(trace::first_code_point(text.substr(at)).size)};
}

}  // namespace vigil::syntax
