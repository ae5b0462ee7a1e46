#include "vigil/reference/claims.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/variables.h"
#include "vigil/monitor/truth.h"
#include "vigil/reference/matches.h"

namespace vigil::reference {
namespace {

using logic::Claim;
using enum vigil::Truth;

/// Where a claim is judged.
struct Place {
  RowNumber begin = 0;
  RowNumber end = 0;
  bool is_open = false;
  RowNumber context = 0;
  Bindings bindings = {};

  [[nodiscard]] vigil::Truth so_far() const { return is_open ? TrueSoFar : True; }
};

struct ClaimOutcome {
  vigil::Truth truth = True;
  std::set<RowNumber> blamed = {};  ///< Empty unless it fails.
  std::set<RowNumber> marked = {};  ///< Its triggers.
};

void conjoin(ClaimOutcome& whole, ClaimOutcome part) {
  whole.truth = std::min(whole.truth, part.truth);
  whole.blamed.merge(part.blamed);
  whole.marked.merge(part.marked);
}

class ClaimJudge {
 public:
  ClaimJudge(const logic::Spec& spec, Evaluation& evaluation, Ending ending)
      : spec_(spec), context_(evaluation.context), ending_(ending) {}

  ClaimOutcome judge(logic::ClaimId id, const Place& place) {
    const Claim& claim = spec_[id];
    const auto part = [&](std::size_t i) { return judge(claim.parts[i], place); };
    switch (claim.kind) {
      case Claim::Kind::Absence: return absence(claim, place);
      case Claim::Kind::Occurrence: {
        const bool enough = std::ssize(matches(claim.events[0], place)) >= claim.least;
        return blaming(place.context, enough ? True : opposite(place.so_far()));
      }
      case Claim::Kind::After:
      case Claim::Kind::Before:
      case Claim::Kind::Given: return scope(claim, place);
      case Claim::Kind::Between:
      case Claim::Kind::Since: return stretches(claim, place);
      case Claim::Kind::ForAll: {
        ClaimOutcome all;
        for (const Place& inner : items(claim, place)) conjoin(all, judge(claim.parts[0], inner));
        return all;
      }
      case Claim::Kind::Exists: {
        vigil::Truth some = False;
        for (const Place& inner : items(claim, place)) {
          some = std::max(some, judge(claim.parts[0], inner).truth);
        }
        return blaming(place.context, some);
      }
      case Claim::Kind::Not: return blaming(place.context, opposite(part(0).truth));
      case Claim::Kind::And: {
        ClaimOutcome all = part(0);
        conjoin(all, part(1));
        return all;
      }
      case Claim::Kind::Or: return blaming(place.context, std::max(part(0).truth, part(1).truth));
      case Claim::Kind::Implies: {
        const vigil::Truth excuse = opposite(part(0).truth);
        ClaimOutcome right = part(1);
        right.truth = std::max(excuse, right.truth);
        return fails(excuse) ? right : ClaimOutcome{right.truth};
      }
      case Claim::Kind::Equiv: {
        const vigil::Truth a = part(0).truth;
        const vigil::Truth b = part(1).truth;
        return blaming(place.context, std::max(std::min(a, b), opposite(std::max(a, b))));
      }
    }
    throw InternalError("a claim is of no known kind");
  }

 private:
  [[nodiscard]] bool fails(vigil::Truth truth) const {
    return ending_ == Ending::Worst ? truth < TrueSoFar : truth == False;
  }

  /// The outcome of what blames this row and no other.
  [[nodiscard]] ClaimOutcome blaming(RowNumber row, vigil::Truth truth) const {
    ClaimOutcome outcome{.truth = truth, .marked = {row}};
    if (fails(truth)) outcome.blamed = {row};
    return outcome;
  }

  /// An instance that rows to come may change, whatever its part is now.
  [[nodiscard]] ClaimOutcome unknown(const Match& match, ClaimOutcome part) const {
    part.truth = Unknown;
    if (!fails(Unknown)) {
      part.blamed.clear();
    } else if (part.blamed.empty()) {
      conjoin(part, blaming(match.last, Unknown));
    }
    return part;
  }

  std::vector<Match> matches(const logic::Event& event, const Place& place) {
    return matches_of(spec_, event, place.begin, place.end, place.bindings, context_.expressions);
  }

  static Place given(const logic::Event& event, const Match& match, Place place) {
    place.bindings = bound(std::move(place.bindings), event, match);
    place.context = match.last;
    return place;
  }

  [[nodiscard]] Place after(const Match& match, logic::IntervalId within, Place place) const {
    const Ticks most = context_.ranges[index(within)].upper;
    const Ticks start = context_.times[match.last];
    place.begin = match.last + 1;
    while (place.end > place.begin && context_.times[place.end - 1] - start > most) --place.end;
    if (context_.now - start > most) place.is_open = false;
    return place;
  }

