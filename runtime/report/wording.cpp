#include "vigil/report/wording.h"

#include <fmt/format.h>

#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

constexpr std::size_t kLongest = 60;

std::string shown_text(std::string_view text) {
  if (text.size() <= kLongest) return "\"" + trace::printable(text) + "\"";
  std::size_t end = kLongest;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return "\"" + trace::printable(text.substr(0, end)) + "…\"";
}

std::string shown_items(Value value) {
  const bool record = value.tag == Tag::Record;
  std::string text;
  for (std::uint32_t i = 0; i < value.size; ++i) {
    if (i > 0) text += record && i % 2 == 1 ? ": " : ", ";
    if (text.size() > kLongest) {
      text += "…";
      break;
    }
    text += shown(value.items[i]);
  }
  return record ? "{" + text + "}" : "[" + text + "]";
}

}  // namespace

std::string grouped(std::int64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string shown(Value value) {
  switch (value.tag) {
    case Tag::Missing: return "missing";
    case Tag::False: return "false";
    case Tag::True: return "true";
    case Tag::Int: return fmt::to_string(value.integer);
    case Tag::Float: return fmt::to_string(value.real);
    case Tag::Text: return shown_text(value.text());
    default: return shown_items(value);
  }
}

}  // namespace vigil::report
