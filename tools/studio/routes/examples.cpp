#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <set>

#include "vigil/example/example.h"
#include "vigil/example/parts.h"
#include "vigil/report/wording.h"
#include "vigil/studio/routes/routes.h"
#include "vigil/studio/routes/wire.h"
#include "vigil/studio/spec/compile.h"
#include "vigil/trace/printable.h"

namespace vigil::studio {
namespace {

constexpr std::chrono::seconds kExampleTime{4};
constexpr std::int64_t kMostSkipped = 15;

/// The columns that only other properties read.
std::set<std::string> foreign_columns(const logic::Spec& spec, const logic::Property& property) {
  std::set<std::string> names;
  for (const logic::Field& field : spec.fields) names.insert(field.request.name);
  for (const logic::FieldId id : example::fields_in(spec, property)) {
    const std::string& name = spec.fields[index(id)].request.name;
    std::erase_if(names, [&](const std::string& other) {
      return name == other || name.starts_with(other + ".") || other.starts_with(name + ".");
    });
  }
  return names;
}

Json json_of_example(const example::Example& found, const std::set<std::string>& hidden) {
  const solver::Specimen& specimen = found.specimen;
  Json json = {{"lines", specimen.json_lines}, {"opens", specimen.flags.empty()},
               {"times", Json::array()},       {"fields", Json::array()},
               {"lanes", Json::array()},       {"explanation", Json::array()}};
  json["clock"] = specimen.clock.empty() ? "row" : specimen.clock;
  json["unit"] = specimen.time_unit;
  for (const solver::Specimen::Row& row : specimen.rows) json["times"].push_back(row.time);
  for (std::size_t column = 0; column < specimen.columns.size(); ++column) {
    if (hidden.contains(specimen.columns[column])) continue;
    Json cells = Json::array();
    for (const solver::Specimen::Row& row : specimen.rows) {
      cells.push_back(row.cells[column].empty() ? Json() : Json(row.cells[column]));
    }
    json["fields"].push_back({{"name", specimen.columns[column]}, {"cells", cells}});
  }
  for (const example::Lane& lane : found.lanes) {
    constexpr std::array kKinds{"condition", "scope", "violation"};
    json["lanes"].push_back({{"kind", kKinds.at(static_cast<std::size_t>(lane.kind))},
                             {"label", lane.label},
                             {"on", lane.on}});
  }
  for (const example::Failure& failure : found.failures) json["explanation"] = failure.explanation;
  return json;
}

std::string why_none(const example::Answer& answer, const example::Shortfall& shortfall) {
  using Kind = example::Shortfall::Kind;
  const std::string none = answer.examples.empty() ? "no trace" : "no other kind of trace";
  const std::string deed = answer.violating ? "violates it" : "satisfies it";
  const std::string bounded =
      fmt::format("{} of up to {} {}", none,
                  report::counted(static_cast<std::int64_t>(shortfall.rows), "row"), deed);
  if (shortfall.kind == Kind::Proved)
    return fmt::format("Proved: {} of any length {}.", none, deed);
  if (shortfall.kind == Kind::Bounded)
    return fmt::format("None found: {}. A longer one may.", bounded);
  const std::string cause =
      shortfall.kind == Kind::Timeout ? fmt::format("Timed out after {} s", kExampleTime.count())
      : shortfall.refused == 0        ? "Undecided: Z3 gave up"
                                      : "Undecided: the monitor confirmed no trace that Z3 offered";
  return shortfall.rows == 0 ? cause + "." : fmt::format("{}; {}.", cause, bounded);
}

/// Those of the command name its flags, and say what the page shows by other means.
std::vector<std::string> notes_for_page(const example::Answer& answer) {
  std::vector<std::string> notes;
  const auto list = [&](std::string_view lead, const std::vector<std::string>& items) {
    if (!items.empty()) notes.push_back(fmt::format("{} {}.", lead, fmt::join(items, "; ")));
  };
  if (answer.shortfall) {
    notes.push_back(why_none(answer, *answer.shortfall));
    list("This assumes that", answer.assumptions);
  } else {
    list("It lacks", answer.examples.back().lacks);
  }
  list(answer.shortfall ? "Unknown to the solver:"
                        : "Unknown to the solver, but run by the monitor:",
       answer.unknowns);
  return notes;
}

Json json_of_answer(const example::Answer& answer, const std::set<std::string>& hidden) {
  Json json = {{"outcome", "found"}, {"example", nullptr}, {"notes", notes_for_page(answer)}};
  if (answer.shortfall) {
    constexpr std::array kOutcomes{"proved", "bounded", "timeout", "undecided"};
    json["outcome"] = kOutcomes.at(static_cast<std::size_t>(answer.shortfall->kind));
  } else {
    json["example"] = json_of_example(answer.examples.back(), hidden);
  }
  return json;
}

}  // namespace

Reply answer_example(Desk& desk, const Request& request) {
  const Form form(request);
  const std::string name = form.text("property");
  const std::int64_t skip = form.has("skip") ? form.count("skip") : 0;
  if (skip > kMostSkipped) {
    throw Failure(Failure::Code::Request, "'skip' is at most " + std::to_string(kMostSkipped));
  }
  example::Request asked{.violating = form.truth("violating"),
                         .count = static_cast<std::size_t>(skip) + 1,
                         .budget = solver::Budget::of(kExampleTime)};
  asked.budget.cancelled = [&] { return request.is_abandoned.load(); };

  const check::Result result = check_without_code(desk.source_in(form), desk.options.checking);
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity != Diagnostic::Severity::Error) continue;
    throw Failure(Failure::Code::Failed, diagnostic.message);
  }
  if (!result.spec) throw Failure(Failure::Code::Failed, "the text has errors");
  const logic::Spec& spec = *result.spec;
  const auto property = std::ranges::find(spec.properties, name, &logic::Property::name);
  if (property == spec.properties.end()) {
    throw Failure(Failure::Code::Missing, "there is no property " + trace::excerpt(name));
  }
  asked.property = static_cast<std::size_t>(property - spec.properties.begin());
  try {
    Json reply =
        json_of_answer(example::find_examples(spec, asked), foreign_columns(spec, *property));
    if (desk.options.end == End::Open) reply["notes"].push_back("The trace is taken as complete.");
    return {.body = dumped(reply)};
  } catch (const solver::Error& error) {
    return {.body = dumped({{"outcome", "unavailable"},
                            {"example", nullptr},
                            {"notes", Json::array({error.what()})}})};
  }
}

}  // namespace vigil::studio
