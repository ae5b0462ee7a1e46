#include "vigil/run/journal.h"

#include <algorithm>
#include <utility>

namespace vigil::run {
namespace {

using Kind = Claim::Kind;

}  // namespace

class Journal::Copier {
 public:
  Copier(std::span<const Claim> claims, const History& history)
      : claims_(claims), history_(history) {}

  [[nodiscard]] Derivation whole(const Judgement& source) const {
    Derivation result = head(source);
    for (const Case& one : source.cases.items()) {
      Derivation::Case& copy = result.cases.emplace_back(head(one));
      for (const Judgement& part : one.parts.items()) copy.parts.push_back(whole(part));
    }
    return result;
  }

  [[nodiscard]] Derivation violation(const Judgement& source) const {
    if (!source.is_open) return reasons(source, kMostReasons);
    const Claim& claim = claims_[source.claim];
    Derivation result = head(source);
    const Case& one = source.cases.items().back();
    Derivation::Case& copy = result.cases.emplace_back(head(one));
    copy.truth = claim.is_pattern() ? Truth::True : Truth::False;
    result.tried = {};
    result.tried[copy.truth] = 1;
    const std::span<const Judgement> parts = one.parts.items();
    if (claim.kind == Kind::Implies) copy.parts.push_back(reasons(parts.front(), kMostReasons));
    if (!parts.empty()) copy.parts.push_back(violation(parts.back()));
    return result;
  }

 private:
  /// Only the cases and the parts that gave it its value.
  [[nodiscard]] Derivation reasons(const Judgement& source, std::size_t most) const {
    const Kind kind = claims_[source.claim].kind;
    const std::span<const Case> cases = source.cases.items();
    Derivation result = head(source);
    if (cases.empty()) return result;
    const auto [least, greatest] = std::ranges::minmax_element(cases, {}, &Case::truth);
    const Truth decisive = (kind == Kind::Exists ? greatest : least)->truth;
    if (claims_[source.claim].is_pattern()) most = kMostReasons;
    for (const Case& one : cases) {
      if (one.truth != decisive || result.cases.size() == most) continue;
      Derivation::Case& copy = result.cases.emplace_back(head(one));
      for (const Judgement& part : one.parts.items()) {
        if (!decides(source, part, &part == one.parts.items().data())) continue;
        copy.parts.push_back(reasons(part, source.tried[decisive] > 1 ? 1 : most));
      }
    }
    return result;
  }

  [[nodiscard]] bool decides(const Judgement& whole, const Judgement& part, bool is_left) const {
    const Kind kind = claims_[whole.claim].kind;
    if (kind != Kind::And && kind != Kind::Or && kind != Kind::Implies) return true;
    return (kind == Kind::Implies && is_left ? opposite(part.truth) : part.truth) == whole.truth;
  }

  [[nodiscard]] Derivation head(const Judgement& source) const {
    return {
        source.claim, source.truth, history_.segment(source.from, source.end), {}, source.tried};
  }

  [[nodiscard]] Derivation::Case head(const Case& source) const {
    Derivation::Case result{source.truth};
    for (const Bound& bound : source.bindings.items()) {
      Binding& binding = result.bindings.emplace_back(Binding{bound.note.id});
      if (bound.note.row == kNoRow) {
        binding.values.push_back(bound.item);
        continue;
      }
      binding.position = bound.note.row;
      binding.origin = history_.origin(bound.note.row).value();
      binding.time = bound.note.time;
      for (const Value value : bound.values) binding.values.emplace_back(value);
    }
    std::ranges::sort(result.bindings, {}, &Binding::position);
    return result;
  }

  std::span<const Claim> claims_;
  const History& history_;
};

void Journal::add(const Note& note) {
  if (note.kind == Note::Kind::Enter) return enter(note);
  if (note.kind == Note::Kind::Bind) return bind(note);
  Judgement& judgement = *path_.back();
  close_case(judgement);
  if (note.kind == Note::Kind::Case) {
    Case& next = judgement.cases.push();
    next.bindings.clear();
    next.parts.clear();
    judgement.has_open_case = true;
  } else {
    judgement.truth = note.truth;
    judgement.is_open = false;
    path_.pop_back();
  }
}

void Journal::enter(const Note& note) {
  if (note.is_root) {
    root_.clear();
    path_.clear();
  }
  Judgement& judgement = (note.is_root ? root_ : path_.back()->cases.back().parts).push();
  judgement.claim = note.id;
  judgement.truth = Truth::False;
  judgement.is_open = true;
  judgement.has_open_case = false;
  judgement.from = note.row;
  judgement.end = note.end;
  judgement.tried = {};
  judgement.cases.clear();
  path_.push_back(&judgement);
}

void Journal::bind(const Note& note) {
  Judgement& judgement = *path_.back();
  Bound& bound = judgement.cases.back().bindings.push();
  bound.note = note;
  if (claims_[judgement.claim].events.empty()) {
    bound.note.row = kNoRow;
    bound.item.keep(note.values[0]);
  } else {
    bound.values.assign(note.values, note.values + note.size);
  }
}

void Journal::close_case(Judgement& judgement) const {
  if (!std::exchange(judgement.has_open_case, false)) return;
  Case& last = judgement.cases.back();
  const Claim& claim = claims_[judgement.claim];
  last.truth = last.parts.size() > 0 ? last.parts.back().truth
               : claim.is_pattern()  ? Truth::True
                                     : Truth::Unknown;
  if (claim.kind == Kind::Between && last.bindings.size() == claim.events[0].members.size()) {
    last.truth = last.truth < Truth::TrueSoFar ? Truth::Unknown : Truth::TrueSoFar;
  }
  if (std::cmp_greater(++judgement.tried[last.truth], room_)) judgement.cases.pop();
}

Derivation Journal::violation(const History& history) const {
  return Copier(claims_, history).violation(root_.items().front());
}

Derivation Journal::whole(const History& history) const {
  return Copier(claims_, history).whole(root_.items().front());
}

}  // namespace vigil::run
