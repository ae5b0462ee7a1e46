// Wakes a thread that polls, from another thread or from a signal's handler.
#pragma once

#include <array>

namespace vigil::live {

class Bell {
 public:
  /// Throws std::system_error.
  Bell();
  Bell(const Bell&) = delete;
  Bell& operator=(const Bell&) = delete;
  ~Bell();

  void ring() const noexcept;
  /// It can be read from a ring until `silence`.
  [[nodiscard]] int descriptor() const { return ends_[0]; }
  void silence() const;

 private:
  std::array<int, 2> ends_ = {};
};

}  // namespace vigil::live
