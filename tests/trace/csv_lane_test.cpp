// Holds the lane for CSV to the general path, and sees that ordinary files stay in it.
#include <fmt/core.h>

#include <random>

#include "support/catch.h"
#include "trace/csv_lane_checks.h"
#include "trace/dressed_table.h"
#include "trace/random_trace.h"
#include "trace/reading.h"
#include "vigil/trace/fields/digits.h"

namespace vigil::trace::test {
namespace {

using enum FieldType;

TEST_CASE("The lane for CSV reads random traces as the general path does") {
  std::uint32_t errors = 0;
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    const RandomTrace trace = random_trace(5 * seed, 200, seed % 2 == 0, 1 + seed % 40);
    if (!require_agreement(seed, trace, {.skips_bad_rows = seed % 4 == 0}).error.empty()) ++errors;
  }
  CHECK(errors > 10);
  CHECK(errors < 100);
}

TEST_CASE("The lane for CSV reads tables in any dialect as the general path does") {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    require_agreement(seed, dressed_table(5 * seed + 1, 150).dressed);
  }
}

TEST_CASE("The lane for CSV leaves to the general path each cell and line that it would notice") {
  const std::initializer_list<const char*> odd = {"NA",
                                                  " n/a",
                                                  "1.10",
                                                  "1e3",
                                                  "007",
                                                  "1.234",
                                                  "1.5",
                                                  "\"1,5\"",
                                                  "1,5",
                                                  "1 234",
                                                  "\"1,234\"",
                                                  "1.234.567",
                                                  "",
                                                  "\"\"",
                                                  "True",
                                                  "yes",
                                                  "-",
                                                  "\xe9",
                                                  "\u00e9",
                                                  "\"a\nb\"",
                                                  "Total",
                                                  "# x",
                                                  "time",
                                                  "x\n",
                                                  "5\" x",
                                                  "[1]",
                                                  "12",
                                                  "1.50000000000000000",
                                                  "\"1,a,2\n3,a,4\"",
                                                  "123456789012"};
  for (std::uint32_t seed = 0; seed < 1200; ++seed) {
    std::mt19937 random(seed);
    const std::string mark = pick(random(), {",", ",", ";", "\t"});
    const std::string usual = pick(random(), {"12", "1.5", "1.234", "true", "id7", "\"2,5\"", ""});
    Schema schema{{{"event", Text}, {"x", std::array{Any, Any, Number, Bool, Text}[random() % 5]}}};
    schema.fields[1].compared = true;
    if (random() % 3 == 0) schema.fields[1].events = schema.events = {"a"};
    const auto write = [&](std::size_t row) {
      std::array<std::string, 4> cells{std::to_string(row), pick(random(), {"a", "b"}), usual, "u"};
      if (row > 3 && random() % 50 == 0) cells[random() % 6 % 4 ^ 2] = pick(random(), odd);
      return cells[0] + mark + cells[1] + mark + cells[2] + mark + cells[3] + '\n';
    };
    const std::string header = fmt::format("time{0}event{0}x{0}u\n", mark);
    // Decimal marks are watched more closely on the first lines.
    const std::size_t blanks = seed % 16 == 0 ? 4100 : 0;
    RandomTrace trace = table_of(schema, header + std::string(blanks, '\n'), 150, write);
    require_agreement(seed, trace, {.skips_bad_rows = seed % 2 == 0});
  }
}

TEST_CASE("The lane for CSV follows dates over hours, midnights, months and changes of offset") {
  std::size_t rows = 0;
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    const std::size_t kind = seed / 3 % 5;
    const std::size_t step = std::array{50, 700, 3600, 9000}[random() % 4];
    std::size_t time = random() % 200'000;
    const auto write = [&](std::size_t /*row*/) {
      time += random() % 2 == 0 ? step : random() % step;
      if (random() % 100 == 0) time += random() % 86'400;
      const std::size_t day = 26 + time / 86'400;
      const std::string hour =
          fmt::format("{:02}:{:02}:{:02}", time / 3600 % 24, time / 60 % 60, time % 60);
      const std::string date = fmt::format("2024-{}-{:02}", 10 + day / 31, 1 + day % 31);
      if (kind == 0) return "x," + hour + '\n';
      if (kind == 1) return date + ',' + hour + '\n';
      if (kind == 2)
        return fmt::format("x,{} {} {}\n", day < 31 ? "Feb" : "Mar", 1 + day % 31, hour);
      return "x," + date + 'T' + hour + (kind == 3 || random() % 60 == 0 ? "\n" : ".25+01:00\n");
    };
    RandomTrace trace = table_of({}, kind == 1 ? "date,time\n" : "u,time\n", 200, write);
    if (kind % 2 == 1 && seed % 2 == 0) trace.schema.clock.zone = "Europe/Oslo";
    rows += require_agreement(seed, trace, {.sort = seed % 7 == 0}).lines.size();
  }
  CHECK(rows > 300 * 100);
}

