// A proposal as JSON, with each rule on a line.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

#include "vigil/mine_miner/proposal.h"
#include "vigil/mine_rule/names.h"
#include "vigil/report/quoting.h"

namespace vigil::mine {
namespace {

using report::json_string;
using Members = std::vector<std::pair<std::string, std::string>>;

constexpr int kProposalVersion = 1;

std::string object_json(const Members& members, std::string_view gap = "") {
  std::string text;
  for (const auto& [name, value] : members) {
    text += fmt::format("{}{}{}:{}", text.empty() ? "" : ",", gap, json_string(name), value);
  }
  return "{" + text + "}";
}

template <class Item, class Write>
std::string array_json(const std::vector<Item>& items, Write write, std::string_view gap = "") {
  std::string text;
  for (const Item& item : items) text.append(text.empty() ? "" : ",").append(gap) += write(item);
  return "[" + text + "]";
}

std::string names_json(const std::vector<std::string>& names) {
  return array_json(names, json_string);
}

std::string real_json(double value) {
  return std::isfinite(value) ? fmt::format("{:.9g}", value + 0.0) : "null";
}

std::string condition_json(const Condition& condition) {
  const Literal& value = condition.value;
  return object_json(
      {{"field", json_string(condition.field)},
       {"test", json_string(sign_of(condition.test))},
       {"value", value.kind == Literal::Kind::Text ? json_string(value.text) : value.text}});
}

std::string bound_json(const std::optional<Bound>& bound) {
  if (!bound) return "null";
  return object_json({{"value", fmt::format("{}", bound->amount())},
                      {"unit", bound->in_seconds ? R"("s")" : "null"}});
}

std::string breach_json(const Breach& breach) {
  return object_json({{"path", json_string(breach.path)},
                      {"row", std::to_string(breach.row)},
                      {"line", std::to_string(breach.line)},
                      {"values", object_json(breach.values)},
                      {"why", json_string(breach.why)}});
}

std::string field_json(const Proposal::Field& field) {
  return object_json({{"name", json_string(field.name)},
                      {"role", json_string(to_string(field.role))},
                      {"reason", json_string(field.reason)}});
}

std::string entries_json(const std::vector<Entry>& entries) {
  return array_json(entries, [](const Entry& entry) { return as_json(entry); }, "\n  ");
}

std::string round_json(const Round& round) {
  Members members = {{"round", std::to_string(round.number)},
                     {"traces", std::to_string(round.traces)},
                     {"joined", std::to_string(round.joined)},
                     {"candidates", std::to_string(round.candidates)},
                     {"confirmed", std::to_string(round.confirmed)},
                     {"untriggered", std::to_string(round.untriggered)},
                     {"added", std::to_string(round.added)},
                     {"dropped", std::to_string(round.dropped)}};
  for (const auto& [name, count] : round.counts) members.emplace_back(name, std::to_string(count));
  members.emplace_back("refuted", entries_json(round.refuted));
  members.emplace_back("rules", entries_json(round.rules));
  return object_json(members);
}

}  // namespace

std::string as_json(const Entry& entry) {
  constexpr std::array<std::string_view, 3> kStandings = {"unvalidated", "untriggered",
                                                          "confirmed"};
  constexpr std::array<std::string_view, 4> kExcuses = {"null", R"("end")", R"("start")",
                                                        R"("first-row")"};
  const Rule& rule = entry.rule;
  const Measures& measures = rule.measures;
  return object_json(
      {{"name", json_string(entry.name)},
       {"kind", json_string(name_of(rule.form))},
       {"sentence", json_string(entry.sentence)},
       {"key", names_json(rule.key)},
       {"when", array_json(rule.when, condition_json)},
       {"with", array_json(rule.with, condition_json)},
       {"then", array_json(rule.then, condition_json)},
       {"bound", bound_json(rule.bound)},
       {"lower_bound", bound_json(rule.least)},
       {"excuse", std::string(kExcuses.at(static_cast<std::size_t>(rule.excuse)))},
       {"tightest_bound", bound_json(rule.seen ? rule.seen : rule.bound)},
       {"triggers", std::to_string(measures.triggers)},
       {"support", std::to_string(measures.support)},
       {"confidence", fmt::format("{}", measures.confidence())},
       {"lift", real_json(measures.lift)},
       {"leverage", real_json(measures.leverage)},
       {"log10_p", real_json(measures.log_p / std::numbers::ln10)},
       {"standing", json_string(kStandings.at(static_cast<std::size_t>(entry.standing)))},
       {"confirmations", std::to_string(entry.confirmations)},
       {"broken_by", array_json(entry.breaches, breach_json)},
       {"canonical", json_string(canonical(rule))}});
}

std::string as_json(const Proposal& proposal, const Members& members) {
  Members all = {{"version", std::to_string(kProposalVersion)},
                 {"traces", names_json(proposal.traces)},
                 {"rows", std::to_string(proposal.rows)},
                 {"fields", array_json(proposal.fields, field_json, "\n  ")},
                 {"keys", array_json(proposal.keys, names_json)},
                 {"rules", entries_json(proposal.entries)},
                 {"more", std::to_string(proposal.more)},
                 {"rounds", array_json(proposal.rounds, round_json, "\n ")},
                 {"spec", proposal.entries.empty() ? "null" : json_string(as_spec(proposal))}};
  all.insert(all.end(), members.begin(), members.end());
  return object_json(all, "\n ") + "\n";
}

}  // namespace vigil::mine
