#include <numeric>
#include <vector>

#include "support/catch.h"
#include "vigil/run/bind.h"
#include "vigil/run/origins.h"
#include "vigil/trace/order/merged_line.h"
#include "vigil/trace/reader.h"

namespace vigil::run {
namespace {

using Kind = trace::TimeBase::Kind;
using Ends = std::pair<Ticks, Ticks>;

Bound closed(const char* text) { return {*trace::parse_duration(text)}; }
Bound open(const char* text) { return {*trace::parse_duration(text), true}; }

Ends ticks(Bound lower, Bound upper, const trace::TimeBase& base) {
  const TickRange range = bind_intervals({{lower, upper, "spec:1:1"}}, base).at(0);
  return {range.lower, range.upper};
}

trace::TimeBase milliseconds() {
  return {Kind::Numbers, "t", trace::TimeUnit::Millisecond, 1'000'000};
}

TEST_CASE("a bound between two ticks moves inwards") {
  CHECK(ticks(closed("0.5"), closed("2.5"), {}) == Ends{1, 2});
  CHECK(ticks(open("0.5"), open("2.5"), {}) == Ends{1, 2});
  CHECK(ticks(open("1"), open("3"), {}) == Ends{2, 2});
  CHECK(ticks(closed("0"), open("0"), {}) == Ends{0, -1});
}

TEST_CASE("a bare bound is in the clock's numbers, and one with a unit is converted") {
  CHECK(ticks(closed("2"), closed("1.5s"), milliseconds()) == Ends{2'000'000, 1'500'000'000});
  CHECK_THROWS_AS(ticks(closed("2s"), closed("1999"), milliseconds()), trace::Error);
}

TEST_CASE("a bound beyond any trace saturates") {
  CHECK(ticks(closed("0"), open("9e19d"), milliseconds()) == Ends{0, INT64_MAX});
}

TEST_CASE("rows find their lines across gaps, batches and forgetting") {
  const std::vector<std::vector<std::int64_t>> batches{
      {2, 4, 6}, {8, 9, 10, 11, 12}, {13}, {20, 21}, {22, 25, 26, 27, 31}, {35, 36, 37, 38}};
  Origins origins;
  std::vector<std::int64_t> all;
  for (const auto& lines : batches) {
    origins.add({.size = lines.size(), .first = std::ssize(all), .lines = lines.data()});
    all.insert(all.end(), lines.begin(), lines.end());
  }
  for (RowNumber oldest = 0; oldest < std::ssize(all); ++oldest) {
    std::vector<RowNumber> rest(all.size() - oldest);
    std::iota(rest.begin(), rest.end(), oldest);
    origins.keep_only(rest);
    for (RowNumber row = oldest; row < std::ssize(all); ++row) {
      REQUIRE(origins.find(row)->row == row);
      REQUIRE(origins.find(row)->line == all[row]);
    }
  }
}

TEST_CASE("rows that are all kept find their lines, packed or not") {
  Origins origins(true);
  std::vector<RowNumber> rows;
  std::vector<std::int64_t> lines;
  for (const int size : {20, 1, 300, 9, 2, 50, 40}) {
    const std::size_t first = rows.size();
    const bool is_shuffled = size != 50;
    for (int i = 0; i < size; ++i) {
      const RowNumber position = std::ssize(rows);
      rows.push_back(is_shuffled ? position * 7919 % 100'003 : position);
      lines.push_back(size == 9 ? trace::merged_line(i % 3, position) : rows.back() + 2);
    }
    origins.add({.size = rows.size() - first,
                 .first = static_cast<RowNumber>(first),
                 .lines = &lines[first],
                 .file_rows = is_shuffled ? &rows[first] : nullptr});
  }
  CHECK(origins.entries() == 8);  // Four blocks, three rows by themselves, and the steady batch.
  for (RowNumber position = 0; position < std::ssize(rows); ++position) {
    REQUIRE(origins.find(position)->row == rows[position]);
    REQUIRE(origins.find(position)->line == lines[position]);
  }
  CHECK_FALSE(origins.find(std::ssize(rows)).has_value());
  origins.keep_only(std::vector<RowNumber>{25}, 381);
  CHECK(origins.entries() == 4);  // Their three, and the run of row 20, which spans row 25.
  CHECK_FALSE(origins.find(5).has_value());
  for (const RowNumber kept : {25, 381, 421}) CHECK(origins.find(kept)->line == lines[kept]);
}

TEST_CASE("one old row does not keep the lines of those after it") {
  std::vector<std::int64_t> lines(1000);
  for (std::int64_t row = 0; row < std::ssize(lines); ++row) lines[row] = 2 + row + row / 2;
  Origins origins;
  origins.add({.size = lines.size(), .first = 0, .lines = lines.data()});
  origins.keep_only(std::vector<RowNumber>{3, 3, 500});
  CHECK(origins.entries() == 3);
  CHECK_FALSE(origins.find(250).has_value());
  CHECK_FALSE(origins.find(1000).has_value());
  for (const RowNumber row : {3, 500, 999}) CHECK(origins.find(row)->line == lines[row]);
}

}  // namespace
}  // namespace vigil::run
