#include "vigil/run/workers.h"

#include <latch>
#include <stdexcept>
#include <string>

#include "support/catch.h"
#include "vigil/run/pace.h"

namespace vigil::run {
namespace {

TEST_CASE("workers do each task once, and are done when the call returns") {
  Workers workers({GENERATE(1U, 2U, 5U)});
  for (std::size_t round = 0; round < 300; ++round) {
    std::vector<int> done(round % 23);
    workers.run(done.size(), [&](std::size_t i) { ++done[i]; });
    REQUIRE(done == std::vector<int>(done.size(), 1));
  }
}

TEST_CASE("workers run side by side, also after they have slept") {
  Workers workers({3});
  for (int round = 0; round < 2; ++round) {
    std::latch all(3);
    std::vector<std::thread::id> ids(3);
    workers.run(3, [&](std::size_t i) {
      ids[i] = std::this_thread::get_id();
      all.arrive_and_wait();
    });
    CHECK((ids[0] != ids[1] && ids[1] != ids[2] && ids[0] != ids[2]));
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

TEST_CASE("what the first task throws is thrown once all have run") {
  Workers workers({GENERATE(1U, 3U)});
  std::atomic<int> done = 0;
  const auto task = [&](std::size_t i) {
    ++done;
    if (i % 5 == 4) throw std::runtime_error(std::to_string(i));
  };
  CHECK_THROWS_WITH(workers.run(20, task), "4");
  workers.run(4, task);
  CHECK(done == 24);
}

/// The share of 5,000 batches that are spread, given what each takes in microseconds.
double share_spread(Pace& pace, Pace::Time& now, int reading, int alone, int spread) {
  int count = 0;
  for (int batch = 0; batch < 5000; ++batch) {
    const Pace::Time start = now + std::chrono::microseconds(reading);
    now = start + std::chrono::microseconds(pace.spreads() ? spread : alone);
    count += pace.spreads() ? 1 : 0;
    pace.note(2048, start, now);
  }
  return count / 5000.0;
}

TEST_CASE("batches are spread only while that is faster") {
  Pace pace;
  Pace::Time now;
  CHECK(share_spread(pace, now, 1, 10, 5) == 0);
  CHECK(share_spread(pace, now, 500, 100, 50) == 0);
  CHECK(share_spread(pace, now, 100, 1000, 550) > 0.9);
  CHECK(share_spread(pace, now, 100, 1000, 1200) < 0.1);
  CHECK(share_spread(pace, now, 100, 1000, 980) < 0.1);
}

}  // namespace
}  // namespace vigil::run
