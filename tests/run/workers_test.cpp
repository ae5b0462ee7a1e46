#include "vigil/run/workers.h"

#include <latch>
#include <stdexcept>
#include <string>

#include "support/catch.h"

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

}  // namespace
}  // namespace vigil::run
