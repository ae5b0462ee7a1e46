// A question about properties, as formulas about one trace.
#pragma once

#include <optional>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/proof/search.h"
#include "vigil/solver/proof/segments.h"

namespace vigil::solver::proof {

struct Fact {
  logic::NodeId formula;
  bool always = true;  ///< It holds on every row; or else, it fails on some.

  auto operator<=>(const Fact&) const = default;
};

/// What must be so of the whole trace, or of the trace of one key.
struct View {
  std::vector<Fact> facts = {};
  std::vector<Factor> factors = {};  ///< For claims that are no formulas. They live in the Facts.
  bool is_keyed = false;
  bool is_exact = true;  ///< Whether the facts say all that the question does.
};

class Facts {
 public:
  /// Adds to the spec's graph. Both must outlive this.
  Facts(logic::Spec& spec, const Budget& budget)
      : spec_(spec), budget_(budget), meanings_(spec.properties.size()) {}

  /// A trace that answers the question has, for each view, a trace with no more rows on which its
  /// facts are so. The first is of the whole trace.
  std::vector<View> views_of(const Question& question);

 private:
  /// What a probability is about.
  struct Share {
    logic::NodeId triggered;
    logic::NodeId met;
    ShareBound bound;
  };

  /// What follows from each verdict, for the whole trace or, with `per`, for every key if it holds
  /// and for some key otherwise.
  struct Meaning {
    std::vector<Fact> holds = {};
    std::vector<Fact> violated = {};
    std::optional<Fact> triggered = {};
    std::optional<logic::Keying> per = {};
    bool is_exact = true;
    std::optional<ClaimMachines> machines = {};  ///< In place of all else.
    std::optional<Share> share = {};
  };

  const Meaning& meaning_of(std::size_t property);
  Meaning of_formulas(const logic::Property& property);
  Meaning of_claim(logic::ClaimId claim);
  Meaning of_connective(const logic::Claim& claim);
  /// Shares of the same triggers that add up to more than all of them have a row in common.
  void add_overlaps(const Question& question, std::vector<View>& views);
  View view_of_key(const Question& question, const logic::Keying& per, std::vector<Fact> facts);
  [[nodiscard]] bool reads_one_row(logic::NodeId formula) const;

  logic::Spec& spec_;
  const Budget& budget_;
  std::vector<std::optional<Meaning>> meanings_;
};

}  // namespace vigil::solver::proof
