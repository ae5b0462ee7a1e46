#include "vigil/monitor/lowercase.h"

#include <utf8proc.h>

#include <cstdlib>
#include <string>
#include <string_view>

#include "support/catch.h"

namespace vigil {
namespace {

std::string encoded(utf8proc_int32_t code_point) {
  utf8proc_uint8_t bytes[4];
  return {bytes, bytes + utf8proc_encode_char(code_point, bytes)};
}

std::string lower(std::string_view text) { return std::string(Lowercase().of(text).text()); }

TEST_CASE("every code point is lowered as Unicode says") {
  // Each version of Unicode may add letters, which only the later of the two then knows.
  const long version = std::strtol(utf8proc_unicode_version(), nullptr, 10);
  Lowercase lowercase;
  int wrong = 0;
  int known_to_one = 0;
  for (utf8proc_int32_t letter = 0; letter <= 0x10FFFF; ++letter) {
    if (!utf8proc_codepoint_valid(letter)) continue;
    const std::string text = encoded(letter);
    const std::string expected = encoded(utf8proc_tolower(letter));
    const std::string_view found = lowercase.of(std::string_view(text)).text();
    if (found == expected) continue;
    const bool is_new = (version > 15 && found == text) || (version < 15 && expected == text);
    ++(is_new ? known_to_one : wrong);
  }
  CHECK(wrong == 0);
  CHECK(known_to_one < 200);
}

TEST_CASE("a text is lowered whole, though its letters change in length") {
  CHECK(lower("@AZ[ GET /Index.HTML") == "@az[ get /index.html");
  CHECK(lower("à İȺ ΣΑΣ 𐐀 Straße!") == "à iⱥ σασ 𐐨 straße!");
  CHECK(lower("").empty());
}

TEST_CASE("in a long ASCII text, only the capitals change") {
  std::string text;
  std::string expected;
  for (int letter = 0; letter < 0x80; ++letter) {
    text += encoded(letter);
    expected += encoded(utf8proc_tolower(letter));
  }
  for (std::size_t from = 0; from < 8; ++from)
    CHECK(lower(text.substr(from)) == expected.substr(from));
}

TEST_CASE("invalid bytes stay as they are") {
  for (const std::string bytes : {"\xC3", "\x80", "\xC1\x81", "\xE0\x83\x80", "\xED\xA0\x80",
                                  "\xF4\x90\x80\x80", "\xF0\x90\x90", "\xFF"}) {
    CHECK(lower("É" + bytes + "X" + bytes) == "é" + bytes + "x" + bytes);
  }
}

TEST_CASE("a text with no capitals is not copied, and only a text is lowered") {
  Lowercase lowercase;
  for (const Value text : {Value("plain"), Value("déjà")}) {
    CHECK(static_cast<const void*>(lowercase.of(text).chars) == text.chars);
  }
  CHECK(lowercase.of(lowercase.of("DÉJÀ")).text() == "déjà");
  CHECK(lowercase.of(7).is_missing());
  CHECK(lowercase.of(Value()).is_missing());
}

}  // namespace
}  // namespace vigil
