#include "vigil/solver/temporal/claims.h"

#include <algorithm>
#include <cstdint>
#include <iterator>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/variables.h"
#include "vigil/solver/temporal/tally.h"

namespace vigil::solver {
namespace {

/// Where a claim is judged.
struct ClaimPlace {
  Segment segment;
  Bindings bindings;
  Term reached;  ///< Whether it is judged here at all. Without notes, this and the next are false.
  Term blames;   ///< Whether what it blames and marks is passed on to the root.
  std::size_t context = 0;

  [[nodiscard]] ClaimPlace only_if(Term condition) const {
    return {segment, bindings, reached && condition, blames && condition, context};
  }
  [[nodiscard]] ClaimPlace blameless() const {
    return {segment, bindings, reached, blames.terms().boolean(false), context};
  }
  void bind(const logic::Event& event, const Match& match) {
    for (std::size_t i = 0; i < match.rows.size(); ++i) {
      bindings[index(event.members[i])] = match.rows[i];
    }
  }
};

class ClaimEncoder {
  using Claim = logic::Claim;

 public:
  ClaimEncoder(SymbolicTrace& trace, Encoder& whole, Matcher& matcher, ClaimNotes* notes)
      : spec_(trace.spec()),
        terms_(trace.terms()),
        rows_(trace.rows()),
        whole_(whole),
        matcher_(matcher),
        notes_(notes) {}

  Term judge_root(logic::ClaimId root) {
    const Term noted = terms_.boolean(notes_ != nullptr);
    return judge(root, {Segment(rows_, terms_.boolean(true)), Bindings(spec_.variables.size()),
                        noted, noted});
  }

 private:
  Term judge(logic::ClaimId id, const ClaimPlace& place) {
    terms_.budget().heed();
    const Claim& claim = spec_[id];
    const auto quietly = [&](std::size_t i) { return judge(claim.parts[i], place.blameless()); };
    switch (claim.kind) {
      case Claim::Kind::Absence: return absence(id, place);
      case Claim::Kind::Occurrence: return blaming(place, occurrence(id, place));
      case Claim::Kind::After:
      case Claim::Kind::Before:
      case Claim::Kind::Given: return scope(id, place);
      case Claim::Kind::Between:
      case Claim::Kind::Since: return stretches(id, place);
      case Claim::Kind::ForAll: return !some_item(claim, place, false);
      case Claim::Kind::Exists: return blaming(place, some_item(claim, place.blameless(), true));
      case Claim::Kind::Not: return blaming(place, !quietly(0));
      case Claim::Kind::And: return judge(claim.parts[0], place) && judge(claim.parts[1], place);
      case Claim::Kind::Or: return blaming(place, quietly(0) || quietly(1));
      case Claim::Kind::Implies: {
        const Term left = quietly(0);
        return implies(left, judge(claim.parts[1], place.only_if(left)));
      }
      case Claim::Kind::Equiv: {
        const Term left = quietly(0);
        return blaming(place, equal(left, quietly(1)));
      }
    }
    throw InternalError("a claim is of no known kind");
  }

  /// Notes a claim that blames its context and no other row.
  Term blaming(const ClaimPlace& place, Term truth) {
    if (place.blames.is_false()) return truth;
    notes_->marked[place.context].push_back(place.blames);
    notes_->blamed[place.context].push_back(place.blames && !truth);
    return truth;
  }

  std::vector<Match> matches(logic::ClaimId id, std::size_t event, const ClaimPlace& place) {
    std::vector<Match> found =
        matcher_.matches(spec_[id].events[event], place.segment, place.bindings);
    if (!place.reached.is_false()) {
      notes_->matched[{id, event}].push_back(place.reached && any_of(found));
    }
    return found;
  }

  Term any_of(const std::vector<Match>& found) {
    std::vector<Term> ways;
    std::ranges::transform(found, std::back_inserter(ways), &Match::holds);
    return terms_.any(ways);
  }

  /// Leaves each match holding only where none before it does.
  void keep_first(std::vector<Match>& found) {
    Term none = terms_.boolean(true);
    for (Match& match : found) {
      const Term holds = std::exchange(match.holds, match.holds && none);
      none = none && !holds;
    }
  }

  Term absence(logic::ClaimId id, const ClaimPlace& place) {
    const std::vector<Match> found = matches(id, 0, place);
    if (!place.blames.is_false()) {
      notes_->marked[place.context].push_back(place.blames);
      for (const Match& match : found) {
        notes_->blamed[match.last].push_back(place.blames && match.holds);
      }
    }
    return !any_of(found);
  }

  Term occurrence(logic::ClaimId id, const ClaimPlace& place) {
    const std::vector<Match> found = matches(id, 0, place);
    const auto least = static_cast<std::size_t>(spec_[id].least);
    if (least > found.size()) return terms_.boolean(false);
    if (least == 1) return any_of(found);
    Tally tally = tally_from(terms_.boolean(true), least);
    for (const Match& match : found) count_if(match.holds, tally);
    return tally.back();
  }

