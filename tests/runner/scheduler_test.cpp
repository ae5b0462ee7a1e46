// The scheduler as a host drives it: in this process, with tasks that come and go.
#include "vigil/runner/tasks/scheduler.h"

#include <stdexcept>

#include "support/catch.h"
#include "vigil/feature/feature.h"

namespace vigil::runner {
namespace {

struct Recorder final : Hooks {
  void emit(const TaskInfo&, VigilPlace, const char* event, std::span<const VigilField>) override {
    events += event;
  }
  std::uint32_t choose(const TaskInfo&, VigilPlace, std::uint32_t) override { return 0; }
  VigilValue context(const char*) override { return {}; }
  std::int64_t now() override { return 0; }
  std::string events;
};

VigilEntry entry_for(void (*run)(void*)) { return {VIGIL_FEATURE_VERSION, &vigil_api, run}; }

void run_all_ready(Scheduler& scheduler) {
  for (auto ready = scheduler.ready(); !ready.empty(); ready = scheduler.ready()) {
    scheduler.resume(ready.front());
  }
}

void hold_for_ever(void*) {
  const feature::Lock lock(feature::shared<feature::Mutex>("mutex"));
  feature::spawn("idle", [] { feature::emit("spawned "); });
  feature::wait_until([] { return false; });
}

void take_once(void*) {
  const feature::Lock lock(feature::shared<feature::Mutex>("mutex"));
  feature::emit("taken ");
}

TEST_CASE("to abandon an entry releases its mutexes") {
  Recorder hooks;
  Scheduler scheduler(hooks);
  scheduler.start(entry_for(hold_for_ever), 7, "holder");
  run_all_ready(scheduler);
  scheduler.start(entry_for(take_once), 8, "taker");
  run_all_ready(scheduler);
  CHECK(hooks.events == "spawned ");
  CHECK(scheduler.holds_mutex(7));
  CHECK_FALSE(scheduler.holds_mutex(8));

  scheduler.abandon(7);
  run_all_ready(scheduler);
  CHECK(hooks.events == "spawned taken ");
  CHECK(scheduler.live(7) + scheduler.live(8) == 0);
  CHECK_FALSE(scheduler.deadlock());
}

TEST_CASE("a fault ends only its own task") {
  Recorder hooks;
  Scheduler scheduler(hooks);
  const auto fail_holding = [](void*) {
    feature::shared<feature::Mutex>("mutex").lock();
    throw std::runtime_error("no");
  };
  scheduler.start(entry_for(fail_holding), 0, "thrower");
  scheduler.start(entry_for(take_once), 1, "taker");
  run_all_ready(scheduler);
  CHECK(hooks.events == "taken ");
  const std::optional<Fault> fault = scheduler.take_fault();
  REQUIRE(fault);
  CHECK(fault->task.name == "thrower");
  CHECK(fault->message == "uncaught exception std::runtime_error: no");
  CHECK_FALSE(scheduler.take_fault());
}

TEST_CASE("a shared object lasts until it is forgotten") {
  Recorder hooks;
  Scheduler scheduler(hooks);
  const auto count = [](void*) {
    feature::emit(std::to_string(++feature::shared<int>("n")).c_str());
  };
  for (int run = 0; run < 3; ++run) {
    if (run == 2) scheduler.forget("n");
    scheduler.start(entry_for(count), 0, "counter");
    run_all_ready(scheduler);
  }
  CHECK(hooks.events == "121");
}

}  // namespace
}  // namespace vigil::runner
