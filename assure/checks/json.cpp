#include <fmt/core.h>

#include <array>

#include "vigil/checks/phrases.h"
#include "vigil/checks/survey.h"
#include "vigil/explore/wording.h"
#include "vigil/report/quoting.h"

namespace vigil::checks {
namespace {

using report::json_string;

constexpr int kVersion = 1;

template <class Items, class Write>
std::string array_of(const Items& items, Write write) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const auto& item : items) texts.push_back(write(item));
  return "[" + joined(texts, ",") + "]";
}

std::string names_json(const features::Catalog& catalog, const Configuration& configuration) {
  return array_of(features::names_of(catalog, configuration), json_string);
}

std::string opening(Outcome outcome, const Words& words) {
  return fmt::format(R"("outcome":"{}","summary":{})", name_of(outcome),
                     json_string(words.summary));
}

std::string json_of(const RequirementsCheck& check) {
  constexpr std::array kKinds{"none", "conflict", "untriggered", "undecided"};
  const auto write = [](const RequirementsCheck::Named& one) {
    return fmt::format(R"({{"name":{},"place":{},"text":{}}})", json_string(one.name),
                       json_string(one.place), json_string(one.text));
  };
  const change::Conflicts& found = check.conflicts;
  const std::string conflict =
      found.kind == change::Conflicts::Kind::None
          ? "null"
          : fmt::format(R"({{"kind":"{}","proved":{},"minimal":{},"requirements":{}}})",
                        kKinds.at(static_cast<std::size_t>(found.kind)), found.is_proved,
                        found.is_minimal, array_of(check.at_fault, write));
  return fmt::format(R"({{{},"count":{},"conflict":{}}})", opening(check.outcome, words_of(check)),
                     check.count, conflict);
}

std::string json_of(const ContextCheck& check, const features::Catalog& catalog) {
  return fmt::format(R"({{{},"misfits":{}}})", opening(check.outcome, words_of(check, catalog)),
                     array_of(check.misfits, [&](auto& one) { return to_json(one, catalog); }));
}

std::string json_of(const PathsCheck& check, const features::Catalog& catalog) {
  return fmt::format(R"({{{},"unimplemented":{},"search":{}}})",
                     opening(check.outcome, words_of(check, catalog)),
                     names_json(catalog, check.unimplemented),
                     check.search ? explore::json_of(*check.search) : "null");
}

std::string json_of(const Interaction* interaction, const features::Catalog& catalog) {
  if (interaction == nullptr) return R"("alone":[],"interaction":null)";
  const auto write = [&](const Part& part) {
    return fmt::format(R"({{"feature":{},"features":{},"outcome":"{}"}})",
                       json_string(catalog[part.feature].name),
                       names_json(catalog, part.configuration), name_of(part.outcome));
  };
  return fmt::format(R"("alone":{},"interaction":{})", array_of(interaction->parts, write),
                     interaction->is_one() ? names_json(catalog, interaction->core) : "null");
}

std::string json_of(const Demands& demands) {
  std::vector<std::string> uses;
  uses.reserve(demands.uses.size());
  for (const features::Use& use : demands.uses) {
    uses.push_back(json_string(use.resource) + ":" + to_string(use.amount));
  }
  return fmt::format(R"("uses":{{{}}},"when":{})", joined(uses, ","),
                     array_of(demands.conditions, json_string));
}

std::string members_of(const Assessment& one, Outcome outcome, const Interaction* interaction,
                       const features::Catalog& catalog, const configure::Menu& menu) {
  const auto write = [&](auto& objection) { return json_string(describe(menu, objection)); };
  return fmt::format(R"("features":{},"rank":{},"outcome":"{}","assured":{},"objections":{},{},)"
                     R"("requirements":{},"context":{},"paths":{},{})",
                     names_json(catalog, one.configuration), rank_of(menu, one.configuration),
                     name_of(outcome), one.is_assured(), array_of(one.objections, write),
                     json_of(demands_of(catalog, one.configuration)), json_of(one.requirements),
                     json_of(one.context, catalog), json_of(one.paths, catalog),
                     json_of(interaction, catalog));
}

}  // namespace

std::string as_json(const Assessment& assessment, const features::Catalog& catalog,
                    const Interaction* interaction) {
  return fmt::format(R"({{"version":{},{}}})", kVersion,
                     members_of(assessment, assessment.outcome(), interaction, catalog,
                                configure::menu_of(catalog)));
}

std::string as_json(const Survey& survey, const features::Catalog& catalog) {
  const configure::Menu menu = configure::menu_of(catalog);
  const auto write = [&](const Survey::Row& row) {
    const Interaction* interaction = row.interaction ? &*row.interaction : nullptr;
    return "{" + members_of(row.assessment, row.outcome, interaction, catalog, menu) + "}";
  };
  std::vector<std::string> smallest;
  for (const Survey::Row& row : survey.rows) {
    if (!row.is_smallest_failure) continue;
    smallest.push_back(names_json(catalog, row.assessment.configuration));
  }
  return fmt::format(
      R"({{"version":{},"outcome":"{}","smallest_failing":[{}],"unusable":{},"configurations":{}}})",
      kVersion, name_of(survey.outcome()), joined(smallest, ","),
      names_json(catalog, survey.unusable), array_of(survey.rows, write));
}

std::string replay_as_json(const Configuration& configuration, const PathsCheck& replayed,
                           const features::Catalog& catalog) {
  return fmt::format(R"({{"version":{},"features":{},"replay":{}}})", kVersion,
                     names_json(catalog, configuration), json_of(replayed, catalog));
}

}  // namespace vigil::checks
