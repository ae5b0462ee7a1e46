// Registers that note the rows which an explanation may speak of. No verdict depends on them.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/obligation.h"
#include "vigil/automata/construct/signals.h"

namespace vigil::automata {

/// The members of vigil::Clues.
inline constexpr std::array<const char*, kClues> kClueNames{
    "first_opening", "last_opening", "last_subject", "last_barrier", "failed_at", "failed_by"};
inline constexpr std::size_t kFailedAt = 4;
inline constexpr std::size_t kFailedBy = 5;

/// Adds the stages that keep the clues, and returns a term for each; or none if there is nothing to
/// keep. A formula that looks ahead leaves no clue.
std::vector<Term> track_clues(Builder& builder, Signals& signals, const Obligation& obligation);

/// Registers for Clues::first_opening and Clues::last_subject that leave out the row at hand.
class EarlierClues {
 public:
  EarlierClues(Builder& builder, const Term& opening, const Term& subject);

  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }
  /// Must follow every stage that reads them.
  void note_row(Builder& builder) const;

 private:
  std::vector<Term> terms_;
  Actions updates_;
};

}  // namespace vigil::automata
