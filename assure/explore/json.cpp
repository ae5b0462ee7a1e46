#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "vigil/explore/wording.h"
#include "vigil/report/quoting.h"

namespace vigil::explore {
namespace {

using report::json_string;

constexpr std::array kVerdictNames{"holds", "fails", "cut_off", "vacuous", "passes"};
constexpr std::array kBoundNames{"steps", "preemptions", "paths", "time", "size", "stop", "chance"};
constexpr std::array kFindingNames{"violation", "fault",        "bad_value",
                                   "undecided", "unrepeatable", "diverged"};

template <class Names, class Enum>
std::string named_in(const Names& names, Enum value) {
  return json_string(names.at(static_cast<std::size_t>(value)));
}

template <class Items, class Write>
std::string json_list(const Items& items, Write write) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ",") + write(item);
  return "[" + text + "]";
}

std::string text_or_null(const std::string& text) {
  return text.empty() ? "null" : json_string(text);
}

std::string violation_json(const Violation& violation) {
  return fmt::format(R"({{"requirement":{},"text":{},"verdict":{},"explanation":{}}})",
                     json_string(violation.requirement), json_string(violation.text),
                     json_string(violation.verdict), json_list(violation.explanation, json_string));
}

std::string finding_json(const Finding& finding) {
  return fmt::format(R"({{"kind":{},"message":{},"violations":{}}})",
                     named_in(kFindingNames, finding.kind), json_string(finding.message),
                     json_list(finding.violations, violation_json));
}

std::string step_json(const Trail::Step& step) {
  return fmt::format(R"({{"kind":{},"feature":{},"task":{},"place":{},"next":{},)"
                     R"("alternatives":{},"taken":{},"preemption":{}}})",
                     json_string(name_of(step.kind)), json_string(step.feature),
                     json_string(step.task), text_or_null(step.place), text_or_null(step.next),
                     step.alternatives, step.taken, step.is_preemption);
}

std::string trail_json(const Trail& trail) {
  std::string_view rows = trail.json_lines;
  const auto event_json = [&](const Trail::Event& event) {
    const std::string_view row = rows.substr(0, rows.find('\n'));
    rows.remove_prefix(std::min(rows.size(), row.size() + 1));
    return fmt::format(R"({{"step":{},"feature":{},"task":{},"place":{},"time_ns":{},"row":{}}})",
                       event.steps, json_string(event.feature), json_string(event.task),
                       text_or_null(event.place), event.time, row);
  };
  std::string ending(name_of(trail.ending));
  std::ranges::replace(ending, ' ', '_');
  return fmt::format(
      R"({{"token":{},"steps":{},"events":{},"ending":{},"time_ns":{},"output":{}}})",
      json_string(trail.token), json_list(trail.steps, step_json),
      json_list(trail.events, event_json), json_string(ending), trail.time,
      json_string(trail.output));
}

}  // namespace

std::string json_of(const Result& result) {
  const Bounds& bounds = result.bounds;
  return fmt::format(
      R"({{"verdict":{},"summary":{},"complete":{},"cut_by":{},)"
      R"("bounds":{{"steps":{},"preemptions":{},"paths":{},"time_ms":{}}},)"
      R"("paths":{},"assumed":{},"cut":{},"repeated":{},"longest":{},"covered":{},)"
      R"("finding":{},"shortest":{},"path":{},"untriggered":{},"warnings":{}}})",
      named_in(kVerdictNames, result.verdict), json_string(summary_of(result)),
      result.is_complete(),
      json_list(result.cut_by, [](Bound bound) { return named_in(kBoundNames, bound); }),
      bounds.steps, bounds.preemptions ? std::to_string(*bounds.preemptions) : "null", bounds.paths,
      bounds.time.count(), result.paths, result.assumed, result.cut, result.repeated,
      result.longest, result.cut_by.empty() ? "null" : std::to_string(result.covered),
      result.finding ? finding_json(*result.finding) : "null", result.is_shortest,
      result.trail ? trail_json(*result.trail) : "null", json_list(result.untriggered, json_string),
      json_list(result.warnings, json_string));
}

}  // namespace vigil::explore
