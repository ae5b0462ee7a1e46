// Runs the controller through twelve scripted seconds, under the eye of the monitor.
#include <cstdint>

#include "board.h"
#include "controller.h"
#include "pump.h"

namespace {

constexpr std::uint32_t kTickMs = 10;
constexpr std::uint32_t kRunMs = 12'000;
/// The millisecond counter wraps 8,050 ms into the run, while the motor overheats.
constexpr std::uint32_t kBootTime = UINT32_MAX - 8'049;

pump::Monitor monitor;

Inputs inputs_at(std::uint32_t elapsed) {
  Inputs inputs;
  inputs.start = elapsed == 500 || elapsed == 5'000;
  inputs.stop = elapsed == 3'000;
  inputs.reset = elapsed == 10'000;
  inputs.temperature_c = elapsed >= 8'000 && elapsed < 9'000 ? 104 : 60;
  return inputs;
}

pump::ModeValue value_of(Mode mode) {
  switch (mode) {
    case Mode::Idle: return pump::ModeValue::kIdle;
    case Mode::Priming: return pump::ModeValue::kPriming;
    case Mode::Running: return pump::ModeValue::kRunning;
    case Mode::Fault: break;
  }
  return pump::ModeValue::kFault;
}

pump::Row sample(std::uint32_t now, const Inputs& inputs, const Controller& controller) {
  pump::Row row;
  row.ts = now;
  row.start = inputs.start;
  row.stop = inputs.stop;
  row.reset = inputs.reset;
  row.temperature_c = inputs.temperature_c;
  row.mode = value_of(controller.mode());
  row.motor = controller.motor();
  row.valve_open = controller.valve_open();
  row.alarm = controller.alarm();
  row.rpm = controller.rpm();
  row.pressure_kpa = controller.pressure_kpa();
  return row;
}

void report(void* clock, const pump::Violation& violation) {
  board::print("at ");
  board::print(*static_cast<const std::uint32_t*>(clock));
  board::print(" ms: ");
  board::print(name_of(violation.property));
  board::print(" failed for the sample at ");
  board::print(static_cast<std::uint32_t>(violation.time));
  board::print(" ms\n");
}

void print_verdicts() {
  for (int i = 0; i <= static_cast<int>(pump::Property::kDelivers); ++i) {
    const auto property = static_cast<pump::Property>(i);
    board::print(name_of(property));
    switch (monitor.verdict(property)) {
      case vigil::Verdict::Holds: board::print(" holds\n"); break;
      case vigil::Verdict::Violated: board::print(" is violated\n"); break;
      case vigil::Verdict::Inconclusive: board::print(" is inconclusive\n"); break;
    }
  }
}

}  // namespace

bool run_firmware() {
  Controller controller;
  std::uint32_t now = kBootTime;
  monitor.on_violation(report, &now);

  for (std::uint32_t elapsed = 0; elapsed < kRunMs; elapsed += kTickMs, now += kTickMs) {
    const Inputs inputs = inputs_at(elapsed);
    controller.tick(inputs);
    if (monitor.step(sample(now, inputs, controller)) != vigil::Status::Ok) return false;
  }
  // Sampling has stopped, but a deadline may have passed since.
  if (monitor.advance_to(now) != vigil::Status::Ok) return false;
  if (monitor.finish() != vigil::Status::Ok) return false;
  print_verdicts();
  return true;
}
