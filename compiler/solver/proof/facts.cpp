#include "vigil/solver/proof/facts.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "vigil/automata/claims/streams.h"
#include "vigil/automata/construct/folder.h"
#include "vigil/automata/construct/obligation.h"
#include "vigil/logic/traits.h"

namespace vigil::solver::proof {
namespace {

using logic::NodeId;

/// Whether both divide every trace into the same traces.
bool divide_alike(const logic::Keying& a, const logic::Keying& b) {
  const auto until = [](const logic::Keying& per) {
    return per.until ? std::optional(per.until->node) : std::nullopt;
  };
  return std::ranges::equal(a.parts, b.parts, {}, &logic::Condition::node,
                            &logic::Condition::node) &&
         until(a) == until(b) && a.idle == b.idle && a.joins == b.joins;
}

void add_facts(std::vector<Fact>& facts, const std::vector<Fact>& more) {
  facts.insert(facts.end(), more.begin(), more.end());
}

/// If any row is a trigger, the formula holds on some row.
Fact if_ever(automata::Folder& f, NodeId triggered, NodeId somewhere) {
  const NodeId asked = f.both(f.temporal().first_row(), f.temporal().eventually(triggered));
  return {f.implies(asked, f.temporal().eventually(somewhere))};
}

/// A verdict on a share, as a least share of the obligations that are met, or that are not.
struct LeastShare {
  LeastShare(ShareBound bound, bool holds) {
    using Relation = ShareBound::Relation;
    const bool is_strict = bound.relation == Relation::Below || bound.relation == Relation::Above;
    of_met = (bound.relation == Relation::AtLeast || bound.relation == Relation::Above) == holds;
    billionths = of_met ? bound.billionths : ShareBound::kOne - bound.billionths;
    is_exceeded = is_strict == holds;
  }

  [[nodiscard]] bool overlaps(const LeastShare& other) const {
    const std::int64_t sum = billionths + other.billionths;
    return sum > ShareBound::kOne ||
           (sum == ShareBound::kOne && (is_exceeded || other.is_exceeded));
  }

