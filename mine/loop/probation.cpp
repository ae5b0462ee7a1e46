#include "vigil/mine_loop/probation.h"

#include <algorithm>

namespace vigil::mine {
namespace {

bool is_row_rule(const Rule& rule) {
  return rule.form == Form::SameRow || rule.form == Form::NextRow;
}

bool has_a_number(const Rule& rule) {
  const auto in = [](const Conditions& conditions) {
    return std::ranges::any_of(
        conditions, [](const Condition& it) { return it.value.kind == Literal::Kind::Number; });
  };
  return rule.bound || in(rule.when) || in(rule.with) || in(rule.then);
}

std::string cousins_of(const Rule& rule) {
  std::string text(1, static_cast<char>(rule.form));
  for (const Conditions* conditions : {&rule.when, &rule.with, &rule.then}) {
    std::set<std::string> fields;
    for (const Condition& condition : *conditions) fields.insert(condition.field);
    for (const std::string& field : fields) text += field + '\0';
    text += '\0';
  }
  return text;
}

}  // namespace

void Probation::review(const std::vector<Rule>& candidates, std::span<const Entry> refuted,
                       std::span<const Entry> mined, bool is_noisy) {
  has_had_candidates_ = has_had_candidates_ || !candidates.empty();
  is_noisy_ = is_noisy;
  for (const Entry& entry : refuted) refuted_cousins_.insert(cousins_of(entry.rule));
  std::set<std::string> texts;
  std::set<std::string> outlines;
  for (const Rule& rule : candidates) {
    texts.insert(canonical(rule));
    outlines.insert(outline(rule));
  }
  for (const Entry& entry : mined) {
    if (entry.standing == Standing::Untriggered) continue;
    if (texts.erase(canonical(entry.rule)) > 0) ++by_text_[canonical(entry.rule)];
    if (outlines.erase(outline(entry.rule)) > 0) ++by_outline_[outline(entry.rule)];
  }
}

int Probation::rounds_survived(const Rule& rule) const {
  const bool may_move = is_noisy_ && is_row_rule(rule);
  const std::map<std::string, int>& counts = may_move ? by_outline_ : by_text_;
  const auto found = counts.find(may_move ? outline(rule) : canonical(rule));
  return found == counts.end() ? 0 : found->second;
}

bool Probation::passes(const Rule& rule) const {
  if (!has_had_candidates_) return is_row_rule(rule);
  const bool is_suspect = has_a_number(rule) && refuted_cousins_.contains(cousins_of(rule));
  return rounds_survived(rule) >= (is_suspect ? 2 : 1);
}

bool Probation::is_halfway(const Rule& rule) const {
  return rounds_survived(rule) > 0 && !passes(rule);
}

}  // namespace vigil::mine
