// Each generation's reader, and one that reads a generation again, would say the same things.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "vigil/trace/options.h"

namespace vigil::live::log {

class Notices {
 public:
  explicit Notices(std::function<void(const trace::Notice&)> notify) : notify_(std::move(notify)) {}

  /// For a generation whose messages call it `name`.
  void begin(const std::string& name);
  /// Drops those of no line, or of one up to `line`; or with nothing, stops doing so.
  void mute(std::optional<std::int64_t> line) { muted_ = line; }

  /// Passes it on, unless an earlier generation has said the same but for its numbers.
  void hear(const trace::Notice& notice);

 private:
  std::function<void(const trace::Notice&)> notify_;
  std::string name_;
  std::optional<std::int64_t> muted_;
  std::set<std::string> earlier_;
  std::set<std::string> own_;
};

}  // namespace vigil::live::log
