// The pump's controller, with a crude model of the pump in place of sensors.
#pragma once

#include <cstdint>

enum class Mode : std::uint8_t { Idle, Priming, Running, Fault };

struct Inputs {
  bool start = false;
  bool stop = false;
  bool reset = false;
  std::int16_t temperature_c = 0;
};

class Controller {
 public:
  /// Call every 10 ms.
  void tick(const Inputs& inputs);

  [[nodiscard]] Mode mode() const { return mode_; }
  [[nodiscard]] bool motor() const { return mode_ == Mode::Priming || mode_ == Mode::Running; }
  [[nodiscard]] bool valve_open() const { return motor() || rpm_ > 0; }
  [[nodiscard]] bool alarm() const { return mode_ == Mode::Fault; }
  [[nodiscard]] std::uint16_t rpm() const { return rpm_; }
  [[nodiscard]] std::uint16_t pressure_kpa() const { return rpm_ / 6; }

 private:
  Mode mode_ = Mode::Idle;
  std::uint16_t rpm_ = 0;
  std::uint8_t hot_ticks_ = 0;
  bool start_pressed_ = false;
};
