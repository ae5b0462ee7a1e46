// How an event becomes a row: which fields it has, and what time means.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/monitor/value.h"
#include "vigil/runner/path.h"
#include "vigil/trace/time_base.h"

namespace vigil::explore {

/// Rows for `time rows`. Otherwise a tick is a nanosecond, and the clock's field counts in its
/// declared unit, else in ms. Throws Error if the spec's bounds could mean something else.
trace::TimeBase clock_for(const logic::Spec& spec);

class EventRows {
 public:
  /// `names` are the fields of a row, in order.
  EventRows(std::vector<std::string> names, trace::TimeBase clock, std::string event_field);

  /// Says what is wrong with the event, if anything is.
  [[nodiscard]] std::optional<std::string> load(const runner::Event& event,
                                                std::string_view feature, std::string_view task);
  /// Of the last event, while its texts live.
  [[nodiscard]] std::span<const Value> values() const { return values_; }

  /// The same row with all its fields, as an object on one line.
  [[nodiscard]] std::string json_of(const runner::Event& event, std::string_view feature,
                                    std::string_view task) const;

  /// Those of `names` that no event so far has had.
  [[nodiscard]] std::vector<std::string> absent() const;
  /// The fields that events have had, and that are not among `names`.
  [[nodiscard]] std::vector<std::string> unread() const;

 private:
  static constexpr std::size_t kUnread = SIZE_MAX;
  struct Target {
    std::size_t position = kUnread;
    bool is_reserved = false;
  };
  [[nodiscard]] std::size_t position_of(std::string_view name) const;
  const Target& target_of(std::string_view name);
  [[nodiscard]] Value time_value(std::int64_t nanoseconds) const;

  std::vector<std::string> names_;
  trace::TimeBase clock_;
  std::string event_field_;
  std::string time_field_;
  std::size_t event_;
  std::size_t time_;
  std::size_t feature_;
  std::size_t task_;
  std::map<std::string, Target, std::less<>> targets_;  ///< By the names that were emitted.
  std::vector<Value> values_;
  std::vector<std::string_view> givers_;  ///< The emitted name behind each value.
};

Value value_of(const runner::Field& field);

}  // namespace vigil::explore