/// Now and then with a character changed, added or lost.
std::string near_miss(std::string text, std::mt19937& random) {
  if (random() % 40 != 0) return text;
  const std::size_t at = random() % text.size();
  const std::size_t lost = random() % 2;
  return text.replace(at, lost, random() % 2, "019.-eE:t \x0c"[random() % 11]);
}

TEST_CASE("The lane for CSV reads long times, and near misses of them, as the general path does") {
  std::size_t rows = 0;
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    std::mt19937 random(seed);
    const std::size_t decimals = std::array{0, 0, 1, 3, 6, 9}[random() % 6];
    // It soon gains a digit, or changes its first.
    std::uint64_t time = kPowersOfTen[3 + random() % 16] * (random() % 2 == 0 ? 1 : 2) - 500;
    const auto write = [&](std::size_t /*row*/) {
      std::string text = fmt::format("{:0{}}", time += random() % 10, decimals + 1);
      if (decimals != 0) text.insert(text.size() - decimals, ".");
      return near_miss(text, random) + ",u\n";
    };
    RandomTrace trace = table_of({}, "time,u\n", 200, write);
    using enum TimeUnit;
    trace.schema.clock.unit = std::array{Nanosecond, Microsecond, Second, Hour}[random() % 4];
    rows += require_agreement(seed, trace, {.sort = true, .skips_bad_rows = true}).lines.size();
  }
  CHECK(rows > 600 * 100);
}

TEST_CASE("The lane for CSV reads words, and near misses of them, as the general path does") {
  for (std::uint32_t seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    FieldRequest field{.name = "x", .type = std::array{Bool, Any, Text}[random() % 3]};
    if (field.type == Text) field.choices = {"True", "false", "1", "quite_a_long_choice"};
    const std::size_t kinds = 2 + 2 * (random() % 4);
    const std::string after = pick(random(), {",u\n", "\n", "\r\n"});
    const auto write = [&](std::size_t row) {
      const std::string word = pick(random() % kinds, {"True", "false", "1", "0", "3e5f",
                                                       "12345678z", "inf", "quite_a_long_choice"});
      return fmt::format("{},{}{}", row, near_miss(word, random), after);
    };
    const RandomTrace trace = table_of({{field}}, "time,x" + after, 300, write);
    REQUIRE(require_agreement(seed, trace, {.skips_bad_rows = true}).lines.size() > 50);
  }
}

TEST_CASE("Ordinary CSV stays in its lane") {
  const auto compared = [](const char* name) {
    return FieldRequest{.name = name, .compared = true};
  };
  const FieldRequest of_open{.name = "x", .type = Number, .events = {"open"}};
  const FieldRequest listed{.name = "y", .type = Text, .choices = {"a", "quite_a_long_choice"}};
  struct Case {
    Schema schema;
    Writer write;
  };
  const std::vector<Case> cases{
      {{{{"x", Bool}, {"y", Bool}}},
       [](std::size_t i) { return fmt::format("{},{},{}\r\n", i, i % 3 == 0, i % 2); }},
      {{{compared("x"), compared("y")}},
       [](std::size_t i) { return fmt::format("{}.25,{:x}g,{}\n", i, i * i, 0.7 * double(i)); }},
      {{{{"y", Text}, of_open}, {}, {"open"}},
       [](std::size_t i) {
         return fmt::format("{},{}\n", i, pick(i, {"5,open", ",shut", "?,no"}));
       }},
      {{{{"x", Text}, listed}},
       [](std::size_t i) {
         return fmt::format("{},{},{}\n", 1'700'000'000'000'000'000 + i,
                            pick(i, {"\"a, \"\"b\"\"\"", "\u00e9", "\"two\nlines\"", "", "\"\""}),
                            pick(i, {"a", "\"quite_a_long_choice\""}));
       }},
      {{{{"x", List}, {"y", Int}, {"absent", Any, true}}},
       [](std::size_t i) {
         return fmt::format("2024-03-{:02}T{:02}:{:02}:00Z,[1], {}\n{}", 1 + i / 1440, i / 60 % 24,
                            i % 60, i, i % 100 == 50 ? "\n" : "");
       }},
  };
  constexpr std::size_t kSettled = 4200;
  for (std::uint32_t i = 0; i < cases.size(); ++i) {
    CAPTURE(i);
    const RandomTrace trace = table_of(cases[i].schema, "time,x,y\n", 6000, cases[i].write);
    CHECK(stays_in_lane(trace, kSettled));
    CHECK(require_agreement(i, trace).lines.size() == 6000);
  }
  const auto in_german = [](std::size_t i) { return fmt::format("{0};{0},5;a, b\n", i); };
  CHECK(stays_in_lane(table_of({{{"x", Number}}}, "time;x;y\n", 500, in_german), 10));
  const auto with_marker = [](std::size_t i) {
    return fmt::format("{},{}\n", i, i < 400 ? "a" : "NA");
  };
  CHECK(!stays_in_lane(table_of({{{"x", Any}}}, "time,x\n", 500, with_marker), 10));
}

}  // namespace
}  // namespace vigil::trace::test
