#include "vigil/automata/claims/streams.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/claims/keys.h"
#include "vigil/automata/construct/folder.h"
#include "vigil/logic/variables.h"

namespace vigil::automata {
namespace {

using logic::Claim;
using logic::NodeId;
using Kind = Claim::Kind;
using Row = logic::Strategy::Row;

/// The segments that the scopes so far give their part. Those that share a row end together, so
/// they differ only in where they begin.
struct ClaimStretches {
  NodeId opens;   ///< The row before each.
  NodeId closes;  ///< The row after.
  NodeId inside;
  logic::IntervalId within = logic::kUntimed;
  std::optional<std::size_t> scope = std::nullopt;  ///< Its place in the chain.
  bool is_single = true;                            ///< There is one at most.
};

class Rewriter {
 public:
  Rewriter(logic::Spec& spec, std::vector<const Claim*> chain, Keyed keyed)
      : graph_(spec.graph),
        f_(spec.graph),
        chain_(std::move(chain)),
        keyed_(std::move(keyed)),
        never_(f_.constant(false)),
        here_{never_, never_, f_.constant(true)},
        outer_(here_),
        stream_{{never_, never_, never_, never_}, true, keyed_.per, never_, never_} {
    stream_.rows.resize(chain_.size());
  }

  std::optional<Stream> rewrite() && {
    std::size_t i = 0;
    if (stream_.per && !gate_keys(i)) return std::nullopt;
    for (; i + 1 < chain_.size() && chain_[i]->kind != Kind::Before; ++i) {
      if (!narrow(i)) return std::nullopt;
    }
    if (!(i + 1 == chain_.size() ? look_ahead() : look_back(i))) return std::nullopt;
    if (closing_) {
      Obligation& obligation = stream_.obligation;
      obligation.confirmation = closing_;
      obligation.triggered =
          f_.both(obligation.triggered, f_.temporal().eventually(*closing_, strictly()));
    }
    return std::move(stream_);
  }

 private:
  static logic::Timing strictly(logic::IntervalId within = logic::kUntimed) {
    return {within, true};
  }

  NodeId matches(std::size_t claim, std::size_t event = 0) {
    return keyed_.matches.at(chain_[claim]->events[event].members[0]);
  }
  NodeId first(NodeId rows) { return f_.but_not(rows, f_.temporal().once(rows, strictly())); }

  /// Scopes outside the key can only be `after first`. No row has a key until they have opened.
  bool gate_keys(std::size_t& i) {
    NodeId open = f_.constant(true);
    for (; i < keyed_.unkeyed; ++i) {
      const Claim& claim = *chain_[i];
      if (claim.kind != Kind::After || claim.which != Claim::Which::First ||
          claim.within != logic::kUntimed) {
        return false;
      }
      // A key is worked out with no automaton, so a window stands in for `strictly once`.
      constexpr logic::Kind kNumber = logic::Kind::Number;
      const NodeId seen =
          graph_.add({logic::Op::Count, kNumber, {f_.both(open, matches(i))}, logic::Timing{}});
      const NodeId before = graph_.add({logic::Op::Prev, kNumber, {seen}});
      open = graph_.add({logic::Op::Truth, logic::Kind::Formula, {before}});
    }
    stream_.per->joins = f_.both(open, *stream_.per->joins);
    return true;
  }

  bool narrow(std::size_t i) {
    const Claim& claim = *chain_[i];
    if (here_.within != logic::kUntimed) return false;
    ClaimStretches next{
        f_.both(here_.inside, matches(i)), here_.closes, {}, claim.within, i, false};
    if (claim.kind != Kind::After) {
      // Only its own closing event may end a stretch that must be closed.
      if (closing_ || (claim.kind == Kind::Between && here_.closes != never_)) return false;
      next.closes = f_.either(here_.closes, matches(i, 1));
      if (claim.kind == Kind::Between) closing_ = next.closes;
    } else if (claim.which == Claim::Which::First) {
      if (!here_.is_single || stream_.per) return false;
      next.opens = first(next.opens);
      next.is_single = true;
    }
    const NodeId goes_on = f_.negation(next.closes);
    next.inside = f_.both(goes_on, f_.temporal().since(goes_on, next.opens, strictly(next.within)));
    outer_ = std::exchange(here_, next);
    return true;
  }

