// Lowers the conditions and bounds of a sentence, which its pattern then puts together.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/check/lowering.h"
#include "vigil/check/terms.h"
#include "vigil/logic/spec.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

struct Link {
  Term event;
  Time time;
  std::optional<Term> without;
};

struct Chain {
  Term first;
  std::vector<Link> links;
};

/// As in syntax::Sentence. Each condition is an Op::Whole.
struct SentenceParts {
  std::optional<Chain> cause;
  Chain subject;
  Time time;    ///< For a pattern with one length of time, the interval that it makes of it.
  Time beyond;  ///< For such a pattern, the times after that interval.
  std::optional<Term> without;
  std::int64_t most = 0;
};

SentenceParts lower_parts(const syntax::Sentence& sentence, Lowering& lowering);

logic::Wording wording_of(const SentenceParts& parts, logic::Wording::Pattern pattern);

inline std::optional<logic::Condition> condition_of(const std::optional<Term>& term) {
  return term ? std::optional(term->condition()) : std::nullopt;
}

}  // namespace vigil::check
