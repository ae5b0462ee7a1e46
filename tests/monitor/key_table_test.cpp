#include "vigil/monitor/key_table.h"

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <string>

#include "support/catch.h"
#include "vigil/monitor/fixed_room.h"
#include "vigil/monitor/heap_room.h"

namespace vigil {
namespace {

/// Does random things to a table, and the same to a map from each key to its time to wake.
template <class Room>
class KeyTrial {
 public:
  KeyTrial(std::uint64_t seed, Ticks start) : random_(seed), now_(start), reach_(1 + seed % 40) {}

  void run(int steps) {
    for (int i = 0; i < steps; ++i) {
      if (random_() % 4 == 0) pass_time();
      visit(std::string(random_() % 3 * 9, '.') + std::to_string(random_() % 300));
      REQUIRE(table_.size() == model_.size());
    }
    std::map<std::string, Ticks> listed;
    table_.each([&](KeyId id) { listed.emplace(table_.text(id), table_.wake_time(id)); });
    REQUIRE(listed == model_);
  }

 private:
  Ticks length() { return static_cast<Ticks>(random_() >> (63 - random_() % reach_)); }

  Ticks next_wake(const std::string& key) {
    const auto kind = random_() % 8;
    if (kind < 2) {
      model_.erase(key);
      return kFresh;
    }
    const Ticks wake = kind == 2 ? kNever : now_ + 8 * length();
    model_[key] = std::max(wake, now_ + 1);
    return wake;
  }

  void visit(const std::string& key) {
    const bool was_live = model_.contains(key);
    const bool kept = table_.visit(key, now_, [&](KeyId id, bool is_new) {
      REQUIRE(is_new == !was_live);
      REQUIRE((is_new || table_.text(id) == key));
      return next_wake(key);
    });
    REQUIRE(kept == (model_.size() <= Room::kMostKeys));
    if (!kept) model_.erase(key);
  }

  void pass_time() {
    now_ += length();
    Ticks latest = INT64_MIN;
    table_.expire(now_, [&](KeyId id) {
      const std::string key(table_.text(id));
      REQUIRE(model_.at(key) <= now_);
      REQUIRE(model_.at(key) >= latest);
      latest = model_.at(key);
      return next_wake(key);
    });
    REQUIRE(std::ranges::all_of(model_, [&](const auto& key) { return key.second > now_; }));
  }

  std::mt19937_64 random_;
  KeyTable<Room> table_;
  std::map<std::string, Ticks> model_;
  Ticks now_;
  std::uint64_t reach_;  ///< The most bits of a length of time.
};

TEST_CASE("a table wakes each key when its time comes, earliest first, on either side of time 0") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    INFO("seed " << seed);
    const Ticks start = seed % 3 == 0 ? -(Ticks{40} << seed % 40) : Ticks{1} << seed;
    KeyTrial<HeapRoom>(seed, start).run(1500);
    KeyTrial<FixedRoom<20, 24>>(seed, start).run(500);
  }
}

TEST_CASE("ordinary keys spread over the buckets") {
  constexpr std::size_t kKeys = 1 << 14;
  for (const std::string prefix : {"", "order-", "00000000-0000-4000-8000-0000000"}) {
    std::set<std::uint32_t> buckets;
    for (std::size_t i = 0; i < kKeys; ++i)
      buckets.insert(hash_of(prefix + std::to_string(i)) >> 18);
    // At random, 63% of them would be in use.
    CHECK(buckets.size() > kKeys * 60 / 100);
  }
}

}  // namespace
}  // namespace vigil
