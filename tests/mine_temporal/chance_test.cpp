// Streams in which nothing depends on anything, and which must give no rule.
#include <array>
#include <string>

#include "mine_temporal/log.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/seeds.h"

namespace vigil::testing {
namespace {

/// Some are far more frequent than others.
std::int64_t skewed(Random& random, std::int64_t count) {
  return random.between(0, random.between(0, count - 1));
}

void expect_nothing(const Log& log, std::uint64_t seed) {
  mine::Options options;
  options.min_confidence = std::array{1.0, 0.95, 0.7}[seed % 3];
  INFO("seed " << seed);
  const std::string text = log.mined(options);
  INFO(text);
  CHECK(text.empty());
}

}  // namespace

TEST_CASE("independent events give no rule, with or without keys") {
  for (std::uint64_t seed = 0; seed < seeds(48); ++seed) {
    Random random(seed);
    Log log{.rows = {}, .is_keyed = seed % 2 == 1};
    const std::int64_t types = random.pick({2, 5, 30});
    const std::int64_t keys = random.pick({3, 40, 700});
    const std::int64_t lifetime = random.pick({10, 1'000'000});
    const std::int64_t least_step = random.pick({0, 1, 50});
    const std::int64_t rows = random.pick({60, 500, 3000, 10'000});
    for (std::int64_t row = 0, time = 0; row < rows; ++row) {
      time += least_step + (random.one_in(200) ? 5000 : random.between(0, 9));
      const std::int64_t key = row / lifetime + skewed(random, keys);
      const std::string event = "e" + std::to_string(skewed(random, types));
      log.add(time, event, "k" + std::to_string(key), random.one_in(5) ? "up" : "down");
    }
    expect_nothing(log, seed);
  }
}

TEST_CASE("keys that differ only in their mix of events give no rule") {
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    Random random(seed);
    Log log{.rows = {}, .is_keyed = true};
    const std::int64_t keys = random.pick({4, 12, 40});
    for (std::int64_t row = 0; row < 4000; ++row) {
      const std::int64_t key = random.between(0, keys - 1);
      log.add(row, "e" + std::to_string(key % 4 * 3 + skewed(random, 4)),
              "k" + std::to_string(key));
    }
    expect_nothing(log, seed);
  }
}

TEST_CASE("a random field takes no part in the rules of the events beside it") {
  Random random(1);
  Log log{.rows = {}, .is_keyed = true};
  for (std::int64_t row = 0; row < 3000; ++row) {
    log.add(row, std::array{"made", "paid", "sent"}[row % 3], "k" + std::to_string(row / 3),
            "m" + std::to_string(random.between(0, 3)));
  }
  const std::string text = log.mined();
  INFO(text);
  CHECK(text.find("paid") != std::string::npos);
  CHECK(text.find("mode") == std::string::npos);
}

TEST_CASE("that an event comes early in its case is not said of each random one after it") {
  Random random(3);
  Log log{.rows = {}, .is_keyed = true};
  std::int64_t time = 0;
  for (int key = 0; key < 300; ++key) {
    const std::string id = std::to_string(key);
    log.add(++time, "ask", id);
    log.add(++time, "reply", id);
    for (int row = 0; row < 30; ++row) {
      log.add(++time, "noise" + std::to_string(random.between(0, 19)), id);
    }
  }
  const std::string text = log.mined();
  INFO(text);
  CHECK(text.find("{\"reply\"} eventually") != std::string::npos);
  CHECK(text.find("never the case that {\"reply\"}.") == std::string::npos);
}

TEST_CASE("independent bursts, and states without memory, give no rule") {
  for (std::uint64_t seed = 0; seed < seeds(18); ++seed) {
    Random random(seed);
    Log log;
    const std::int64_t burst = random.pick({2, 4, 30});
    const std::int64_t stay = random.pick({5, 60});
    std::int64_t event = 0;
    std::int64_t mode = 0;
    for (std::int64_t row = 0; row < 5000; ++row) {
      if (random.one_in(burst)) event = skewed(random, 8);
      if (random.one_in(stay)) mode = random.between(0, 2);
      log.add(row * 10, "e" + std::to_string(event), "", "m" + std::to_string(mode));
    }
    expect_nothing(log, seed);
  }
}

}  // namespace vigil::testing
