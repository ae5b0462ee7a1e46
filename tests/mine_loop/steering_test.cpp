#include "models.h"
#include "support/catch.h"
#include "vigil/mine_loop/steer/driver.h"

namespace vigil::mine {
namespace {

constexpr std::size_t kStepsOfATrial = 10'000;
constexpr int kSeedsOfATrial = 5;

/// With how many seeds the model's goal is reached.
template <class Model>
int goals_reached(Steering steering, bool is_late) {
  int reached = 0;
  for (int seed = 1; seed <= kSeedsOfATrial; ++seed) {
    ModelRig<Model> rig(is_late);
    std::size_t steps = 0;
    std::size_t first = 0;
    rig.watch = [&](const Model& model) {
      ++steps;
      if (first == 0 && model.is_goal()) first = steps;
    };
    Driver(rig, steering, static_cast<std::uint64_t>(seed), 400).drive(kStepsOfATrial, {});
    CHECK(steps == kStepsOfATrial);
    if (first > 0) ++reached;
  }
  return reached;
}

TEMPLATE_TEST_CASE("steering reaches a state that random inputs do not", "", Lock, Lift, Thermostat,
                   Fridge, Pump) {
  const bool is_late = GENERATE(false, true);
  CAPTURE(is_late);
  CHECK(goals_reached<TestType>(Steering::Guided, is_late) >= kSeedsOfATrial - 1);
  CHECK(goals_reached<TestType>(Steering::Random, is_late) == 0);
}

TEST_CASE("a seed fixes the runs, and none is longer than it may be") {
  const auto actions_with = [](std::uint64_t seed) {
    ModelRig<Thermostat> rig(true);
    Driver driver(rig, Steering::Guided, seed, 30);
    driver.drive(1000, {});
    std::vector<std::vector<Action>> actions;
    for (const PastRun& run : driver.history().runs) {
      CHECK(run.actions.size() <= 30);
      actions.push_back(run.actions);
    }
    return actions;
  };
  CHECK(actions_with(1) == actions_with(1));
  CHECK(actions_with(1) != actions_with(2));
}

TEST_CASE("a clock, an identifier and noise are no part of a state") {
  ModelRig<Thermostat> rig(true);
  Driver driver(rig, Steering::Guided, 1, 400);
  driver.drive(4000, {});
  const Grid grid(driver.history(), {});
  std::vector<std::string> names;
  for (const Axis& axis : grid.axes()) names.push_back(driver.history().outputs[axis.output].name);
  CHECK(names == std::vector<std::string>{"temperature", "tripped"});
}

/// The valve opens above 612,345 of a million.
struct Valve {
  std::uint64_t level = 0;

  static std::vector<Input> inputs() { return {Input::of_integers("level", 0, 1e6)}; }
  [[nodiscard]] Readings outputs() const { return {{"open", level > 612'345}}; }
  void step(const Action& action, std::minstd_rand&) { level = action[0]; }
};

TEST_CASE("steering tries an input at a candidate's threshold") {
  const Rule rule{.when = {{"level", Test::AtLeast, Literal::of_integer(612'343)}},
                  .then = {{"open", Test::Is, Literal::of_boolean(true)}}};
  const auto refutations = [&](const std::vector<Rule>& candidates) {
    ModelRig<Valve> rig(false);
    int count = 0;
    rig.watch = [&](const Valve& valve) {
      if (valve.level >= 612'343 && valve.level <= 612'345) ++count;
    };
    Driver(rig, Steering::Guided, 1, 400).drive(2000, {candidates, {}});
    return count;
  };
  CHECK(refutations({rule}) > 0);
  CHECK(refutations({}) == 0);
}

}  // namespace
}  // namespace vigil::mine
