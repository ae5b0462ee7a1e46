// Holds the fast paths for CSV to the general one on rows of several lines, and blank ones.
#include <fmt/core.h>

#include <random>

#include "support/catch.h"
#include "trace/csv_lane_checks.h"

namespace vigil::trace::test {
namespace {

using enum FieldType;

/// In quotes, with up to so many lines and separators in each.
std::string message(std::mt19937& random, std::size_t lines, std::size_t separators,
                    const std::string& mark) {
  std::string text = "\"";
  for (std::size_t line = 1 + random() % lines; line != 0; --line) {
    for (std::size_t left = random() % (separators + 1); left != 0; --left) text += "a" + mark;
    text += std::string(random() % 2 == 0 ? 0 : random() % 90, 'b');
    text += pick(random(), {"", "", "\"\"", "\u00e9", "1.5"});
    if (line != 1) text += pick(random(), {"\n", "\n", "\r\n", "\n\n"});
  }
  return text + '"';
}

/// By lane, and then by the splitter's own scan.
Reading require_all_agree(std::uint32_t seed, const RandomTrace& trace) {
  const ReadOptions options{.skips_bad_rows = seed % 2 == 0};
  const Reading general = require_agreement(seed, trace, options);
  const Reading scanned = read(trace.text, trace.schema, options);
  CAPTURE(seed);
  REQUIRE(scanned.error == general.error);
  REQUIRE(scanned.lines == general.lines);
  REQUIRE(scanned.values == general.values);
  return general;
}

TEST_CASE("Quotes that join rows earn the same warning by lane, and other line breaks none") {
  std::uint32_t warnings = 0;
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    const std::string mark = pick(random(), {",", ",", ";", "\t"});
    const std::string feed = pick(random(), {"\n", "\r\n"});
    const std::size_t place = random() % 4;
    const std::size_t lines = std::array{2, 3, 30}[random() % 3];
    const std::size_t rarity = std::array{1, 20, 100}[random() % 3];
    const auto join = [&](std::vector<std::string> cells, const std::string& text) {
      cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(place), text);
      return cells[0] + mark + cells[1] + mark + cells[2] + mark + cells[3] + feed;
    };
    const auto write = [&](std::size_t row) {
      const std::string path =
          row > 9 && random() % 200 == 0 ? "// c" : pick(random(), {"/a", "b", "/"});
      const bool is_lively = row > 9 && random() % rarity == 0;
      return join({path, std::to_string(row), "7"},
                  row < 3 ? "m" : message(random, lines, is_lively ? 4 : 0, mark));
    };
    const RandomTrace trace =
        table_of({{{"x", Int}, {"m", Text, true}}}, join({"path", "time", "x"}, "m"), 150, write);
    warnings += require_all_agree(seed, trace).notices.find("quotes join") != std::string::npos;
  }
  CHECK(warnings > 50);
  CHECK(warnings < 350);
}

TEST_CASE("Decimal marks are learned alike on every path from rows of several lines") {
  std::uint32_t errors = 0;
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    const std::string mark = pick(random(), {",", ";", ";"});
    const std::string usual = pick(random(), {"12", "1.234", "\"2,5\"", "\"1,234\""});
    const auto number = [&](const std::string& likely) {
      return random() % 150 != 0 ? likely : pick(random(), {"1.5", "\"1,5\"", "1.234.567", "7"});
    };
    const auto write = [&](std::size_t row) {
      const std::string unused = number("u");
      const std::string text = row < 3 ? "m" : message(random, 3, 1, mark);
      return fmt::format("{1}{0}{2}{0}{3}{0}{4}\n", mark, row, unused, text, number(usual));
    };
    const std::string header = fmt::format("time{0}u{0}m{0}x\n", mark);
    errors +=
        !require_all_agree(seed, table_of({{{"x", Number}}}, header, 150, write)).error.empty();
  }
  CHECK(errors > 20);
  CHECK(errors < 300);
}

TEST_CASE("Blank lines among rows are passed over alike on every path") {
  std::size_t rows = 0;
  for (std::uint32_t seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    const std::string mark = pick(random(), {",", ";"});
    const std::string tail = random() % 3 == 0 ? mark + mark : "";
    const std::string feed = pick(random(), {"\n", "\r\n"});
    const std::string usual = pick(random(), {"12", "\"2,5\"", "1.234"});
    const std::size_t rarity = std::array{1, 2, 30}[random() % 3];
    const bool has_messages = random() % 2 == 0;
    const auto write = [&](std::size_t row) {
      std::string text = fmt::format("{1}{0}{2}{0}{3}{4}{5}", mark, row, usual,
                                     has_messages ? message(random, 2, 2, mark) : "m", tail, feed);
      if (random() % rarity == 0) text += pick(random(), {"\n", "\n", "\r\n", "\n\r\n\n"});
      if (row < 9 || random() % 100 != 0) return text;
      return text + pick(random(), {" ", "1", "1,2\n3", "1;2\n3", ",,", ";;", "# a, b, c"}) + feed;
    };
    const std::string header = fmt::format("time{0}x{0}m\n", mark);
    const RandomTrace trace = table_of({{{"x", Number}, {"m", Text}}}, header, 200, write);
    rows += require_all_agree(seed, trace).lines.size();
  }
  CHECK(rows > 400 * 100);
  const auto spaced = [](std::size_t row) { return fmt::format("{0},{0}\r\n\r\n", row); };
  CHECK(stays_in_lane(table_of({{{"x", Int}}}, "time,x\r\n", 5000, spaced), 10));
}

TEST_CASE("Rows of several lines stay in their lane") {
  for (const char* const mark : {",", ";"}) {
    std::mt19937 random(1);
    const auto write = [&](std::size_t row) {
      return fmt::format("/cart{0}{1}{0}{2}{0}{3}\n", mark, row, *mark == ';' ? "2,5" : "2.5",
                         message(random, 12, 1, mark));
    };
    const std::string header = fmt::format("path{0}time{0}x{0}m\n", mark);
    CHECK(stays_in_lane(table_of({{{"x", Number}}}, header, 500, write), 10));
  }
}

}  // namespace
}  // namespace vigil::trace::test
