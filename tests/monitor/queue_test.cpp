#include "vigil/monitor/queue.h"

#include <cstdint>
#include <deque>

#include "support/catch.h"
#include "support/random_numbers.h"
#include "vigil/monitor/fixed_queue.h"
#include "vigil/monitor/small_queue.h"

namespace vigil {
namespace {

constexpr std::size_t kMostQueued = 21;

template <class AnyQueue>
void compare_with_deque() {
  testing::Random random(1);
  AnyQueue queue;
  std::deque<std::int64_t> model;
  for (std::int64_t step = 0; step < 2000; ++step) {
    const std::int64_t choice = random.between(0, 99);
    if (choice < 55 && model.size() < kMostQueued) {
      REQUIRE(queue.push(step));
      model.push_back(step);
    } else if (choice < 85 && !model.empty()) {
      queue.pop();
      model.pop_front();
    } else if (choice < 92 && !model.empty()) {
      queue.pop_back();
      model.pop_back();
    } else {
      const AnyQueue copy = queue;
      queue.clear();
      queue = copy;
    }
    std::deque<std::int64_t> entries;
    for (std::int64_t i = 0; i < queue.size(); ++i) entries.push_back(queue[i]);
    REQUIRE(entries == model);
  }
}

template <class AnyQueue>
void stray() {
  AnyQueue queue;
  for (const std::int64_t position : {0, -1, 1000, -1000}) CHECK(queue[position] == 0);
  CHECK(queue.back() == 0);
  REQUIRE(queue.push(0));
  for (const std::int64_t position : {1, -1, 1000, -1000}) CHECK(queue[position] == 0);
}

TEST_CASE("each kind of queue, and its copies, agree with a deque") {
  compare_with_deque<Queue<std::int64_t>>();
  compare_with_deque<SmallQueue<std::int64_t>>();
  compare_with_deque<FixedQueue<std::int64_t, kMostQueued>>();
}

TEST_CASE("to read an entry that is not there stays within the queue") {
  stray<Queue<std::int64_t>>();
  stray<SmallQueue<std::int64_t>>();
  stray<FixedQueue<std::int64_t, kMostQueued>>();
}

}  // namespace
}  // namespace vigil
