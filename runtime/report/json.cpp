#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "vigil/report/explain.h"
#include "vigil/report/report.h"

namespace vigil::report {
namespace {

using Json = nlohmann::ordered_json;
using ClockKind = trace::TimeBase::Kind;

const char* name_of(run::Verdict verdict) {
  switch (verdict) {
    case run::Verdict::Holds: return "holds";
    case run::Verdict::Violated: return "violated";
    case run::Verdict::Inconclusive: return "inconclusive";
    default: return "unknown";
  }
}

Json clock_json(const run::Plan& plan, const trace::TimeBase& clock) {
  if (!plan.schema.clock.needed) return nullptr;
  if (clock.kind == ClockKind::Rows) return {{"kind", "rows"}};
  return {{"kind", clock.kind == ClockKind::Dates ? "dates" : "numbers"},
          {"field", clock.field},
          {"unit", clock.unit ? Json(trace::symbol(*clock.unit)) : Json()}};
}

Json first_json(const run::Plan& plan, const run::TraceResult& trace, std::size_t property) {
  const auto& first = trace.properties[property].first;
  if (!first) return nullptr;
  // As text, because a JSON number would lose the low digits of epoch nanoseconds in most readers.
  const Json time = trace.clock.kind == ClockKind::Rows
                        ? Json()
                        : Json(trace::format_time(trace.clock, first->at.time));
  return {
      {"row", first->at.row},
      {"line", first->at.line},
      {"time", time},
      {"at_end", first->cause == Cause::End},
      {"explanation", fmt::to_string(fmt::join(explain_violation(plan, trace, property), " "))}};
}

Json trace_json(const run::Plan& plan, const run::TraceResult& trace) {
  Json properties = Json::array();
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    const run::PropertyResult& result = trace.properties[i];
    properties.push_back({{"name", plan.properties[i].name},
                          {"verdict", name_of(result.verdict)},
                          {"violations", result.violations},
                          {"violations_at_end", result.at_end},
                          {"pending", result.pending},
                          {"triggers", result.triggers},
                          {"vacuous", result.is_vacuous()},
                          {"first_violation", first_json(plan, trace, i)}});
  }
  return {{"path", trace.path},
          {"rows", trace.rows},
          {"clock", clock_json(plan, trace.clock)},
          {"partial", trace.error.has_value()},
          {"error", trace.error ? Json(*trace.error) : Json()},
          {"properties", std::move(properties)}};
}

}  // namespace

std::string as_json(const run::Plan& plan, std::span<const run::TraceResult> results) {
  Json traces = Json::array();
  for (const run::TraceResult& result : results) traces.push_back(trace_json(plan, result));
  const Json report{{"version", 1}, {"traces", std::move(traces)}};
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace vigil::report
