#include "vigil/report/stints.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "vigil/report/json.h"
#include "vigil/report/quoting.h"
#include "vigil/report/text_parts.h"
#include "vigil/report/violation_text.h"
#include "vigil/report/wording.h"

namespace vigil::report {
namespace {

constexpr std::size_t kMostFormerStints = 100;
constexpr std::array kExitWords{"", "replaced", "removed", "stopped"};

bool has_failed(const Stint& stint, FailOn fail_on) {
  return stint.counts.verdict == Verdict::Violated || failed_on(stint.counts, fail_on) != nullptr;
}

std::string reach_words(const Stint& stint) {
  const Reach& reach = stint.reach;
  std::string words = reach.rows == 0   ? "no rows"
                      : reach.rows == 1 ? fmt::format("row {}", reach.first)
                                        : fmt::format("rows {} to {}", reach.first, reach.last);
  if (reach.skipped != 0) words += ", " + counted(reach.skipped, "bad row") + " skipped";
  if (stint.exit == Stint::Exit::None) return words;
  return words + ", then " + kExitWords.at(static_cast<std::size_t>(stint.exit));
}

std::string stint_json(const Stint& stint) {
  const Reach& reach = stint.reach;
  const auto number = [&](RowNumber row) { return reach.rows != 0 ? std::to_string(row) : "null"; };
  const std::string exit = kExitWords.at(static_cast<std::size_t>(stint.exit));
  return fmt::format(
      R"({},"rows":{},"rows_before":{},"first_row":{},"last_row":{},"skipped_rows":{},)"
      R"("ended":{},"error":{}}})",
      stint.json.substr(0, stint.json.size() - 1), reach.rows, reach.rows_before,
      number(reach.first), number(reach.last), reach.skipped,
      exit.empty() ? "null" : json_string(exit), stint.error ? json_string(*stint.error) : "null");
}

}  // namespace

Stint stint_of(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
               const Style& style) {
  const run::PropertyResult& result = trace.properties.at(property);
  return {.name = plan.properties[property].name,
          .counts = {.verdict = result.verdict,
                     .violations = result.violations,
                     .triggers = result.triggers},
          .words = verdict_words(plan, trace, property),
          .details = details_of(plan, trace, property, style, "    "),
          .json = json_of_property(plan, trace, property, style)};
}

void Stints::add_former(Stint stint, FailOn fail_on) {
  listed.push_back(std::move(stint));
  if (listed.size() <= kMostFormerStints) return;
  auto dropped = std::find_if(listed.begin(), listed.end() - 1,
                              [&](const Stint& each) { return !has_failed(each, fail_on); });
  if (dropped == listed.end() - 1) dropped = listed.begin();
  ++forgotten.properties;
  forgotten.failed += has_failed(*dropped, fail_on) ? 1 : 0;
  forgotten.violations += dropped->counts.violations;
  listed.erase(dropped);
}

bool Stints::has_failure(FailOn fail_on) const {
  return forgotten.failed != 0 ||
         std::ranges::any_of(listed, [&](const Stint& each) { return has_failed(each, fail_on); });
}

std::string as_text(const run::Plan& plan, const Timed& timed, const Stints& stints,
                    const Style& style) {
  std::string text;
  if (const auto& [properties, failed, violations] = stints.forgotten; properties != 0) {
    text = fmt::format("Not listed: {} of before, of which {} failed, with {}\n",
                       counted(properties, "requirement"), grouped(failed),
                       counted(violations, "violation"));
  }
  Timed all = timed;
  for (const Stint& stint : stints.listed) {
    text += fmt::format("{}{} · {}\n{}", heading_of(stint.name, stint.counts, style), stint.words,
                        reach_words(stint), stint.details);
    std::istringstream error(stint.error.value_or(""));
    for (std::string line; std::getline(error, line);) text += "    " + line + "\n";
    all.result.properties.push_back(stint.counts);
  }
  return text + "\n" + last_line_of(plan, all, style) + "\n";
}

std::string json_line_of(const run::Plan& plan, const Timed& timed, const Stints& stints,
                         const Style& style) {
  // The trace's properties, an empty list, end the report.
  std::string text = as_json_line(plan, {&timed, 1}, Overview(), style);
  text.resize(text.rfind('[') + 1);
  for (const Stint& stint : stints.listed) {
    text += (text.ends_with('[') ? "" : ",") + stint_json(stint);
  }
  const auto& [properties, failed, violations] = stints.forgotten;
  return fmt::format(R"({}],"not_listed":{{"properties":{},"failed":{},"violations":{}}}}}]}})"
                     "\n",
                     text, properties, failed, violations);
}

}  // namespace vigil::report
