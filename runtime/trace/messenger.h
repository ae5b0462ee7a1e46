// Puts the place in front of a reader's errors and notices, and makes them safe to print.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"

namespace vigil::trace {

class Messenger {
 public:
  static constexpr std::int64_t kNoLine = 0;

  Messenger(std::string name, std::function<void(const Notice&)> notify)
      : name_(std::move(name)), notify_(std::move(notify)) {}

  [[noreturn]] void fail(std::int64_t line, const std::string& message) const {
    throw Error(placed(line, message));
  }
  void warn(std::int64_t line, const std::string& message) const {
    if (notify_) notify_({Notice::Level::Warning, placed(line, message)});
  }
  void note(const std::string& message) const {
    if (notify_) notify_({Notice::Level::Note, placed(kNoLine, message)});
  }

 private:
  [[nodiscard]] std::string placed(std::int64_t line, const std::string& message) const {
    return printable(name_ + (line == kNoLine ? "" : ":" + std::to_string(line)) + ": " + message);
  }

  std::string name_;
  std::function<void(const Notice&)> notify_;
};

}  // namespace vigil::trace
