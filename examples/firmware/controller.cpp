#include "controller.h"

#include <algorithm>

namespace {

/// The planted defect: the filter against noise takes 150 ms, and Trips allows 100.
constexpr int kHotTicksToTrip = 16;

}  // namespace

void Controller::tick(const Inputs& inputs) {
  hot_ticks_ = static_cast<std::uint8_t>(
      inputs.temperature_c > 95 ? std::min(hot_ticks_ + 1, kHotTicksToTrip) : 0);

  if (hot_ticks_ == kHotTicksToTrip) {
    mode_ = Mode::Fault;
  } else if (mode_ == Mode::Fault ? inputs.reset : inputs.stop) {
    mode_ = Mode::Idle;
  } else if (mode_ == Mode::Idle && start_pressed_) {
    mode_ = Mode::Priming;
  } else if (mode_ == Mode::Priming && pressure_kpa() >= 100) {
    mode_ = Mode::Running;
  }
  start_pressed_ = inputs.start;

  rpm_ = static_cast<std::uint16_t>(std::clamp(rpm_ + (motor() ? 50 : -100), 0, 3000));
}
