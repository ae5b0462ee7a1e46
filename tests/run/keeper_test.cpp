#include "vigil/run/keeper.h"

#include <deque>
#include <string>
#include <vector>

#include "support/catch.h"
#include "vigil/trace/fields/columns.h"

namespace vigil::run {
namespace {

constexpr std::size_t kBatch = 2000;

/// Its rows wait in one queue, and it notes how much it has been asked to tell.
struct Waiting : Monitor {
  void read(const trace::Batch& /*batch*/, Listener& /*listener*/) override {}
  std::vector<std::int64_t> finish(Ending /*ending*/, Listener& /*listener*/) const override {
    return {};
  }
  void undecided(std::size_t /*property*/, RowNumber from,
                 std::vector<RowNumber>& out) const override {
    const std::size_t before = out.size();
    out.push_back(clue);
    if (!rows.empty()) out.push_back(rows.front());
    out.insert(out.end(), std::ranges::lower_bound(rows, from), rows.end());
    told += out.size() - before;
  }
  [[nodiscard]] std::int64_t live_keys(std::size_t /*property*/) const override { return keys; }

  RowNumber clue = kNoRow;
  std::deque<RowNumber> rows;
  std::int64_t keys = 0;
  mutable std::size_t told = 0;
};

/// Feeds a keeper rows whose one field is the row's number as text.
class Feed {
 public:
  explicit Feed(bool keyed)
      : keeper_({0}, keyed, RowStore({{{"id", trace::FieldType::Text}}}, {0}, false)) {}

  [[nodiscard]] RowNumber next() const { return next_; }

  void batch(const Monitor& monitor) {
    std::vector<std::string> texts(kBatch);
    for (std::size_t i = 0; i < kBatch; ++i) {
      texts[i] = std::to_string(next_ + static_cast<RowNumber>(i));
      store_.writer(0).set(i, std::string_view(texts[i]));
    }
    keeper_.take({kBatch, next_, store_.columns()}, monitor);
    next_ += kBatch;
  }

  [[nodiscard]] bool knows(RowNumber row) const {
    Witness witness{row};
    keeper_.fill(witness);
    if (witness.values.empty()) return false;
    REQUIRE(witness.values[0]->value().text() == std::to_string(row));
    return true;
  }

 private:
  Keeper keeper_;
  trace::ColumnStore store_{1, kBatch};
  RowNumber next_ = 0;
};

TEST_CASE("texts of any length and lists outlive their batch") {
  constexpr std::size_t kLongest = 20;
  const std::string letters = "abcdefghijklmnopqrstuvwxyz";
  RowStore store({{{"v", trace::FieldType::Any}}}, {0}, false);
  {
    const std::string source = "-" + letters;
    const Value item = std::string_view(source).substr(1);
    trace::ColumnStore columns(1, kLongest + 1);
    columns.writer(0).set(0, Value::list(&item, 1));
    for (std::size_t size = 1; size <= kLongest; ++size)
      columns.writer(0).set(size, item.text().substr(0, size));
    store.append({kLongest + 1, 0, columns.columns()}, 0, kLongest + 1);
  }
  Witness row;
  store.fill(row, 0);
  CHECK(row.values[0]->value().items[0].text() == letters);
  for (std::size_t size = 1; size <= kLongest; ++size) {
    store.fill(row, size);
    CHECK(row.values[0]->value().text() == letters.substr(0, size));
  }
}

TEST_CASE("an old clue is kept, and does not keep the rows after it") {
  const bool keyed = GENERATE(false, true);
  Feed feed(keyed);
  Waiting monitor;
  monitor.clue = 5;
  while (feed.next() < 200'000) {
    monitor.rows = {feed.next() + 7, feed.next() + 9};
    feed.batch(monitor);
    REQUIRE(feed.knows(monitor.rows.back()));
  }
  CHECK(feed.knows(5));
  CHECK_FALSE(feed.knows(kBatch + 7));
}

TEST_CASE("where every row waits, few are asked for, and the oldest is kept") {
  Feed feed(false);
  Waiting monitor;
  while (feed.next() < 1'000'000) {
    if (feed.next() % 10'000 == 0) monitor.rows.clear();
    for (std::size_t i = 0; i < kBatch; ++i)
      monitor.rows.push_back(feed.next() + static_cast<RowNumber>(i));
    feed.batch(monitor);
    REQUIRE(feed.knows(monitor.rows.front()));
  }
  CHECK(monitor.told < 100'000);
}

TEST_CASE("a million keys are never visited") {
  Feed feed(true);
  Waiting monitor;
  monitor.keys = 1'000'000;
  while (feed.next() < 400'000) feed.batch(monitor);
  CHECK(monitor.told == 0);
  CHECK(feed.knows(0));
  CHECK_FALSE(feed.knows(feed.next() - 1));
}

}  // namespace
}  // namespace vigil::run
