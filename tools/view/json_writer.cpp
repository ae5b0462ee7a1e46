#include "vigil/view/json_writer.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

#include "vigil/trace/utf8.h"

namespace vigil::view {
namespace {

template <class Number>
void append_digits(std::string& json, Number value) {
  std::array<char, 32> digits{};
  const char* const end = std::to_chars(digits.begin(), digits.end(), value).ptr;
  json.append(digits.data(), end - digits.data());
}

bool needs_json_escape(std::int32_t code) {
  return code < ' ' || code == '<' || code == '>' || code == '&' || code == 0x2028 ||
         code == 0x2029;
}

}  // namespace

void JsonWriter::separate() {
  if (json_.empty()) return;
  const char last = json_.back();
  if (last != '[' && last != '{' && last != ':') json_ += ',';
}

JsonWriter& JsonWriter::open(char bracket) { return raw({&bracket, 1}); }

JsonWriter& JsonWriter::close(char bracket) {
  json_ += bracket;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) { return text(name).close(':'); }

JsonWriter& JsonWriter::text(std::string_view value) {
  open('"');
  while (!value.empty()) {
    const char first = value.front();
    const trace::CodePoint point =
        (first & 0x80) == 0 ? trace::CodePoint{true, first, 1} : trace::first_code_point(value);
    if (!point.valid) {
      json_ += "\\ufffd";
    } else if (needs_json_escape(point.value)) {
      json_ += fmt::format("\\u{:04x}", point.value);
    } else {
      if (first == '"' || first == '\\') json_ += '\\';
      json_ += value.substr(0, point.size);
    }
    value.remove_prefix(point.size);
  }
  return close('"');
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
  separate();
  append_digits(json_, value);
  return *this;
}

JsonWriter& JsonWriter::number(double value) {
  if (!std::isfinite(value)) return raw("null");
  if (std::abs(value) < 1e15 && value == std::trunc(value)) {
    return integer(static_cast<std::int64_t>(value));
  }
  separate();
  append_digits(json_, value);
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  separate();
  json_ += json;
  return *this;
}

}  // namespace vigil::view
