#include "vigil/report/in_order.h"

#include <atomic>
#include <future>
#include <stdexcept>
#include <thread>
#include <vector>

#include "support/catch.h"

namespace vigil::report {
namespace {

TEST_CASE("effects take place on the caller's thread, in the order of their jobs") {
  const std::size_t threads = GENERATE(1, 2, 7);
  std::vector<std::size_t> heard;
  std::vector<std::size_t> expected;
  for (std::size_t i = 0; i < 600; ++i) {
    for (std::size_t n = 0; n < i * 7 % 40; ++n) expected.push_back(100 * i + n);
  }
  const auto caller = std::this_thread::get_id();
  run_in_order(600, threads, [&](std::size_t i, const Post& post) {
    for (std::size_t n = 0; n < i * 7 % 40; ++n) {
      post({});
      post([&, i, n] { heard.push_back(std::this_thread::get_id() == caller ? 100 * i + n : 0); });
    }
  });
  CHECK(heard == expected);
}

TEST_CASE("a job runs while an earlier one waits for it") {
  std::promise<void> second;
  std::vector<std::size_t> heard;
  run_in_order(2, 2, [&](std::size_t i, const Post& post) {
    if (i == 0) second.get_future().wait();
    post([&, i] { heard.push_back(i); });
    if (i == 1) second.set_value();
  });
  CHECK(heard == std::vector<std::size_t>{0, 1});
}

TEST_CASE("an exception comes in its turn, and stops jobs that would never end") {
  const std::size_t threads = GENERATE(1, 4);
  const bool from_effect = GENERATE(false, true);
  std::vector<std::size_t> heard;
  std::atomic<std::size_t> begun = 0;
  const auto job = [&](std::size_t i, const Post& post) {
    ++begun;
    post([&, i] { heard.push_back(i); });
    if (i == 2 && from_effect) post([] { throw std::runtime_error("effect"); });
    if (i == 2 && !from_effect) throw std::runtime_error("job");
    if (i <= 2) return;
    for (;;) post({});
  };
  CHECK_THROWS_WITH(run_in_order(1000, threads, job), from_effect ? "effect" : "job");
  CHECK(heard == std::vector<std::size_t>{0, 1, 2});
  CHECK(begun <= 3 + threads);
}

}  // namespace
}  // namespace vigil::report
