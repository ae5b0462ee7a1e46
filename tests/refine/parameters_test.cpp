#include "vigil/refine/parameters.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "support/catch.h"
#include "vigil/refine/spec_file.h"

namespace vigil::refine {
namespace {

/// Such as `A:5 time bound 5s`. Each must also make a const that has its value and its role.
std::string listed(const std::string& spec, const check::Options& options = {}) {
  std::string text;
  for (const Parameter& parameter : parameters_of({"a.vigil", spec}, options)) {
    text += (text.empty() ? "" : "; ") + parameter.id + " " + std::string(name_of(parameter.role)) +
            " " + parameter.value + parameter.unit;
    const Named named = as_constant(spec, parameter);
    CAPTURE(named.text);
    const std::vector<Parameter> all = parameters_of({"a.vigil", named.text}, options);
    const auto same = std::ranges::find(all, named.constant, &Parameter::id);
    REQUIRE(same != all.end());
    CHECK(same->is_const);
    CHECK(same->value + same->unit == parameter.value + parameter.unit);
    CHECK(same->role == parameter.role);
    CHECK(same->properties == parameter.properties);
  }
  return text;
}

std::string edited(const std::string& bytes, std::size_t parameter, const char* digits) {
  return bytes_with_value(bytes, parameters_of({"a.vigil", bytes}).at(parameter), digits);
}

TEST_CASE("each notation's bounds, thresholds, counts and probabilities are parameters") {
  CHECK(listed("require A per k idle 1h: {x > -2.5} holds at most 3 times between 1 and 5 seconds "
               "with a probability of at least 99%.") ==
        "A:1 time bound 1h; A:-2.5 threshold -2.5; A:3 count 3; A:1#2 time bound 1s; "
        "A:5 time bound 5s; A:99 probability 99%");
  CHECK(
      listed("formula A: always (avg[0, 9](x) * 3.6 < 0x10 -> time_left() > 2ms or y > 2 * z);") ==
      "A:9 time bound 9; A:0x10 threshold 16; A:2 time bound 2ms; A:2#2 number 2");
  CHECK(listed("property A: within 2min after each B b where b.v[1] < 45.0, occurrence_of 2 C;") ==
        "A:2 time bound 2min; A:45.0 threshold 45.0; A:2#2 count 2");
  CHECK(listed("{p} eventually within 7 time units with a probability greater than 0,95",
               {.bare = true}) == "Property:7 time bound 7; Property:0.95 probability 0.95");
}

TEST_CASE("a const or a let is a parameter only if a property reaches it") {
  const std::string spec =
      "const idle_limit = 1; const name = 'x'; const Wait = 2s; let top = 9; let slow = x > top;"
      "let spare = x > 4; formula A: always (slow -> eventually[0, Wait] y = name);";
  CHECK(listed(spec) == "Wait time bound 2s; top threshold 9");
  CHECK(listed(spec, {.settings = {{"Wait", "30ms"}}}) == "Wait time bound 30ms; top threshold 9");
  CHECK(parameters_of({"a.vigil", spec}, {.where = "slow"}).at(1).chooses_rows);
  CHECK(listed("property A: absence_of B b where b.v > most;", {.settings = {{"most", "4"}}}) ==
        "most threshold 4");
}

TEST_CASE("an edit changes only the digits") {
  CHECK(edited("\xEF\xBB\xBF# 15 \xC2\xB0\r\nformula A: always (x < 15 and y>-15);\r\n", 1,
               "2.5") == "\xEF\xBB\xBF# 15 \xC2\xB0\r\nformula A: always (x < 15 and y>2.5);\r\n");
  CHECK(edited("# 5 \xB0\nconst t = 5 /* 5 */ seconds; formula A: eventually[0, t] p;", 0, "61") ==
        "# 5 \xB0\nconst t = 61 /* 5 */ seconds; formula A: eventually[0, t] p;");
  CHECK(edited("formula A: always p with a probability greater than 0,95;", 0, "0.8") ==
        "formula A: always p with a probability greater than 0,8;");
  CHECK(
      edited("require A: if {x > 1} then it must be the case that {y} before {x > 1}.", 0, "-7") ==
      "require A: if {x > -7} then it must be the case that {y} before {x > -7}.");

  for (const bool is_big_endian : {false, true}) {
    const auto wide = [&](const std::u16string& text) {
      std::string bytes;
      for (const char16_t unit : text) {
        const std::string pair{static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
        bytes += is_big_endian ? std::string(pair.rbegin(), pair.rend()) : pair;
      }
      return bytes;
    };
    // The bytes of these letters include those of a 5, out of step.
    CHECK(edited(wide(u"\uFEFF# \u3535\u0100\u3535 5\r\nformula A: always x < 5;"), 0, "12") ==
          wide(u"\uFEFF# \u3535\u0100\u3535 5\r\nformula A: always x < 12;"));
  }
}

TEST_CASE("a file that has changed since it was read is left alone") {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / ("vigil-refine-" + std::to_string(getpid()));
  fs::create_directory(folder);
  const fs::path file = folder / "a.vigil";
  std::ofstream(file) << "theirs";
  CHECK_THROWS_WITH(replace_file(file, "ours", "new"),
                    "cannot write " + file.string() + ": it has changed since it was read");
  std::ifstream kept(file);
  CHECK(std::string(std::istreambuf_iterator<char>(kept), {}) == "theirs");
  CHECK(std::distance(fs::directory_iterator(folder), {}) == 1);
  fs::remove_all(folder);
}

}  // namespace
}  // namespace vigil::refine
