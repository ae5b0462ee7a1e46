// Holds --sort and --reorder to a plain sort by time and number, with so little memory that they go
// to disk.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "trace/checks.h"

namespace vigil::trace::test {
namespace {

struct StampedRow {
  std::int64_t time;
  std::string json;
  RowNumber number = 0;
};

std::string random_value(std::mt19937_64& random, int depth) {
  switch (random() % (depth < 2 ? 8 : 6)) {
    case 0: return "null";
    case 1: return random() % 2 == 0 ? "true" : "false";
    case 2: return fmt::format("{}", static_cast<std::int64_t>(random()) >> random() % 64);
    case 3: return fmt::format("{}.5", static_cast<std::int32_t>(random()));
    case 4: return '"' + std::string(random() % 12, static_cast<char>('a' + random() % 26)) + '"';
    case 5: return '"' + std::string(random() % 50 == 0 ? random() % 5000 : 0, 'w') + '"';
    case 6:
      return "[" + random_value(random, depth + 1) + "," + random_value(random, depth + 1) + "]";
    default: return R"({"k":)" + random_value(random, depth + 1) + R"(,"e":[]})";
  }
}

/// Each is at most `lateness` behind the latest before it.
std::vector<StampedRow> random_rows(std::mt19937_64& random, std::uint64_t lateness) {
  std::vector<StampedRow> rows(1 + random() % 2500);
  std::int64_t now = -100;
  for (RowNumber number = 0; StampedRow & row : rows) {
    now += static_cast<std::int64_t>(random() % 2);
    row.time = now - static_cast<std::int64_t>(random() % (lateness + 1));
    row.json = fmt::format("{{\"t_ms\":{},\"x\":{},\"y\":{}}}\n", row.time, random_value(random, 0),
                           random_value(random, 0));
    row.number = number++;
  }
  return rows;
}

std::string text_of(const std::vector<StampedRow>& rows) {
  std::string text;
  for (const StampedRow& row : rows) text += row.json;
  return text;
}

TEST_CASE("Rows come as a stable sort leaves them, however little memory there is") {
  const Schema schema{{{"x"}, {"y"}}, {.needed = true}};
  for (std::uint64_t seed = 0; seed < 36; ++seed) {
    CAPTURE(seed);
    std::mt19937_64 random(seed);
    const std::uint64_t lateness = std::vector<std::uint64_t>{3, 60, 5000}[seed % 3];
    std::vector<StampedRow> rows = random_rows(random, lateness);
    ReadOptions options{.sort = seed % 2 == 0, .batch_rows = 1 + random() % 300};
    if (!options.sort) options.reorder = parse_duration(std::to_string(lateness));
    options.sort_memory = std::vector<std::size_t>{0, 1000, 20'000, 1 << 24}[seed / 6 % 4];
    if (seed >= 24) {
      options.choice.from = std::to_string(rows[rows.size() / 2].time);
    }
    const Reading got = read(text_of(rows), schema, options);

    if (options.choice.from) {
      const std::int64_t from = std::stoll(*options.choice.from);
      std::erase_if(rows, [&](const StampedRow& row) { return row.time < from; });
    }
    std::ranges::sort(rows, {},
                      [](const StampedRow& row) { return std::pair(row.time, row.number); });
    const Reading want = read(text_of(rows), schema);
    REQUIRE(want.error.empty());
    REQUIRE(got.error.empty());
    CHECK((got.values == want.values));
    CHECK(got.times == want.times);
    CHECK(format_time(got.base, 0) == std::to_string(rows.front().time));
    CHECK(std::ranges::equal(got.file_rows, rows, {}, {}, &StampedRow::number));
    CHECK(std::ranges::equal(got.lines, rows, {}, {},
                             [](const StampedRow& row) { return row.number + 1; }));
  }
}

}  // namespace
}  // namespace vigil::trace::test
