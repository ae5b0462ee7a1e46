// Prometheus's text format, version 0.0.4.
#include <fmt/core.h>

#include <optional>
#include <string_view>
#include <utility>

#include "vigil/live/metrics.h"

namespace vigil::live {
namespace {

std::string label_value(std::string_view text) {
  std::string value;
  for (const char c : text) {
    if (c == '\\' || c == '"' || c == '\n') value += '\\';
    value += c == '\n' ? 'n' : c;
  }
  return value;
}

class Exposition {
 public:
  template <class Number>
  void add(std::string_view name, std::string_view help, Number value) {
    begin(name, help);
    text_ += fmt::format("vigil_{} {}\n", name, value);
  }

  /// A property for which the member has no value is left out.
  template <class Member>
  void add_each(std::string_view name, std::string_view help,
                const std::vector<Figures::Property>& properties, Member member) {
    bool has_begun = false;
    for (const Figures::Property& property : properties) {
      const std::optional<std::int64_t> value = property.*member;
      if (!value) continue;
      if (!std::exchange(has_begun, true)) begin(name, help);
      text_ +=
          fmt::format("vigil_{}{{property=\"{}\"}} {}\n", name, label_value(property.name), *value);
    }
  }

  std::string text() && { return std::move(text_); }

 private:
  void begin(std::string_view name, std::string_view help) {
    text_ += fmt::format("# HELP vigil_{0} {1}\n# TYPE vigil_{0} {2}\n", name, help,
                         name.ends_with("_total") ? "counter" : "gauge");
  }

  std::string text_;
};

}  // namespace

std::string as_exposition(const Figures& figures) {
  Exposition out;
  out.add("rows_total", "Rows checked.", figures.rows);
  out.add("bad_rows_total", "Rows skipped because they could not be read.",
          figures.omissions.bad_rows);
  out.add("unmatched_lines_total", "Lines of a text log that matched no pattern.",
          figures.omissions.unmatched_lines);
  out.add("unchosen_rows_total", "Rows that were read but not chosen for the check.",
          figures.omissions.unchosen_rows);
  out.add("late_rows_total", "Rows whose time the wall clock had already passed.",
          figures.late_rows);
  out.add_each("violations_total", "Violations decided.", figures.properties,
               &Figures::Property::violations);
  out.add_each("pending_obligations", "Obligations that are not yet decided.", figures.properties,
               &Figures::Property::pending);
  out.add_each("live_keys", "Keys for which state is held.", figures.properties,
               &Figures::Property::live_keys);
  out.add("lag_bytes", "Bytes of input that are not yet checked.", figures.lag_bytes);
  out.add("lag_seconds", "Time since the check last had nothing to read.", figures.lag_seconds);
  if (figures.last_row_seconds) {
    out.add("last_row_timestamp_seconds", "Unix time of the last row.", *figures.last_row_seconds);
  }
  if (figures.checkpoint_seconds) {
    out.add("last_checkpoint_timestamp_seconds", "Unix time of the last checkpoint.",
            *figures.checkpoint_seconds);
  }
  if (const std::optional<HandlerCounts>& handler = figures.handler) {
    out.add("handler_successes_total", "Runs of the handler that exited with status 0.",
            handler->handled);
    out.add("handler_failures_total", "Runs of the handler that failed or timed out.",
            handler->failed);
    out.add("handler_dropped_violations_total", "Violations for which its backlog had no room.",
            handler->dropped);
    out.add("handler_waiting_violations", "Violations with which the handler has not finished.",
            handler->waiting);
  }
  if (const std::optional<Figures::Changes>& changes = figures.changes) {
    out.add("spec_changes_total", "Saves of the specification that were taken.", changes->made);
    out.add("spec_refusals_total", "Saves of the specification that were refused.",
            changes->refused);
    out.add("spec_pause_seconds_total", "Time for which checking has paused for changes.",
            changes->pause_seconds);
    out.add("stopped_properties", "Properties that have met a fault, and wait for a save.",
            changes->stopped_properties);
  }
  return std::move(out).text();
}

}  // namespace vigil::live