  [[nodiscard]] Place before(const Match& match, logic::IntervalId within, Place place) const {
    const Ticks most = context_.ranges[index(within)].upper;
    const Ticks stop = context_.times[match.first];
    place.end = match.first;
    while (place.begin < place.end && stop - context_.times[place.begin] > most) ++place.begin;
    place.is_open = false;
    return place;
  }

  ClaimOutcome absence(const Claim& claim, const Place& place) {
    ClaimOutcome outcome{.truth = place.so_far(), .marked = {place.context}};
    for (const Match& match : matches(claim.events[0], place)) {
      outcome.truth = False;
      outcome.blamed.insert(match.last);
    }
    return outcome;
  }

  ClaimOutcome scope(const Claim& claim, const Place& place) {
    const std::vector<Match> found = matches(claim.events[0], place);
    if (found.empty()) return {place.so_far()};
    if (claim.which == Claim::Which::First) return instance(claim, found.front(), place);
    if (claim.which == Claim::Which::Last) return instance(claim, found.back(), place);
    ClaimOutcome all{place.so_far()};
    for (const Match& match : found) conjoin(all, instance(claim, match, place));
    return all;
  }

  ClaimOutcome instance(const Claim& claim, const Match& match, const Place& place) {
    Place inner = given(claim.events[0], match, place);
    if (claim.kind == Claim::Kind::After) inner = after(match, claim.within, std::move(inner));
    if (claim.kind == Claim::Kind::Before) inner = before(match, claim.within, std::move(inner));
    ClaimOutcome part = judge(claim.parts[0], inner);

    if (place.is_open && (claim.which == Claim::Which::Last || claim.kind == Claim::Kind::Given)) {
      return unknown(match, std::move(part));
    }
    if (claim.kind == Claim::Kind::Before && claim.which == Claim::Which::Each) {
      return blaming(match.last, part.truth);
    }
    return part;
  }

  ClaimOutcome stretches(const Claim& claim, const Place& place) {
    ClaimOutcome all{place.so_far()};
    for (const Match& opening : matches(claim.events[0], place)) {
      const Place rest = after(opening, logic::kUntimed, given(claim.events[0], opening, place));
      conjoin(all, stretch(claim, opening, rest));
    }
    return all;
  }

  ClaimOutcome stretch(const Claim& claim, const Match& opening, const Place& rest) {
    const logic::Event& closer = claim.events[1];
    const logic::ClaimId part = claim.parts[0];
    if (const std::vector<Match> closings = matches(closer, rest); !closings.empty()) {
      Place inner = before(closings.front(), logic::kUntimed, rest);
      inner.bindings = bound(std::move(inner.bindings), closer, closings.front());
      return judge(part, inner);
    }
    if (claim.kind == Claim::Kind::Since) {
      const bool may_shrink = rest.is_open && closer.members.size() > 1;
      return may_shrink ? unknown(opening, judge(part, rest)) : judge(part, rest);
    }
    if (!rest.is_open) return {};
    if (logic::uses(spec_, part, closer)) return blaming(opening.last, Unknown);
    ClaimOutcome outcome = judge(part, rest);
    if (outcome.truth < TrueSoFar) return unknown(opening, std::move(outcome));
    outcome.truth = TrueSoFar;
    return outcome;
  }

  /// The same place, once with each item bound.
  std::vector<Place> items(const Claim& claim, const Place& place) {
    const Value list = context_.expressions.under(claim.list, place.bindings);
    if (list.tag != Tag::List) return {};
    const RowNumber row = context_.expressions.latest_row(claim.list, place.bindings);
    std::vector<Place> places(list.size, place);
    for (std::size_t i = 0; i < places.size(); ++i) {
      places[i].bindings[claim.item] = {row, list.items[i]};
    }
    return places;
  }

  const logic::Spec& spec_;
  Context context_;
  Ending ending_;
};

}  // namespace

Judgement judge_claim(const logic::Spec& spec, logic::ClaimId root, Evaluation& evaluation) {
  const Place whole{0, std::ssize(evaluation.context.times), evaluation.end == End::Open};
  const auto at = [&](Ending ending) {
    return ClaimJudge(spec, evaluation, ending).judge(root, whole);
  };
  const ClaimOutcome best = at(whole.is_open ? Ending::Best : Ending::Closed);
  const ClaimOutcome worst = whole.is_open ? at(Ending::Worst) : best;

  Judgement result{.violations = {best.blamed.begin(), best.blamed.end()},
                   .triggers = evaluation.context.times.empty() ? 0 : std::ssize(worst.marked),
                   .gave_up = evaluation.expressions.gave_up()};
  std::ranges::set_difference(worst.blamed, best.blamed, std::back_inserter(result.pending));
  return result;
}

}  // namespace vigil::reference
