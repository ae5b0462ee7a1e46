#include "vigil/solver/unrolling.h"

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "vigil/automata/construct/obligation.h"
#include "vigil/solver/temporal/claims.h"
#include "vigil/solver/temporal/encoder.h"
#include "vigil/solver/temporal/matches.h"
#include "vigil/solver/temporal/tally.h"

namespace vigil::solver {
namespace {

/// Whether the share of the obligations that held meets the bound. Requires that there is one.
Term meets_share(ShareBound bound, const std::vector<Term>& held, const std::vector<Term>& failed) {
  Terms& terms = held.front().terms();
  const std::size_t rows = held.size();
  const bool wants_many = bound.relation >= ShareBound::Relation::AtLeast;
  const Tally helping = tally_of(terms, wants_many ? held : failed, rows + 1);
  const Tally harming = tally_of(terms, wants_many ? failed : held, rows);
  const auto admits = [&](std::size_t help, std::size_t harm) {
    if (help + harm == 0) help = 1;
    return bound.admits(static_cast<std::int64_t>(wants_many ? help : harm),
                        static_cast<std::int64_t>(help + harm));
  };

  std::vector<Term> offsets;
  std::size_t help = 0;
  for (std::size_t harm = 0; harm <= rows; ++harm) {
    while (help <= rows && !admits(help, harm)) ++help;
    offsets.push_back(implies(harming[harm], helping[help]));
  }
  return terms.all(offsets);
}

}  // namespace

class Unrolling::Parts {
 public:
  Parts(const logic::Spec& checked, SymbolicTrace& symbolic)
      : spec(checked),
        trace(symbolic),
        terms(symbolic.terms()),
        graph_(checked.graph),
        whole_(graph_, symbolic),
        matcher_(symbolic, whole_) {}

  /// Properties with the same `per` share one.
  Encoder& encoder(std::size_t property) {
    const std::optional<logic::Keying>& per = spec.properties[property].per;
    if (!per) return whole_;
    Per key{{}, per->until ? std::optional(per->until->node) : std::nullopt, per->idle};
    for (const logic::Condition& part : per->parts) std::get<0>(key).push_back(part.node);
    return keyed_.try_emplace(key, whole_, *per).first->second;
  }

  const automata::Obligation& obligation(std::size_t property) {
    if (!obligations_.contains(property)) {
      obligations_[property] = automata::obligation_of(graph_, spec.properties[property], false);
    }
    return obligations_[property];
  }

  Term claim(logic::ClaimId root) {
    if (!claims_.contains(root)) claims_[root] = encode_claim(root, trace, whole_, matcher_);
    return claims_[root];
  }

  ClaimNotes& notes(logic::ClaimId root) {
    if (!notes_.contains(root)) notes_[root] = note_claim(root, trace, whole_, matcher_);
    return notes_[root];
  }

  template <class Question>
  std::vector<Term> on_each_row(const Question& question) const {
    std::vector<Term> answers(trace.rows());
    for (std::size_t row = 0; row < answers.size(); ++row) answers[row] = question(row);
    return answers;
  }

  const logic::Spec& spec;
  SymbolicTrace& trace;
  Terms& terms;

 private:
  using Per = std::tuple<std::vector<logic::NodeId>, std::optional<logic::NodeId>,
                         std::optional<logic::IntervalId>>;

  logic::Graph graph_;  ///< The spec's, and the formulas of the obligations.
  Encoder whole_;
  Matcher matcher_;
  std::map<Per, Encoder> keyed_;
  std::map<std::size_t, automata::Obligation> obligations_;
  std::map<logic::ClaimId, Term> claims_;
  std::map<logic::ClaimId, ClaimNotes> notes_;
};

Unrolling::Unrolling(const logic::Spec& spec, SymbolicTrace& trace)
    : parts_(std::make_unique<Parts>(spec, trace)) {}

Unrolling::~Unrolling() = default;

Term Unrolling::holds(std::size_t property) {
  const logic::Property& stated = parts_->spec.properties[property];
  if (stated.claim) return parts_->claim(*stated.claim);
  const std::vector<Term> violations =
      parts_->on_each_row([&](std::size_t row) { return violated(property, row); });
  if (!stated.probability) return !parts_->terms.any(violations);
  const std::vector<Term> held = parts_->on_each_row(
      [&](std::size_t row) { return triggered(property, row) && !violations[row]; });
  return implies(triggered(property), meets_share(*stated.probability, held, violations));
}

Term Unrolling::violated(std::size_t property, std::size_t row) {
  if (const auto claim = parts_->spec.properties[property].claim) {
    return parts_->terms.any(parts_->notes(*claim).blamed[row]);
  }
  const logic::NodeId met = parts_->obligation(property).met;
  Encoder& encoder = parts_->encoder(property);
  return encoder.division().has_key(row) && !encoder.truth(met, row);
}

Term Unrolling::triggered(std::size_t property, std::size_t row) {
  if (const auto claim = parts_->spec.properties[property].claim) {
    return parts_->terms.any(parts_->notes(*claim).marked[row]);
  }
  return truth(property, parts_->obligation(property).triggered, row);
}

Term Unrolling::triggered(std::size_t property) {
  return parts_->terms.any(
      parts_->on_each_row([&](std::size_t row) { return triggered(property, row); }));
}

Term Unrolling::opens(std::size_t property, std::size_t row) {
  return truth(property, parts_->obligation(property).opens, row);
}

Term Unrolling::closes(std::size_t property, std::size_t row) {
  return truth(property, parts_->obligation(property).closes, row);
}

Term Unrolling::truth(std::size_t property, logic::NodeId formula, std::size_t row) {
  Encoder& encoder = parts_->encoder(property);
  return encoder.division().has_key(row) && encoder.truth(formula, row);
}

Term Unrolling::together(std::size_t property, std::size_t row, std::size_t other) {
  Division& division = parts_->encoder(property).division();
  return division.has_key(row) && division.together(row, other);
}

Term Unrolling::matched(std::size_t property, logic::ClaimId claim, std::size_t event) {
  ClaimNotes& notes = parts_->notes(parts_->spec.properties[property].claim.value());
  return parts_->terms.any(notes.matched[{claim, event}]);
}

}  // namespace vigil::solver
