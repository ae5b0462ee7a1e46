#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "vigil/against/review.h"
#include "vigil/report/json.h"
#include "vigil/report/text_parts.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::against {
namespace {

using Json = nlohmann::ordered_json;
using Stance = Standing::Kind;

std::string as_comment(const std::string& text) {
  std::string comment;
  for (const std::string& line : lines_in(text))
    comment += line.empty() ? "#\n" : "# " + line + "\n";
  return comment;
}

std::string on_one_line(const mine::Entry& entry) {
  const std::string body = candidate_of(entry).body;
  return trace::printable(entry.name + body.substr(0, body.find('\n')) + " " + entry.sentence);
}

const Standing& standing_for(const Review& review, std::size_t candidate) {
  return *std::ranges::find(review.comparison.standings, candidate, &Standing::candidate);
}

std::int64_t count_of(const Review& review, std::initializer_list<Stance> kinds) {
  return std::ranges::count_if(review.comparison.standings, [&](const Standing& standing) {
    return std::ranges::count(kinds, standing.kind) > 0;
  });
}

std::string summary_of(const Review& review) {
  const Comparison& comparison = review.comparison;
  std::string text = fmt::format(
      "Against {}: {} of {} contradicted; of the mined rules, {} covered, {} lacking",
      trace::printable(comparison.graft.joint.source.name), comparison.contradictions.size(),
      report::counted(static_cast<std::int64_t>(comparison.graft.requirements), "requirement"),
      count_of(review, {Stance::Same, Stance::Implied}),
      count_of(review, {Stance::Tighter, Stance::Lacking}));
  if (const std::int64_t open = count_of(review, {Stance::Undecided}); open > 0) {
    text += fmt::format(", {} undecided", open);
  }
  return text + ".\n";
}

std::string text_of_contradiction(const Review& review, const Contradiction& contradiction) {
  const std::size_t i = contradiction.requirement;
  const run::Plan& plan = review.trial.plan;
  const run::TraceResult& first = *review.trial.violator_of(i);
  std::string text = report::heading_of(plan.properties[i].name, first.properties[i], {}) +
                     report::verdict_words(plan, first, i);
  if (const std::size_t traces = review.trial.results.size(); traces > 1) {
    const auto others = std::ranges::count_if(review.trial.results, [&](const auto& result) {
      return &result != &first && result.properties[i].verdict == Verdict::Violated;
    });
    text += " in " + report::trace_name(first.path);
    if (others > 0) text += ", and in " + report::counted(others, "other trace");
  }
  text += "\n";
  for (const std::string& line : lines_in(report::details_of(plan, first, i, {}, "    "))) {
    // These flags are `check`'s, and the heading has the count.
    if (!line.ends_with("(see --show and --all)")) text += line + "\n";
  }
  if (!contradiction.substitute) return text + "    No mined rule stands in its place.\n";
  const Standing& standing = standing_for(review, *contradiction.substitute);
  text += "    In its place: " + on_one_line(review.entries[standing.candidate]) + "\n";
  if (standing.is_offered()) return text;
  return text + "    That is " + words_for(review.comparison, standing) + ".\n";
}

std::string text_of_standings(const Review& review, const std::string& title,
                              std::initializer_list<Stance> kinds) {
  std::string text;
  for (const Standing& standing : review.comparison.standings) {
    if (std::ranges::count(kinds, standing.kind) == 0) continue;
    text += fmt::format("  {}\n      {}\n", on_one_line(review.entries[standing.candidate]),
                        words_for(review.comparison, standing));
  }
  return text.empty() ? text : "\n" + title + "\n" + text;
}

/// The declarations and the rules.
std::string appendix_of(const Review& review) {
  std::string text =
      review.proposal.declarations.empty() ? "" : "\n" + review.proposal.declarations;
  for (const Standing& standing : review.comparison.standings) {
    if (!standing.is_offered()) continue;
    text += "\n";
    for (const std::string& name : review.comparison.replaced_by(standing.candidate)) {
      text += as_comment("in place of " + trace::printable(name));
    }
    if (standing.kind != Stance::Lacking || !standing.requirements.empty()) {
      text += as_comment(words_for(review.comparison, standing));
    }
    text += mine::as_spec(review.entries[standing.candidate], !review.proposal.rounds.empty());
  }
  return text;
}

Json json_of_standing(const Review& review, const Standing& standing) {
  const mine::Entry& entry = review.entries[standing.candidate];
  Json names = Json::array();
  for (const std::size_t i : standing.requirements) {
    names.push_back(review.comparison.graft.joint.properties[i].name);
  }
  Json json = {{"name", entry.name},
               {"sentence", entry.sentence},
               {"key", entry.rule.key},
               {"standing", name_of(standing.kind)},
               {"requirements", names},
               {"words", words_for(review.comparison, standing)},
               {"replaces", review.comparison.replaced_by(standing.candidate)}};
  if (standing.kind != Stance::Implied) return json;
  json["proved"] = standing.proof.rows == 0;
  json["needs_values"] = standing.proof.needs_values;
  return json;
}

Json json_of_contradiction(const Review& review, const Contradiction& contradiction) {
  const std::size_t i = contradiction.requirement;
  Json traces = Json::array();
  for (const run::TraceResult& result : review.trial.results) {
    if (result.properties[i].verdict != Verdict::Violated) continue;
    Json& trace = traces.emplace_back(Json{{"path", result.path}});
    trace.update(Json::parse(report::json_of_property(review.trial.plan, result, i, {})));
  }
  const auto& substitute = contradiction.substitute;
  return {{"name", review.trial.plan.properties[i].name},
          {"substitute", substitute ? Json(review.entries[*substitute].name) : Json()},
          {"traces", traces}};
}

}  // namespace

std::string as_text(const Review& review) {
  std::string findings = summary_of(review);
  for (const Contradiction& contradiction : review.comparison.contradictions) {
    findings += "\n" + text_of_contradiction(review, contradiction);
  }
  findings += text_of_standings(review, "Covered:", {Stance::Same, Stance::Implied});
  findings += text_of_standings(review, "Left out:", {Stance::Unfit});
  if (review.proposal.needs_sort) findings += "\nThe rows are out of order: check with --sort.\n";
  std::string text = as_comment(findings) + appendix_of(review);
  if (const std::size_t more = review.proposal.more; more > 0) {
    text += fmt::format("\n# Not compared: {}; see --top.\n",
                        report::counted(static_cast<std::int64_t>(more), "further rule"));
  }
  return text;
}

std::string as_json(const Review& review,
                    std::vector<std::pair<std::string, std::string>> members) {
  Json json = {{"spec", review.comparison.graft.joint.source.name},
               {"contradicted", Json::array()},
               {"compared", Json::array()},
               {"appendix", appendix_of(review)},
               {"notes", review.comparison.notes}};
  for (const Contradiction& contradiction : review.comparison.contradictions) {
    json["contradicted"].push_back(json_of_contradiction(review, contradiction));
  }
  for (const Standing& standing : review.comparison.standings) {
    json["compared"].push_back(json_of_standing(review, standing));
  }
  members.emplace_back("against", json.dump(-1, ' ', false, Json::error_handler_t::replace));
  return mine::as_json(review.proposal, members);
}

}  // namespace vigil::against
