// Works out a program's hints for a batch. See Note [Foresight].
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "vigil/jit/time/witnesses.h"
#include "vigil/step/program.h"

namespace vigil::jit {

class Seer {
 public:
  /// Both must outlive it.
  Seer(const step::Program& program, const TickRange* ranges);

  /// `masks` are as a Sifter leaves them. It fills in those of the hints. `spacing` is as
  /// spacing_of gives it, if that is known.
  void foresee(std::span<const Ticks> times, std::optional<Ticks> spacing, std::uint64_t* masks);

 private:
  struct Subject {
    const step::Outlook* outlook;
    std::vector<std::size_t> sieves = {};  ///< Those of its hints.
    bool is_nested = false;                ///< Whether an operand looks ahead.
    std::size_t operators = 0;
    std::int64_t rests = 0;  ///< For how many more batches it is not worked out.
    std::int64_t tries = 0;
  };

  [[nodiscard]] bool has_many_questions(const Subject& subject) const;
  /// Fills `decided_`, and returns the first row on which any part is open, given only `rows` rows.
  std::size_t horizon(const step::Outlook& outlook, std::size_t rows, bool finds_truths);
  void find_truths(const step::Outlook::Part& part, std::size_t rows, Bits& truths);
  [[nodiscard]] Until until(const step::Outlook::Part& part) const;
  /// Returns on how many rows it may be true.
  std::size_t give(const step::Outlook& outlook, std::size_t sieve, std::size_t known);

  const step::Program& program_;
  const TickRange* ranges_;
  std::vector<Subject> subjects_;

  // Of the batch at hand.
  std::span<const Ticks> times_;
  std::uint64_t* masks_ = nullptr;
  std::size_t words_ = 0;
  std::optional<Ticks> spacing_;

  // By part.
  std::vector<Bits> truths_;
  std::vector<std::size_t> decided_;  ///< On how many of the first rows its truth is known.
  Bits scratch_;
};

}  // namespace vigil::jit
