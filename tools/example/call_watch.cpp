#include "vigil/example/call_watch.h"

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "vigil/trace/printable.h"

namespace vigil::example {
namespace {

struct WatchedCalls {
  std::string name;
  std::atomic<std::uint64_t> begun = 0;
  std::atomic<std::uint64_t> ended = 0;
};

}  // namespace

CallWatch::CallWatch(logic::Spec& spec, solver::Budget::Clock::time_point deadline,
                     std::function<void(const std::string&)> on_stuck) {
  std::vector<std::shared_ptr<WatchedCalls>> watched;
  for (logic::Function& function : spec.functions) {
    if (!function.code) continue;
    const auto calls = watched.emplace_back(std::make_shared<WatchedCalls>());
    calls->name = function.name.empty() ? "$" + function.python + "$" : function.name;
    function.code = [calls, code = std::move(function.code)](const Value* arguments, Value& result,
                                                             vigil::Answer& answer) {
      ++calls->begun;
      const bool is_done = code(arguments, result, answer);
      ++calls->ended;
      return is_done;
    };
  }
  if (watched.empty()) return;

  watcher_ = std::jthread([=, on_stuck = std::move(on_stuck)](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    std::vector<std::uint64_t> begun(watched.size(), 0);
    for (auto next = deadline;; next = solver::Budget::Clock::now() + std::chrono::seconds(1)) {
      if (alarm.wait_until(lock, stop, next, [&] { return stop.stop_requested(); })) return;
      for (std::size_t i = 0; i < watched.size(); ++i) {
        if (watched[i]->ended >= std::exchange(begun[i], watched[i]->begun)) continue;
        on_stuck(trace::printable("timed out (see --timeout): " + watched[i]->name +
                                  " did not return, given arguments that the search made up"));
        return;
      }
    }
  });
}

}  // namespace vigil::example
