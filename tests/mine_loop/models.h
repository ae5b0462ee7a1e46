// Small rigs that run in the test's own process.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "vigil/mine_loop/rig/rig.h"

namespace vigil::mine {

using Readings = std::vector<std::pair<std::string, Reading>>;

/// A Model has `inputs()`, `outputs()` and `step(inputs, noise)`, and starts as `Model{}`.
template <class Model>
class ModelRig final : public Rig {
 public:
  /// Whether it answers with the state before a step, or after.
  explicit ModelRig(bool is_late) : is_late_(is_late) {}

  [[nodiscard]] const std::vector<Input>& inputs() const override { return inputs_; }
  void reset(std::uint32_t seed) override {
    model_ = {};
    noise_.seed(seed);
  }
  void play(std::span<const Action> actions, const std::function<void(Answer)>& hear) override {
    for (const Action& action : actions) {
      const Model before = model_;
      model_.step(action, noise_);
      watch(model_);
      hear({(is_late_ ? before : model_).outputs(), "{}\n"});
    }
  }

  std::function<void(const Model&)> watch = [](const Model&) {};

 private:
  bool is_late_;
  std::vector<Input> inputs_ = Model::inputs();
  Model model_;
  std::minstd_rand noise_;
};

/// Ten digits, of which it shows how many are right so far.
struct Lock {
  std::size_t right = 0;

  static std::vector<Input> inputs() { return {Input::of_integers("digit", 0, 9)}; }
  [[nodiscard]] Readings outputs() const { return {{"right", static_cast<double>(right)}}; }
  void step(const Action& action, std::minstd_rand&) {
    const bool fits =
        !is_goal() && action[0] == static_cast<std::uint64_t>("3141592653"[right] - '0');
    right = fits ? right + 1 : 0;
  }
  [[nodiscard]] bool is_goal() const { return right == 10; }
};

/// It moves only with the door shut, sinks when left alone, and has a service mode at the top.
struct Lift {
  int floor = 0;
  bool is_open = true;
  bool in_service = false;

  static std::vector<Input> inputs() {
    return {{.name = "call", .choices = {"up", "down", "open", "close", "none"}},
            Input::of_booleans("key")};
  }
  [[nodiscard]] Readings outputs() const {
    return {{"floor", static_cast<double>(floor)}, {"open", is_open}, {"service", in_service}};
  }
  void step(const Action& action, std::minstd_rand&) {
    const std::uint64_t call = action[0];
    if (call == 2 || call == 3) is_open = call == 2;
    if (!is_open && call != 3) floor = std::clamp(floor + (call == 0 ? 1 : -1), 0, 40);
    in_service = floor == 40 && is_open && action[1] == 1;
  }
  [[nodiscard]] bool is_goal() const { return in_service; }
};

/// Its sensor is noisy, two outputs are sheer noise, and it trips only after long, hard heating.
struct Thermostat {
  double heat = 20;
  double sensed = 20;
  double hum = 0;
  double time = 0;

  static std::vector<Input> inputs() {
    return {Input::of_reals("power", 0, 1), Input::of_booleans("window")};
  }
  [[nodiscard]] Readings outputs() const {
    return {{"time", time},
            {"temperature", sensed},
            {"tripped", is_goal()},
            {"hum", hum},
            {"id", std::to_string(hum)}};
  }
  void step(const Action& action, std::minstd_rand& noise) {
    const double power = static_cast<double>(action[0]) / 1000;
    heat += 3 * power - (heat - 10) * (action[1] == 1 ? 0.2 : 0.03);
    sensed = heat + static_cast<double>(noise() % 200) / 100 - 1;
    hum = static_cast<double>(noise() % 100'000);
    ++time;
  }
  [[nodiscard]] bool is_goal() const { return heat > 85; }
};

/// It shows nothing of the count: the alarm sounds once the door has been ajar for 40 steps.
struct Fridge {
  int ajar = 0;

  static std::vector<Input> inputs() {
    return {{.name = "door", .choices = {"shut", "ajar", "wide"}}, Input::of_booleans("light")};
  }
  [[nodiscard]] Readings outputs() const { return {{"shut", ajar == 0}, {"alarm", is_goal()}}; }
  void step(const Action& action, std::minstd_rand&) { ajar = action[0] == 1 ? ajar + 1 : 0; }
  [[nodiscard]] bool is_goal() const { return ajar >= 40; }
};

/// Each stroke must be a press and a release, and it leaks at random.
struct Pump {
  int pressure = 0;
  bool is_down = false;

  static std::vector<Input> inputs() {
    return {Input::of_booleans("press"), Input::of_booleans("vent"), Input::of_booleans("horn")};
  }
  [[nodiscard]] Readings outputs() const { return {{"pressure", static_cast<double>(pressure)}}; }
  void step(const Action& action, std::minstd_rand& noise) {
    if (action[0] == 1 && !is_down) pressure += 2;
    if (noise() % 8 == 0) pressure = std::max(pressure - 1, 0);
    if (action[1] == 1) pressure = 0;
    is_down = action[0] == 1;
  }
  [[nodiscard]] bool is_goal() const { return pressure >= 120; }
};

}  // namespace vigil::mine
