// Lowers a claim to loops over tables. See Note [Judging a claim] and Note [Blame].
#pragma once

#include <cstddef>
#include <vector>

#include "vigil/step/claims/search.h"

namespace vigil::step {

/// Where a claim is judged.
struct Place {
  Segment segment;
  Expr is_open;
  Stamp context;
  Expr blames;  ///< Whether what fails here counts. If not, only the truth is wanted.
  Known known;
};

class Judge {
 public:
  /// A claim fails if it is at most `tolerance`. Notes are taken where `tells` holds.
  Judge(Search& search, Unit& unit, Expr tolerance, Expr tells);

  /// Returns its Truth.
  Expr judge(logic::ClaimId id, const Place& place, Block& block);
  /// The Truth of the part of an After, a Before or a Given, for one match.
  Expr instance(logic::ClaimId id, const Match& match, const Place& place, Block& block);

  void enter(logic::ClaimId id, const Segment& segment, Block& block) const;
  /// Begins a case, with these notes of its variables.
  void tell_case(const Block& binds, Block& block) const;
  void leave(logic::ClaimId id, const Expr& truth, Block& block) const;

 private:
  Expr absence(logic::ClaimId id, const Place& place, Block& block);
  Expr occurrence(logic::ClaimId id, const Place& place, Block& block);
  Expr scope(logic::ClaimId id, const Place& place, Block& block);
  /// Judges an instance's part, and gives Unknown in place of its truth where `is_unsure`.
  Expr unknown_if(const Expr& is_unsure, logic::ClaimId id, Place place, Block& block);
  Expr stretches(logic::ClaimId id, const Place& place, Block& block);
  Expr stretch(logic::ClaimId id, const Match& opening, const Place& place, Block& block);
  Expr quantifier(logic::ClaimId id, const Place& place, Block& block);
  Expr connective(logic::ClaimId id, const Place& place, Block& block);

  [[nodiscard]] Expr fails(const Expr& truth) const;
  void blame(const Expr& condition, const Stamp& row, Cause cause, Block& block) const;
  void count_trigger(const Expr& condition, const Stamp& row, Block& block) const;
  void tell(Block notes, Block& block) const;
  Expr local(const char* name, Expr value, Block& block) const;
  [[nodiscard]] const std::vector<automata::Join>& joins(logic::ClaimId id) const;

  Search& search_;
  const logic::Spec& spec_;
  Unit& unit_;
  Expr tolerance_;
  Expr tells_;
};

/// The sets of rows that a unit has if its claims blame.
inline constexpr std::size_t kBlamed = 0;
inline constexpr std::size_t kTriggered = 1;

}  // namespace vigil::step
