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

  /// For a generation whose messages call it `name`. An earlier run has told of its lines up to
  /// `told_line`.
  void begin(const std::string& name, std::int64_t told_line);
  [[nodiscard]] std::int64_t told_line() const { return told_line_; }
  /// Drops those of no line, or of one up to `line`; or with nothing, stops doing so.
  void mute(std::optional<std::int64_t> line) { muted_ = line; }

  /// Passes it on, unless an earlier generation has said the same but for its numbers.
  void hear(const trace::Notice& notice);
  /// What `judge` says is of the whole log, and is passed on unless this run has said it.
  void hear_once(const std::function<void()>& judge);

 private:
  std::function<void(const trace::Notice&)> notify_;
  std::string name_;
  std::optional<std::int64_t> muted_;
  std::int64_t told_before_ = 0;
  std::int64_t told_line_ = 0;
  std::optional<std::set<std::string>> said_before_;  ///< Within `hear_once`.
  std::set<std::string> earlier_;
  std::set<std::string> own_;
};

}  // namespace vigil::live::log
