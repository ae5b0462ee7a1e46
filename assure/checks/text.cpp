#include <fmt/core.h>

#include <algorithm>

#include "vigil/checks/phrases.h"
#include "vigil/checks/survey.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::checks {
namespace {

constexpr std::size_t kMostExplained = 10;

std::string paths_block(const PathsCheck& check, const features::Catalog& catalog,
                        const Style& style, const std::string& command) {
  const bool has_caveat = check.outcome == Outcome::Passes &&
                          (!check.unimplemented.empty() || !check.search->cut_by.empty() ||
                           !check.search->warnings.empty());
  return block_of(has_caveat ? warning_mark(style) : mark_of(check.outcome, style), "paths",
                  words_of(check, catalog, command));
}

std::string requirements_block(const RequirementsCheck& check, const Style& style) {
  return block_of(mark_of(check.outcome, style), "requirements", words_of(check));
}

std::string interaction_block(const Interaction& interaction, const features::Catalog& catalog,
                              const Style& style) {
  Configuration failing;
  std::string lines;
  for (const Part& part : interaction.parts) {
    Configuration needed = part.configuration;
    std::erase(needed, part.feature);
    if (part.outcome == Outcome::Fails) failing.push_back(part.feature);
    lines += fmt::format("{} {}{}\n", mark_of(part.outcome, style), listed(catalog, {part.feature}),
                         needed.empty() ? "" : ", with " + listed(catalog, needed));
  }
  if (interaction.is_one()) {
    const std::string names = listed(catalog, interaction.core);
    return block_of(warning_mark(style), "interaction",
                    {names + " each pass alone, and fail together", lines});
  }
  const std::string summary =
      failing.empty() ? "it is not known whether each feature passes"
                      : fmt::format("{} {} without the others too", listed(catalog, failing),
                                    failing.size() == 1 ? "fails" : "fail");
  return block_of(warning_mark(style), "alone", {summary, lines});
}

std::string verdict_of(const Assessment& assessment) {
  if (!assessment.objections.empty()) return "not assured: not permitted";
  const std::vector outcomes{assessment.requirements.outcome, assessment.context.outcome,
                             assessment.paths.outcome};
  std::vector<std::string> faults;
  const auto add = [&](Outcome outcome, const char* of_one, const char* of_several) {
    const auto count = std::ranges::count(outcomes, outcome);
    if (count > 0) faults.push_back(fmt::format("{} {}", count, count == 1 ? of_one : of_several));
  };
  add(Outcome::Error, "check could not be made", "checks could not be made");
  add(Outcome::Fails, "check fails", "checks fail");
  add(Outcome::NotShown, "check is undecided", "checks are undecided");
  add(Outcome::Skipped, "check was not made", "checks were not made");
  if (!faults.empty()) return "not assured: " + joined(faults, ", ");
  return assessment.paths.search->cut_by.empty() ? "assured" : "assured within the bounds";
}

/// To end a tally with. It is empty if no search was made.
std::string bounds_words(const PathsCheck& check) {
  if (!check.search) return "";
  const explore::Bounds& bounds = check.search->bounds;
  return fmt::format(
      " · bounds: {}, {}{}, {} s", report::counted(bounds.steps, "step"),
      bounds.preemptions ? report::counted(*bounds.preemptions, "preemption") + ", " : "",
      report::counted(bounds.paths, "path"), std::chrono::duration<double>(bounds.time).count());
}

std::string demands_words(const Demands& demands) {
  std::vector<std::string> parts;
  parts.reserve(demands.uses.size() + demands.conditions.size());
  for (const features::Use& use : demands.uses) {
    parts.push_back(fmt::format("{} >= {}", use.resource, to_string(use.amount)));
  }
  parts.insert(parts.end(), demands.conditions.begin(), demands.conditions.end());
  return trace::printable(joined(parts, ", "));
}

/// What the marks of a row leave unsaid.
std::vector<std::string> notes_of(const Assessment& one, const features::Catalog& catalog) {
  std::vector<std::string> notes;
  if (one.context.outcome == Outcome::Skipped) {
    const std::string demands = demands_words(demands_of(catalog, one.configuration));
    if (!demands.empty()) notes.push_back("needs " + demands);
  }
  for (const features::Misfit& misfit : one.context.misfits) {
    notes.push_back(trace::printable(describe(misfit, catalog)));
  }
  const auto is_open = [](Outcome it) { return it == Outcome::NotShown || it == Outcome::Error; };
  if (is_open(one.requirements.outcome)) notes.push_back(words_of(one.requirements).summary);
  const PathsCheck& paths = one.paths;
  if (is_open(paths.outcome)) notes.push_back(words_of(paths, catalog).summary);
  if (paths.outcome == Outcome::Passes) {
    if (!paths.search->cut_by.empty()) notes.push_back(words_of(paths, catalog).summary);
    for (const std::string& line : paths.search->warnings) notes.push_back("warning: " + line);
    if (!paths.unimplemented.empty()) {
      notes.push_back("warning: no implementation of " + listed(catalog, paths.unimplemented));
    }
  }
  return notes;
}

std::string table_of(const Survey& survey, const features::Catalog& catalog, const Style& style) {
  const configure::Menu menu = configure::menu_of(catalog);
  const std::string heading = "rank  requirements  context  paths        ";
  std::string text = faint(heading + "features", style) + "\n";
  for (const Survey::Row& row : survey.rows) {
    const Assessment& one = row.assessment;
    const bool is_counted = one.paths.search && one.paths.outcome != Outcome::Fails;
    text += fmt::format("{:>4}  {}{:13}{}{:8}{} {:<9}  {}\n", rank_of(menu, one.configuration),
                        mark_of(one.requirements.outcome, style), "",
                        mark_of(one.context.outcome, style), "", mark_of(one.paths.outcome, style),
                        is_counted ? report::grouped(one.paths.search->paths) : "",
                        title_of(catalog, one.configuration));
    for (const std::string& note : notes_of(one, catalog)) {
      text += fmt::format("{:{}}{}\n", "", heading.size() + 2, faint(note, style));
    }
  }
  return text;
}

std::string explanation_of(const Survey::Row& row, const features::Catalog& catalog,
                           const Style& style) {
  const Assessment& one = row.assessment;
  std::string text;
  if (one.requirements.outcome == Outcome::Fails) {
    text += requirements_block(one.requirements, style);
  } else {
    text += paths_block(one.paths, catalog, style, style.command_for(one.configuration));
  }
  return row.interaction ? text + interaction_block(*row.interaction, catalog, style) : text;
}

std::string tally_of(const Survey& survey) {
  std::vector<std::string> parts;
  const auto add = [&](Outcome outcome, const char* of_one, const char* of_several) {
    const auto count = static_cast<std::int64_t>(survey.count(outcome));
    if (count > 0) parts.push_back(report::grouped(count) + (count == 1 ? of_one : of_several));
  };
  add(Outcome::Error, " could not be checked", " could not be checked");
  add(Outcome::Fails, " fails", " fail");
  add(Outcome::NotShown, " undecided", " undecided");
  const char* passing = survey.has_context ? " assured" : " assured where the context fits";
  add(Outcome::Passes, passing, passing);
  std::string bounds;
  for (const Survey::Row& row : survey.rows) {
    if (bounds.empty()) bounds = bounds_words(row.assessment.paths);
  }
  return fmt::format("{} · {} in {}{}\n",
                     parts.empty() ? "nothing is assured" : joined(parts, ", "),
                     report::counted(std::ssize(survey.rows), "permitted configuration"),
                     time_words(survey.elapsed), bounds);
}

}  // namespace