  /// Where the part of a scope is judged for this match.
  ClaimPlace inside(const Claim& claim, const Match& match, const ClaimPlace& place) {
    ClaimPlace inner = place.only_if(match.holds);
    inner.bind(claim.events[0], match);
    inner.context = match.last;
    if (claim.kind == Claim::Kind::Given) return inner;
    const bool is_before = claim.kind == Claim::Kind::Before;
    const std::size_t edge = is_before ? match.first : match.last;
    for (std::size_t row = 0; row < rows_; ++row) {
      const bool is_beyond = is_before ? row < edge : row > edge;
      inner.segment[row] = is_beyond
                               ? inner.segment[row] && whole_.apart_by(claim.within, edge, row)
                               : terms_.boolean(false);
    }
    return inner;
  }

  Term scope(logic::ClaimId id, const ClaimPlace& place) {
    const Claim& claim = spec_[id];
    std::vector<Match> found = matches(id, 0, place);
    if (claim.which == Claim::Which::Last) std::ranges::reverse(found);
    if (claim.which != Claim::Which::Each) keep_first(found);
    const bool blames_match =
        claim.kind == Claim::Kind::Before && claim.which == Claim::Which::Each;

    std::vector<Term> instances;
    for (const Match& match : found) {
      const ClaimPlace inner = inside(claim, match, place);
      const Term truth = blames_match ? blaming(inner, judge(claim.parts[0], inner.blameless()))
                                      : judge(claim.parts[0], inner);
      instances.push_back(implies(match.holds, truth));
    }
    return terms_.all(instances);
  }

  Term stretches(logic::ClaimId id, const ClaimPlace& place) {
    std::vector<Term> instances;
    for (const Match& opening : matches(id, 0, place)) {
      instances.push_back(implies(opening.holds, stretch(id, inside(spec_[id], opening, place))));
    }
    return terms_.all(instances);
  }

  Term stretch(logic::ClaimId id, const ClaimPlace& rest) {
    const Claim& claim = spec_[id];
    const logic::ClaimId part = claim.parts[0];
    std::vector<Match> closings = matches(id, 1, rest);
    const Term counts = claim.kind == Claim::Kind::Since ? terms_.boolean(true) : any_of(closings);
    keep_first(closings);

    if (logic::uses(spec_, part, claim.events[1])) {
      std::vector<Term> instances;
      for (const Match& closing : closings) {
        ClaimPlace inner = rest.only_if(closing.holds);
        inner.bind(claim.events[1], closing);
        for (std::size_t row = closing.first; row < rows_; ++row) {
          inner.segment[row] = terms_.boolean(false);
        }
        instances.push_back(implies(closing.holds, judge(part, inner)));
      }
      return terms_.all(instances);
    }

    // It does not matter to the part which match closes, so it is judged just once.
    std::vector<Term> closes(rows_, terms_.boolean(false));
    for (const Match& closing : closings) {
      closes[closing.first] = closes[closing.first] || closing.holds;
    }
    ClaimPlace inner = rest.only_if(counts);
    Term is_open = terms_.boolean(true);
    for (std::size_t row = 0; row < rows_; ++row) {
      is_open = is_open && !closes[row];
      inner.segment[row] = inner.segment[row] && is_open;
    }
    return implies(counts, judge(part, inner));
  }

  /// Whether the part has this truth for some item of the list.
  Term some_item(const Claim& claim, const ClaimPlace& place, bool truth) {
    const Symbolic& list = matcher_.value(claim.list, place.bindings);
    std::vector<Term> ways;
    for (std::size_t i = 0; i < list.items.size(); ++i) {
      const Term is_there = list.has_item(i);
      ClaimPlace inner = place.only_if(is_there);
      inner.bindings[index(claim.item)] = matcher_.keep(list.items[i]);
      const Term part = judge(claim.parts[0], inner);
      ways.push_back(is_there && (truth ? part : !part));
    }
    return terms_.any(ways);
  }

  const logic::Spec& spec_;
  Terms& terms_;
  std::size_t rows_;
  Encoder& whole_;
  Matcher& matcher_;
  ClaimNotes* notes_;
};

}  // namespace

Term encode_claim(logic::ClaimId root, SymbolicTrace& trace, Encoder& whole, Matcher& matcher) {
  return ClaimEncoder(trace, whole, matcher, nullptr).judge_root(root);
}

ClaimNotes note_claim(logic::ClaimId root, SymbolicTrace& trace, Encoder& whole, Matcher& matcher) {
  const std::vector<std::vector<Term>> none(trace.rows());
  ClaimNotes notes{none, none, {}};
  ClaimEncoder(trace, whole, matcher, &notes).judge_root(root);
  return notes;
}

}  // namespace vigil::solver
