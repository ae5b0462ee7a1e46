#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "vigil/report/explain.h"
#include "vigil/report/report.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

using run::Verdict;
using trace::printable;

constexpr int kBold = 1;
constexpr int kRed = 31;
constexpr int kGreen = 32;
constexpr int kYellow = 33;

std::string painted(const std::string& text, int code, TextStyle style) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
}

std::string name_of(const run::TraceResult& trace) {
  return trace.path == "-" ? "<stdin>" : printable(trace.path);
}

std::size_t characters_in(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string how_often(const run::Property& property, const run::PropertyResult& result,
                      bool partial) {
  if (partial)
    return fmt::format(" on {} before the error (partial)", counted(result.violations, "row"));
  std::string text;
  if (!property.at_first_row || result.triggers > 1) {
    const char* noun = property.at_first_row ? "opening" : "row";
    text = fmt::format(" on {} of {}", grouped(result.violations),
                       counted(result.triggers, property.trigger ? "trigger" : noun));
  }
  if (result.at_end == result.violations) {
    text += ", only because the trace ends (see --end open)";
  } else if (result.at_end > 0) {
    text += fmt::format(", {} of them only because the trace ends", grouped(result.at_end));
  }
  if (result.pending > 0) text += fmt::format(", with {} more pending", grouped(result.pending));
  return text;
}

std::string violation_text(const run::Plan& plan, const run::TraceResult& trace, std::size_t i) {
  std::string text = "    " + printable(plan.properties[i].text) + "\n";
  std::string margin =
      fmt::format("    {}:{}  ", name_of(trace), trace.properties[i].first->at.line);
  for (const std::string& line : explain_violation(plan, trace, i)) {
    text += margin + line + "\n";
    margin.assign(characters_in(margin), ' ');
  }
  return text;
}

std::string property_text(const run::Plan& plan, const run::TraceResult& trace, std::size_t i,
                          TextStyle style) {
  const run::Property& property = plan.properties[i];
  const run::PropertyResult& result = trace.properties[i];
  const auto line = [&](const char* mark, int colour, const std::string& verdict) {
    return fmt::format("{} {}  {}\n", painted(mark, colour, style),
                       painted(printable(property.name), kBold, style), verdict);
  };
  switch (result.verdict) {
    case Verdict::Violated:
      return line("✗", kRed, "violated" + how_often(property, result, trace.error.has_value())) +
             violation_text(plan, trace, i);
    case Verdict::Inconclusive:
      if (result.overflowed) return line("?", kYellow, "inconclusive: a queue was full");
      return line("?", kYellow,
                  "inconclusive: " + counted(result.pending, "obligation") + " pending");
    case Verdict::Unknown: return line("?", kYellow, "unknown: the trace was not read to its end");
    case Verdict::Holds: break;
  }
  if (!result.is_vacuous()) return line("✓", kGreen, "holds");
  return line("!", kYellow, "holds, but vacuously: " + explain_vacuity(property, trace));
}

std::string clock_text(const trace::TimeBase& clock) {
  if (clock.kind == trace::TimeBase::Kind::Rows) return "time counted in rows";
  const std::string name = "clock: " + printable(clock.field);
  return clock.unit ? fmt::format("{} in {}", name, trace::symbol(*clock.unit)) : name;
}

std::string summary(const run::Plan& plan, const run::TraceResult& trace,
                    std::chrono::nanoseconds elapsed) {
  std::vector<std::string> counts;
  const auto tally = [&](Verdict verdict, const char* one, const char* several) {
    const auto n = std::ranges::count(trace.properties, verdict, &run::PropertyResult::verdict);
    if (n > 0) counts.push_back(fmt::format("{} {}", n, n == 1 ? one : several));
  };
  tally(Verdict::Violated, "violated", "violated");
  tally(Verdict::Inconclusive, "inconclusive", "inconclusive");
  tally(Verdict::Unknown, "unknown", "unknown");
  tally(Verdict::Holds, "holds", "hold");

  const double seconds = std::chrono::duration<double>(elapsed).count();
  std::string text = fmt::format("{} · ", fmt::join(counts, ", "));
  if (trace.error) return text + "partial: stopped after " + counted(trace.rows, "row");
  text += counted(trace.rows, "row") + " in ";
  text += seconds < 1 ? fmt::format("{:.0f} ms", seconds * 1000) : fmt::format("{:.1f} s", seconds);
  return plan.schema.clock.needed && trace.rows > 0 ? text + " · " + clock_text(trace.clock) : text;
}

}  // namespace

std::string as_text(const run::Plan& plan, const run::TraceResult& result,
                    std::chrono::nanoseconds elapsed, TextStyle style) {
  const auto is_unknown = [](const auto& property) { return property.verdict == Verdict::Unknown; };
  // The error says all there is to say.
  if (std::ranges::all_of(result.properties, is_unknown)) return "";
  std::string text = style.heading ? painted(name_of(result), kBold, style) + "\n" : "";
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    text += property_text(plan, result, i, style);
  }
  return text + "\n" + summary(plan, result, elapsed) + "\n";
}

}  // namespace vigil::report