  /// The pattern is judged on the stretches.
  bool look_ahead() {
    const std::size_t leaf = chain_.size() - 1;
    Obligation& obligation = stream_.obligation;
    obligation.triggered = here_.scope ? here_.opens : f_.temporal().first_row();
    show_earliest(outer_);
    if (chain_[leaf]->kind == Kind::Absence) {
      obligation.met = f_.negation(f_.both(here_.inside, matches(leaf)));
      stream_.rows[leaf] = Row::Own;
      if (here_.scope) stream_.rows[*here_.scope] = Row::Subject;
      stream_.subject = here_.opens;
      return true;
    }

    NodeId enough = matches(leaf);
    if (const std::int64_t least = chain_[leaf]->least; least != 1) {
      if (least == 0 || !here_.is_single) return false;
      enough = f_.temporal().excess(f_.both(here_.inside, enough), false, least - 1,
                                    f_.temporal().first_row(), f_.constant(true));
    }
    const NodeId comes =
        f_.temporal().until(f_.negation(here_.closes), f_.but_not(enough, here_.closes),
                            {here_.within, here_.scope.has_value()});
    obligation.met = f_.implies(obligation.triggered, comes);
    stream_.needs_rows = !here_.scope;
    if (here_.scope) stream_.rows[*here_.scope] = Row::Own;
    return true;
  }

  /// The pattern is judged on what lies before each match of the scope `i`.
  bool look_back(std::size_t i) {
    const Claim& scope = *chain_[i];
    const std::size_t leaf = i + 1;
    const bool is_first = scope.which == Claim::Which::First;
    if (leaf + 1 != chain_.size() || here_.within != logic::kUntimed) return false;
    if (is_first && (!here_.is_single || stream_.per)) return false;

    Obligation& obligation = stream_.obligation;
    const NodeId anchors = f_.both(here_.inside, matches(i));
    const NodeId sought = f_.both(here_.inside, matches(leaf));
    const NodeId goes_on = f_.negation(here_.closes);
    obligation.triggered = is_first ? first(anchors) : anchors;
    stream_.rows[i] = Row::Own;
    stream_.subject = sought;
    show_earliest(here_);

    if (chain_[leaf]->kind == Kind::Occurrence) {
      // The stretch that opened last sees the least.
      const NodeId seen =
          f_.temporal().since(f_.but_not(goes_on, here_.opens), f_.but_not(sought, here_.opens),
                              strictly(scope.within));
      obligation.met = f_.implies(obligation.triggered, seen);
      stream_.opening = here_.opens;
      stream_.subject = matches(leaf);
      return chain_[leaf]->least == 1;
    }
    if (!is_first) {
      const NodeId seen = f_.temporal().since(goes_on, sought, strictly(scope.within));
      obligation.met = f_.negation(f_.both(anchors, seen));
      stream_.rows[leaf] = Row::Subject;
      return true;
    }
    obligation.met = f_.either(f_.temporal().once(anchors), f_.negation(sought));
    obligation.confirmation = anchors;
    stream_.pends = false;
    stream_.rows[i] = Row::Unknown;
    stream_.rows[leaf] = Row::Own;
    stream_.subject = never_;
    return scope.within == logic::kUntimed;
  }

  /// Of the stretches that a row lies in, the earliest is sure to have opened before it.
  void show_earliest(const ClaimStretches& stretches) {
    if (!stretches.scope) return;
    stream_.opening = f_.but_not(stretches.opens, stretches.inside);
    stream_.rows[*stretches.scope] = Row::Opening;
  }

  logic::Graph& graph_;
  Folder f_;
  std::vector<const Claim*> chain_;
  Keyed keyed_;
  NodeId never_;
  ClaimStretches here_;
  ClaimStretches outer_;
  std::optional<NodeId> closing_;  ///< That of a Between.
  Stream stream_;
};

bool may_stream(const logic::Spec& spec, const Claim& claim) {
  switch (claim.kind) {
    case Kind::Absence:
    case Kind::Occurrence:
    case Kind::Since: return true;
    case Kind::After:
    case Kind::Before: return claim.which != Claim::Which::Last;
    case Kind::Between: return !logic::uses(spec, claim.parts[0], claim.events[1]);
    default: return false;
  }
}

}  // namespace

std::optional<Stream> stream_of(logic::Spec& spec, logic::ClaimId root) {
  std::vector<const Claim*> chain;
  std::vector<const logic::Event*> events;
  for (const logic::ClaimId id : logic::claims_under(spec, root)) {
    if (!may_stream(spec, spec[id])) return std::nullopt;
    chain.push_back(&spec[id]);
    for (const logic::Event& event : spec[id].events) {
      if (event.members.size() != 1) return std::nullopt;
      events.push_back(&event);
    }
  }
  std::optional<Keyed> keyed = keyed_by_equalities(spec, events);
  if (!keyed) return std::nullopt;
  return Rewriter(spec, std::move(chain), std::move(*keyed)).rewrite();
}

}  // namespace vigil::automata
