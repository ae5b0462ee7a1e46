#include "vigil/solver/proof/proof.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "vigil/solver/proof/axioms.h"
#include "vigil/solver/proof/facts.h"
#include "vigil/solver/proof/letters.h"
#include "vigil/solver/proof/machine.h"
#include "vigil/solver/proof/search.h"
#include "vigil/solver/proof/skeleton.h"

namespace vigil::solver {

class Prover::Parts {
 public:
  Parts(logic::Spec spec, Budget budget) : spec_(std::move(spec)), budget_(std::move(budget)) {}

  Proof prove(const Question& question) {
    if (asks_both_of_one_claim(question)) return {.is_impossible = true};
    Proof best;
    for (const proof::View& view : facts_.views_of(question)) {
      // Rows that `where` leaves out, or that have another key, take time too.
      const bool counts_rows =
          spec_.clock.source == trace::ClockRequest::Source::Rows && !view.is_keyed && !spec_.where;
      std::set<std::set<proof::Fact>> tried;
      const auto attempt = [&](proof::Skeleton& skeleton, proof::Reach reach) {
        if (best.is_impossible || best.is_exact) return;
        const auto [facts, is_exact] = facts_of(view, skeleton, reach);
        if (!tried.insert(facts).second) return;
        Proof found = search(facts, view.factors, question.complete);
        found.is_exact = found.is_exact && is_exact;
        if (found.is_impossible || found.rows >= best.rows) best = std::move(found);
      };
      attempt(timed_, proof::Reach::Single);
      attempt(timed_, proof::Reach::Pairs);
      if (counts_rows) attempt(counted_, proof::Reach::Pairs);
      attempt(timed_, proof::Reach::Chains);
    }
    return best;
  }

 private:
  /// Claims share no nodes, and the automata cannot read them all; but a copy is known by its text.
  [[nodiscard]] bool asks_both_of_one_claim(const Question& question) const {
    for (const std::size_t i : question.hold) {
      for (const std::size_t j : question.violated) {
        const logic::Property& a = spec_.properties[i];
        const logic::Property& b = spec_.properties[j];
        if (a.claim && b.claim && !spec_.source[a.span].empty() &&
            spec_.source[a.span] == spec_.source[b.span])
          return true;
      }
    }
    return false;
  }

  /// With their axioms, and whether they say just what the question does.
  std::pair<std::set<proof::Fact>, bool> facts_of(const proof::View& view,
                                                  proof::Skeleton& skeleton, proof::Reach reach) {
    std::vector<proof::Fact> pending;
    pending.reserve(view.facts.size());
    for (const proof::Fact fact : view.facts)
      pending.push_back({skeleton(fact.formula), fact.always});
    const proof::Axioms axioms = proof::axioms_for(spec_, skeleton, pending, reach);
    pending.insert(pending.end(), axioms.facts.begin(), axioms.facts.end());
    std::set<proof::Fact> facts;
    while (!pending.empty()) {
      const proof::Fact fact = pending.back();
      pending.pop_back();
      const logic::Node& node = spec_.graph[fact.formula];
      if (fact.always && node.op == logic::Op::And) {
        for (const logic::NodeId part : node.operands) pending.push_back({part});
      } else {
        facts.insert(fact);
      }
    }
    return {std::move(facts), view.is_exact && axioms.is_exact};
  }

  Proof search(const std::set<proof::Fact>& facts, std::vector<proof::Factor> factors,
               bool complete) {
    const std::size_t wanted = factors.size() + facts.size();
    for (const proof::Fact fact : facts) {
      budget_.heed();
      auto known = machines_.find(fact.formula);
      if (known == machines_.end()) {
        known =
            machines_.emplace(fact.formula, proof::machine_of(spec_.graph, fact.formula, budget_))
                .first;
      }
      if (known->second) factors.push_back({&*known->second, fact.always});
    }
    std::set<logic::NodeId> conditions;
    for (const proof::Factor factor : factors) {
      for (const logic::NodeId atom : factor.machine->atoms) {
        if (!proof::is_guessed(spec_.graph, atom)) conditions.insert(atom);
      }
    }
    const proof::Alphabet alphabet = letters_.alphabet_of(conditions, complete);
    Proof found = proof::search_product(factors, alphabet.letters, budget_);
    found.is_exact = found.is_exact && alphabet.is_exact && factors.size() == wanted;
    if (found.is_impossible && !alphabet.assumptions.empty() &&
        proof::search_product(factors, alphabet.unassuming, budget_).is_impossible) {
      return found;
    }
    found.assumptions.assign(alphabet.assumptions.begin(), alphabet.assumptions.end());
    return found;
  }

  logic::Spec spec_;
  Budget budget_;
  proof::Facts facts_{spec_, budget_};
  proof::Skeleton timed_{spec_.graph, false};
  proof::Skeleton counted_{spec_.graph, true};
  proof::Letters letters_{spec_, budget_};
  std::map<logic::NodeId, std::optional<proof::Machine>> machines_;
};

Prover::Prover(const logic::Spec& spec, Budget budget)
    : parts_(std::make_unique<Parts>(spec, std::move(budget))) {}
Prover::~Prover() = default;

Proof Prover::prove(const Question& question) { return parts_->prove(question); }

}  // namespace vigil::solver
