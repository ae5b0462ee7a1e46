#include "vigil/monitor/event_table.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "support/catch.h"
#include "support/random_numbers.h"
#include "vigil/monitor/key_text.h"
#include "vigil/monitor/table_archive.h"

namespace vigil {
namespace {

constexpr std::array<Value, 2> kOneTwo{1, 2};
constexpr std::array<Value, 2> kTrueTwo{true, 2.0};
constexpr std::array<Value, 2> kTexts{"1", "2"};
constexpr std::array<Value, 4> kXy{"x", 1, "y", 2};
constexpr std::array<Value, 4> kYx{"y", 2.0, "x", 1};
constexpr std::array<Value, 4> kSwapped{"y", 1, "x", 2};
constexpr std::array<Value, 24> kValues{Value::record(kXy.data(), 4),
                                        Value::record(kYx.data(), 4),
                                        Value::record(kSwapped.data(), 4),
                                        Value::record(kXy.data(), 2),
                                        Value(),
                                        0,
                                        -0.0,
                                        false,
                                        1,
                                        1.0,
                                        true,
                                        1.5,
                                        "1",
                                        "1.5",
                                        "",
                                        "null",
                                        "[1,2]",
                                        "\"1\"",
                                        0x1p63,
                                        INT64_MAX,
                                        Value::list(kOneTwo.data(), 2),
                                        Value::list(kTrueTwo.data(), 2),
                                        Value::list(kTexts.data(), 2),
                                        Value::record(kTexts.data(), 2)};

/// Does random things to a table, and the same to a plain list of its entries.
class EventTrial {
 public:
  explicit EventTrial(std::uint64_t seed)
      : random_(seed), drops_(seed % 3 == 1), window_(seed % 3 == 2 ? 30 : 1'000'000) {}

  void run() {
    for (RowNumber row = 0; row < 1500; row += random_.between(1, 2)) {
      now_ += random_.between(0, 1);
      const Entry entry{{row, now_}, {random_.pick(kValues), random_.between(0, 2)}};
      REQUIRE(table_.append(entry.stamp, entry.cells.data(), now_ - window_));
      model_.push_back(entry);
      search(row);
      if (random_.one_in(200)) table_ = EventTable(table_);
      if (random_.one_in(200)) save_and_restore();
    }
  }

 private:
  struct Entry {
    EventTable::Stamp stamp;
    std::array<Value, 2> cells;
  };

  void search(RowNumber end) {
    Segment segment;
    if (random_.one_in(2)) segment.from = random_.between(0, end);
    if (random_.one_in(2)) segment.to = random_.between(0, end);
    if (random_.one_in(3)) segment.latest = random_.between(0, now_);
    if (window_ < now_ || random_.one_in(3))
      segment.earliest = now_ - random_.between(0, std::min(window_, now_));
    const auto order = random_.pick({EventTable::Order::Forwards, EventTable::Order::Backwards});
    const std::array<Value, 2> key{random_.pick(kValues), random_.between(0, 2)};
    const auto parts = static_cast<std::size_t>(random_.between(0, 2));

    std::vector<RowNumber> expected;
    for (const auto& [stamp, cells] : model_) {
      const bool is_inside = stamp.row >= segment.from && stamp.row < segment.to &&
                             stamp.time >= segment.earliest && stamp.time <= segment.latest;
      if (is_inside && std::equal(key.begin(), key.begin() + parts, cells.begin(), equal)) {
        expected.push_back(stamp.row);
      }
    }
    if (order == EventTable::Order::Backwards) std::ranges::reverse(expected);

    std::vector<RowNumber> found;
    auto cursor = parts == 0 ? table_.scan(segment, order)
                             : table_.find(parts - 1, key.data(), segment, order);
    while (cursor.next()) {
      found.push_back(table_.row(cursor.position()));
      if (!drops_ || !random_.one_in(8)) continue;
      table_.drop(cursor.position());
      std::erase_if(model_, [&](const Entry& entry) { return entry.stamp.row == found.back(); });
    }
    REQUIRE(found == expected);
  }

  void save_and_restore() {
    std::vector<std::uint8_t> bytes(save_state(table_, 7, nullptr, 0));
    REQUIRE(save_state(table_, 7, bytes.data(), bytes.size()) == bytes.size());
    table_.clear();
    REQUIRE(restore_state(table_, 7, bytes.data(), bytes.size()) == Status::Ok);
  }

  testing::Random random_;
  bool drops_;
  Ticks window_;
  Ticks now_ = 0;
  EventTable table_ = EventTable(2).indexed_by({0}).indexed_by({0, 1});
  std::vector<Entry> model_;
};

TEST_CASE("a table finds what a plain search finds") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    EventTrial(seed).run();
  }
}

TEST_CASE("a table's size follows the entries that still matter") {
  for (const bool drops : {true, false}) {
    EventTable table = EventTable(1).indexed_by({0});
    std::int64_t furthest = 0;
    for (RowNumber row = 0; row < 100'000; ++row) {
      table.append({row, row}, {row}, drops ? INT64_MIN : row - 100);
      for (auto old = table.find(0, {row - 100}); old.next();) {
        furthest = std::max(furthest, old.position());
        if (drops) table.drop(old.position());
      }
    }
    CHECK(furthest > 0);
    CHECK(furthest < 1000);
  }
}

TEST_CASE("records are equal whatever the order of their members") {
  const Value xy = Value::record(kXy.data(), 4);
  CHECK(equal(xy, Value::record(kYx.data(), 4)));
  CHECK(not_equal(xy, Value::record(kSwapped.data(), 4)));
  CHECK(not_equal(xy, Value::record(kXy.data(), 2)));
}

TEST_CASE("a claim's keys have the same text just if they are equal") {
  const auto text_of = [](Value value) {
    std::array<char, 64> buffer{};
    KeyText text(buffer.data(), buffer.size());
    text.write(Joined{value});
    return std::string(text.text());
  };
  for (const Value a : kValues) {
    for (const Value b : kValues) {
      CAPTURE(text_of(a), text_of(b));
      CHECK((text_of(a) == text_of(b)) == (equal(a, b) || (a.is_missing() && b.is_missing())));
    }
  }
}

}  // namespace
}  // namespace vigil
