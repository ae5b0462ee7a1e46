#include "vigil/jit/time/seer.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "vigil/jit/sieves.h"
#include "vigil/jit/time/spacing.h"

namespace vigil::jit {
namespace {

using Mask = std::uint64_t;
using OutlookPart = step::Outlook::Part;
using PartOp = OutlookPart::Op;

/// A smaller batch says too little of the next ones.
constexpr std::size_t kTellingRows = 1024;
/// For so many batches, what did not pay is left alone, and what did is not questioned.
constexpr std::int64_t kRest = 16;
/// A question costs the automata about what an operator costs here on so many words.
constexpr std::size_t kQuestionCost = 3;

bool has_operands(const OutlookPart& part) {
  return part.op != PartOp::Sieve && part.op != PartOp::True;
}

/// What is known of a part on a word of rows with no look ahead.
struct Bounds {
  Mask must = 0;
  Mask may = ~Mask{0};
};

Bounds bounds_of(const OutlookPart& part, Bounds a, Bounds b) {
  switch (part.op) {
    case PartOp::Not: return {~a.may, ~a.must};
    case PartOp::And: return {a.must & b.must, a.may & b.may};
    case PartOp::Or: return {a.must | b.must, a.may | b.may};
    case PartOp::Xor: {
      const Mask open = (a.must ^ a.may) | (b.must ^ b.may);
      return {(a.must ^ b.must) & ~open, (a.must ^ b.must) | open};
    }
    default: return {};
  }
}

}  // namespace

Seer::Seer(const step::Program& program, const TickRange* ranges)
    : program_(program), ranges_(ranges) {
  for (const step::Outlook& outlook : program.outlooks) {
    Subject& subject = subjects_.emplace_back(Subject{&outlook});
    std::vector<bool> looks_ahead;
    for (const OutlookPart& part : outlook.parts) {
      const bool below = has_operands(part) &&
                         (looks_ahead[part.a] || (part.op != PartOp::Not && looks_ahead[part.b]));
      looks_ahead.push_back(below || part.op == PartOp::Until);
      if (part.op != PartOp::Until) continue;
      ++subject.operators;
      subject.is_nested = subject.is_nested || below;
    }
    truths_.resize(std::max(truths_.size(), outlook.parts.size()));
  }
  decided_.resize(truths_.size());
  for (std::size_t i = 0; i < program.sieves.size(); ++i) {
    if (!program.sieves[i].is_foreseen) continue;
    subjects_[program.hints[program.sieves[i].field].outlook].sieves.push_back(i);
  }
}

void Seer::foresee(std::span<const Ticks> times, std::optional<Ticks> spacing,
                   std::uint64_t* masks) {
  times_ = times;
  masks_ = masks;
  words_ = (times.size() + kWordRows - 1) / kWordRows;
  spacing_ = spacing;
  const bool is_telling = times.size() >= kTellingRows;
  for (Subject& subject : subjects_) {
    if (is_telling && subject.rests == 0 && subject.tries++ % kRest == 0 && !subject.is_nested &&
        !has_many_questions(subject)) {
      subject.rests = kRest;
      subject.tries = 0;
    }
    const bool rests = subject.rests > 0;
    const std::size_t known = rests ? 0 : horizon(*subject.outlook, times.size(), true);
    std::size_t given = 0;
    for (const std::size_t sieve : subject.sieves) given += give(*subject.outlook, sieve, known);
    if (rests) {
      --subject.rests;
    } else if (is_telling && given < times.size() / kRest) {
      subject.rests = 1;
    }
  }
}

bool Seer::has_many_questions(const Subject& subject) const {
  const std::vector<OutlookPart>& parts = subject.outlook->parts;
  std::vector<Bounds> bounds(parts.size());
  std::size_t questions = 0;
  for (std::size_t word = 0; word < words_; ++word) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (has_operands(parts[i])) {
        bounds[i] = bounds_of(parts[i], bounds[parts[i].a], bounds[parts[i].b]);
        continue;
      }
      const Mask rows = parts[i].op == PartOp::True
                            ? ~Mask{0}
                            : masks_[word * program_.sieves.size() + parts[i].a];
      bounds[i] = {rows, rows};
    }
    questions += std::popcount(bounds.back().must ^ bounds.back().may);
  }
  return questions * kQuestionCost >= words_ * subject.operators;
}

Until Seer::until(const OutlookPart& part) const {
  return {truths_[part.a], truths_[part.b], ranges_[logic::index(part.timing.interval)],
          part.timing.strict};
}

/// An operator is given its operands only as far as both are decided, since answers come in order.
std::size_t Seer::horizon(const step::Outlook& outlook, std::size_t rows, bool finds_truths) {
  for (std::size_t i = 0; i < outlook.parts.size(); ++i) {
    const OutlookPart& part = outlook.parts[i];
    std::size_t known = rows;
    if (has_operands(part)) {
      known = std::min(decided_[part.a], decided_[part.op == PartOp::Not ? part.a : part.b]);
    }
    if (known == 0) return 0;
    if (finds_truths) find_truths(part, known, truths_[i]);
    decided_[i] = part.op == PartOp::Until ? until(part).first_open(times_.first(known)) : known;
  }
  return decided_[outlook.parts.size() - 1];
}

void Seer::find_truths(const OutlookPart& part, std::size_t rows, Bits& truths) {
  if (part.op == PartOp::Until) {
    const bool is_timed = part.timing.interval != logic::kUntimed && times_.size() > 1;
    if (is_timed && !spacing_) spacing_ = spacing_of(times_);
    return until(part).find(times_.first(rows), spacing_.value_or(0), truths, scratch_);
  }
  const std::size_t words = (rows + kWordRows - 1) / kWordRows;
  truths.resize(words);
  const auto combine = [&](auto op) {
    const Mask* a = truths_[part.a].data();
    std::transform(a, a + words, truths_[part.b].data(), truths.data(), op);
  };
  switch (part.op) {
    case PartOp::Sieve: {
      const std::size_t stride = program_.sieves.size();
      for (std::size_t i = 0; i < words; ++i) truths[i] = masks_[i * stride + part.a];
      break;
    }
    case PartOp::Not: {
      const Mask* a = truths_[part.a].data();
      std::transform(a, a + words, truths.data(), std::bit_not());
      break;
    }
    case PartOp::And: return combine(std::bit_and());
    case PartOp::Or: return combine(std::bit_or());
    case PartOp::Xor: return combine(std::bit_xor());
    default: std::ranges::fill(truths, ~Mask{0});
  }
}

std::size_t Seer::give(const step::Outlook& outlook, std::size_t sieve, std::size_t known) {
  const step::Hint& hint = program_.hints[program_.sieves[sieve].field];
  const Bits& truths = truths_[outlook.parts.size() - 1];
  std::size_t begin = 0;
  std::size_t end = known;
  if (hint.in_order && known > 0) {
    begin = end_of_last(truths, !hint.truth, known);
    end = horizon(outlook, known, false);
  }
  scratch_.assign(words_, 0);
  set_bits(scratch_, begin, end);
  const std::size_t stride = program_.sieves.size();
  const Mask flip = hint.truth ? 0 : ~Mask{0};
  for (std::size_t i = 0; i < words_; ++i) {
    masks_[i * stride + sieve] = scratch_[i] != 0 ? scratch_[i] & (truths[i] ^ flip) : 0;
  }
  return end - std::min(begin, end);
}

}  // namespace vigil::jit
