#include "vigil/checks/words.h"

#include <fmt/core.h>

#include <array>

#include "vigil/checks/phrases.h"
#include "vigil/explore/wording.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::checks {
namespace {

constexpr const char* kNotChecked = "not checked";

Words words_of_error(std::string_view error) {
  Words words;
  for (bool is_first = true; !error.empty(); is_first = false) {
    const std::string_view line = error.substr(0, error.find('\n'));
    (is_first ? words.summary : words.details) += trace::printable(line) + (is_first ? "" : "\n");
    error.remove_prefix(std::min(error.size(), line.size() + 1));
  }
  return words;
}

/// One stands for itself; several stand under their count.
Words one_or_several(const std::vector<std::string>& lines, std::string_view headline) {
  if (lines.size() == 1) return {trace::printable(lines.front()), ""};
  Words words{fmt::format("{} {}", lines.size(), headline), ""};
  for (const std::string& line : lines) words.details += trace::printable(line) + "\n";
  return words;
}

std::string lack_of_code(const PathsCheck& check, const features::Catalog& catalog) {
  return fmt::format("{} {} requirements and no implementation",
                     listed(catalog, check.unimplemented),
                     check.unimplemented.size() == 1 ? "has" : "have");
}

Words words_of_search(const PathsCheck& check, const std::string& command) {
  if (check.search) {
    return {explore::summary_of(*check.search), explore::details_of(*check.search, "", command)};
  }
  if (check.lacks.empty()) return {"no time was left to search the paths", ""};
  return {
      fmt::format("the code reads {} from the context, and none was given", listed(check.lacks)),
      ""};
}

}  // namespace

Words words_of(const RequirementsCheck& check) {
  if (check.outcome == Outcome::Skipped) return {kNotChecked, ""};
  if (check.outcome == Outcome::Error) return words_of_error(check.error);
  if (check.outcome == Outcome::Passes) {
    if (check.count == 0) return {"there are none", ""};
    if (check.count == 1) return {"the one requirement can hold", ""};
    const std::string all = check.count == 2 ? "both" : fmt::format("all {}", check.count);
    return {all + " can hold together", ""};
  }
  Words words{trace::printable(check.conflicts.reason), ""};
  for (const RequirementsCheck::Named& one : check.at_fault) {
    words.details += trace::printable(fmt::format("{}  {}: {}", one.place, one.name, one.text));
    words.details += '\n';
  }
  return words;
}

Words words_of(const ContextCheck& check, const features::Catalog& catalog) {
  if (check.outcome == Outcome::Skipped) return {kNotChecked, ""};
  if (check.misfits.empty()) return {"every constraint holds", ""};
  std::vector<std::string> lines;
  lines.reserve(check.misfits.size());
  for (const features::Misfit& misfit : check.misfits) lines.push_back(describe(misfit, catalog));
  return one_or_several(lines, "constraints do not hold in the context");
}

Words words_of(const PathsCheck& check, const features::Catalog& catalog,
               const std::string& command) {
  if (check.outcome == Outcome::Skipped) return {kNotChecked, ""};
  if (check.outcome == Outcome::Error) return words_of_error(check.error);
  Words words = words_of_search(check, command);
  if (check.unimplemented.empty()) return words;
  if (check.outcome != Outcome::NotShown) {
    words.details += fmt::format("warning: {}\n", lack_of_code(check, catalog));
    return words;
  }
  return {lack_of_code(check, catalog),
          fmt::format("without that code: {}\n{}", words.summary, words.details)};
}

Words words_of(const std::vector<configure::Objection>& objections,
               const features::Catalog& catalog) {
  if (objections.empty()) return {"each need is met, and no feature excludes another", ""};
  const configure::Menu menu = configure::menu_of(catalog);
  std::vector<std::string> lines;
  lines.reserve(objections.size());
  for (const configure::Objection& one : objections) lines.push_back(describe(menu, one));
  return one_or_several(lines, "needs or exclusions are not met");
}

Words words_of(const Assessment& assessment, const features::Catalog& catalog) {
  const Outcome outcome = assessment.outcome();
  if (outcome == Outcome::Passes) return {"passes all three checks", ""};
  if (!assessment.objections.empty()) return words_of(assessment.objections, catalog);
  if (assessment.requirements.outcome == outcome) return words_of(assessment.requirements);
  if (assessment.context.outcome == outcome) return words_of(assessment.context, catalog);
  return words_of(assessment.paths, catalog);
}

std::string_view name_of(Outcome outcome) {
  constexpr std::array kNames{"passes", "skipped", "not_shown", "fails", "error"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string title_of(const features::Catalog& catalog, const Configuration& configuration) {
  if (configuration.empty()) return "no feature";
  return trace::printable(joined(features::names_of(catalog, configuration), " + "));
}

}  // namespace vigil::checks