std::string as_text(const Assessment& assessment, const features::Catalog& catalog,
                    const Style& style, const Interaction* interaction) {
  std::string text = title_of(catalog, assessment.configuration) + "\n";
  if (assessment.objections.empty()) {
    text += requirements_block(assessment.requirements, style);
    text += block_of(mark_of(assessment.context.outcome, style), "context",
                     words_of(assessment.context, catalog));
    text +=
        paths_block(assessment.paths, catalog, style, style.command_for(assessment.configuration));
  } else {
    text += block_of(mark_of(Outcome::Fails, style), "features",
                     words_of(assessment.objections, catalog));
  }
  if (interaction != nullptr) text += interaction_block(*interaction, catalog, style);
  return fmt::format("{}\n{} · {} in {}{}\n", text, verdict_of(assessment),
                     report::counted(std::ssize(assessment.configuration), "feature"),
                     time_words(assessment.elapsed), bounds_words(assessment.paths));
}

std::string as_text(const Survey& survey, const features::Catalog& catalog, const Style& style) {
  std::string text = survey.rows.empty() ? "" : table_of(survey, catalog, style) + "\n";
  std::size_t smallest = 0;
  for (const Survey::Row& row : survey.rows) {
    if (!row.is_smallest_failure) continue;
    text += "A smallest set that fails: " + title_of(catalog, row.assessment.configuration) + "\n";
    if (++smallest <= kMostExplained) text += explanation_of(row, catalog, style) + "\n";
  }
  if (smallest > kMostExplained) text += '\n';
  if (!survey.unusable.empty()) {
    text += fmt::format("{} no permitted configuration has {}\n\n", mark_of(Outcome::Fails, style),
                        listed(catalog, survey.unusable));
  }
  return text + tally_of(survey);
}

std::string replay_as_text(const Configuration& configuration, const PathsCheck& replayed,
                           const features::Catalog& catalog, const Style& style) {
  return title_of(catalog, configuration) + "\n" +
         block_of(mark_of(replayed.outcome, style), "replay",
                  words_of(replayed, catalog, style.command_for(configuration)));
}

}  // namespace vigil::checks