  bool of_met;
  std::int64_t billionths;
  bool is_exceeded;
};

}  // namespace

Facts::Meaning Facts::of_formulas(const logic::Property& property) {
  const automata::Obligation obligation = automata::obligation_of(spec_.graph, property, false);
  automata::Folder f(spec_.graph);
  const Fact triggered{f.negation(obligation.triggered), false};
  const Fact all_met{obligation.met, true};
  const Fact some_failed{obligation.met, false};
  if (!property.probability) return {{all_met}, {some_failed}, triggered, property.per};

  // Of a share by itself, only whether it is 0 or 1 is known; and it is over all keys together.
  Meaning meaning{{}, {triggered}, triggered, property.per, false};
  const ShareBound& bound = *property.probability;
  meaning.share = {obligation.triggered, obligation.met, bound};
  const bool wants_all =
      bound.relation == ShareBound::Relation::AtLeast && bound.billionths == ShareBound::kOne;
  if (wants_all) meaning.holds = {all_met};
  if (bound.admits(1, 1)) meaning.violated = {some_failed};
  if (property.per) return meaning;

  const NodeId success = f.both(obligation.triggered, obligation.met);
  const auto if_triggered = [&](NodeId somewhere) {
    return if_ever(f, obligation.triggered, somewhere);
  };
  if (!bound.admits(0, 1)) meaning.holds.push_back(if_triggered(success));
  if (!bound.admits(1, 1)) meaning.holds.push_back(if_triggered(f.negation(obligation.met)));
  if (bound.admits(0, 1)) meaning.violated.push_back({f.negation(success), false});
  return meaning;
}

Facts::Meaning Facts::of_connective(const logic::Claim& claim) {
  using Kind = logic::Claim::Kind;
  automata::Folder f(spec_.graph);
  // For each part, formulas of the first row that follow if it holds, and if it does not.
  std::vector<std::pair<NodeId, NodeId>> parts;
  bool is_exact = true;
  for (const logic::ClaimId id : claim.parts) {
    const Meaning part = of_claim(id);
    const auto at_first_row = [&](const std::vector<Fact>& facts) {
      NodeId all = f.constant(true);
      for (const Fact fact : facts) {
        const NodeId fails = f.temporal().eventually(f.negation(fact.formula));
        if (!part.per) all = f.both(all, fact.always ? f.negation(fails) : fails);
      }
      return all;
    };
    parts.emplace_back(at_first_row(part.holds), at_first_row(part.violated));
    is_exact = is_exact && part.is_exact && !part.per;
  }
  const auto [a, not_a] = parts.front();
  const auto [b, not_b] = parts.back();
  std::pair<NodeId, NodeId> whole{not_a, a};
  if (claim.kind == Kind::And) whole = {f.both(a, b), f.either(not_a, not_b)};
  if (claim.kind == Kind::Or) whole = {f.either(a, b), f.both(not_a, not_b)};
  if (claim.kind == Kind::Implies) whole = {f.either(not_a, b), f.both(a, not_b)};
  if (claim.kind == Kind::Equiv) {
    whole = {f.either(f.both(a, b), f.both(not_a, not_b)),
             f.either(f.both(a, not_b), f.both(not_a, b))};
  }
  const NodeId first = f.temporal().first_row();
  return {.holds = {{f.implies(first, whole.first)}},
          .violated = {{f.implies(first, whole.second)}},
          .is_exact = is_exact};
}

Facts::Meaning Facts::of_claim(logic::ClaimId claim) {
  if (spec_[claim].kind >= logic::Claim::Kind::Not) return of_connective(spec_[claim]);
  const std::optional<automata::Stream> stream = automata::stream_of(spec_, claim);
  if (!stream) return {.is_exact = false};
  automata::Folder f(spec_.graph);
  NodeId met = stream->obligation.met;
  if (const auto confirmation = stream->obligation.confirmation) {
    // The row that opens a stretch, or lies in it, does not close it.
    met = f.implies(f.temporal().eventually(*confirmation, {.strict = true}), met);
  }
  return {{{met, true}},
          {{met, false}},
          Fact{f.negation(stream->obligation.triggered), false},
          stream->per};
}

const Facts::Meaning& Facts::meaning_of(std::size_t property) {
  std::optional<Meaning>& meaning = meanings_.at(property);
  const logic::Property& stated = spec_.properties[property];
  if (meaning) return *meaning;
  meaning = stated.claim ? of_claim(*stated.claim) : of_formulas(stated);
  if (stated.claim && !meaning->triggered) {
    if (auto machines = machines_of(spec_, *stated.claim, budget_))
      meaning = Meaning{.machines = std::move(machines)};
  }
  return *meaning;
}

bool Facts::reads_one_row(NodeId formula) const {
  return !spec_.graph.is_temporal(formula) && !logic::traits_of(spec_)[index(formula)].has_state;
}

View Facts::view_of_key(const Question& question, const logic::Keying& per,
                        std::vector<Fact> facts) {
  for (const std::size_t property : question.hold) {
    const Meaning& meaning = meaning_of(property);
    for (const Fact fact : meaning.holds) {
      const bool applies = meaning.per ? divide_alike(*meaning.per, per)
                                       : fact.always && reads_one_row(fact.formula);
      if (applies) facts.push_back(fact);
    }
  }
  return {.facts = std::move(facts), .is_keyed = true, .is_exact = false};
}

void Facts::add_overlaps(const Question& question, std::vector<View>& views) {
  std::vector<std::pair<const Meaning*, bool>> verdicts;
  for (const bool holds : {false, true}) {
    for (const std::size_t i : holds ? question.hold : question.violated) {
      if (meaning_of(i).share) verdicts.emplace_back(&meaning_of(i), holds);
    }
  }
  automata::Folder f(spec_.graph);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const auto [a, a_holds] = verdicts[i];
    for (const auto& [b, b_holds] : std::span(verdicts).subspan(i + 1)) {
      const LeastShare least_a(a->share->bound, a_holds);
      const LeastShare least_b(b->share->bound, b_holds);
      const NodeId triggered = a->share->triggered;
      const bool alike = a->per && b->per ? divide_alike(*a->per, *b->per) : !a->per && !b->per;
      if (!alike || triggered != b->share->triggered || !least_a.overlaps(least_b)) continue;
      const auto counted = [&](const Meaning* meaning, const LeastShare& least) {
        return least.of_met ? meaning->share->met : f.negation(meaning->share->met);
      };
      const NodeId common = f.both(triggered, f.both(counted(a, least_a), counted(b, least_b)));
      // The violated come first, and show that there is a trigger.
      if (!a->per) {
        views[0].facts.push_back(if_ever(f, triggered, common));
      } else if (!a_holds) {
        views.push_back(view_of_key(question, *a->per, {{f.negation(common), false}}));
      }
    }
  }
}

std::vector<View> Facts::views_of(const Question& question) {
  std::vector<View> views(1);
  const auto add = [&](const Meaning& meaning, const std::vector<Fact>& facts, bool of_some_key) {
    views[0].is_exact = views[0].is_exact && meaning.is_exact && !meaning.per;
    if (!meaning.per) add_facts(views[0].facts, facts);
    if (meaning.per && of_some_key) views.push_back(view_of_key(question, *meaning.per, facts));
  };
  const auto add_verdict = [&](std::size_t property, bool holds) {
    const Meaning& meaning = meaning_of(property);
    if (meaning.machines) views[0].factors.push_back({&meaning.machines->holds, holds});
    add(meaning, holds ? meaning.holds : meaning.violated, !holds);
  };
  for (const std::size_t i : question.violated) add_verdict(i, false);
  for (const std::size_t i : question.hold) add_verdict(i, true);
  for (const std::size_t i : question.triggered) {
    const Meaning& meaning = meaning_of(i);
    if (meaning.machines) {
      views[0].factors.push_back({&meaning.machines->triggered, true});
    } else if (meaning.triggered) {
      add(meaning, {*meaning.triggered}, true);
    } else {
      views[0].is_exact = false;
    }
  }
  add_overlaps(question, views);
  if (spec_.where) views[0].is_exact = false;
  return views;
}

}  // namespace vigil::solver::proof
