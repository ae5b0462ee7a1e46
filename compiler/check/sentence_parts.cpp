#include "vigil/check/sentence_parts.h"

#include <fmt/core.h>

#include <string>

#include "vigil/check/amounts.h"
#include "vigil/diagnostics/mistake.h"

namespace vigil::check {
namespace {

using syntax::Bound;
using syntax::Expr;
using Pattern = syntax::Sentence::Pattern;

Term braced(const Expr& braces, Lowering& lowering) {
  const logic::Condition inner = lowering.condition(braces);
  const Expr& written = ungrouped(braces);
  const bool is_atom = written.operands.empty() || written.kind == Expr::Kind::Call;
  return {lowering.formulas(braces.span).whole(inner.node), inner.text,
          is_atom ? Term::Fit::Anywhere : Term::Fit::Alone};
}

std::optional<Term> braced(const std::optional<Expr>& braces, Lowering& lowering) {
  return braces ? std::optional(braced(*braces, lowering)) : std::nullopt;
}

std::string bound_text(const Bound& bound) {
  const std::string_view gap = bound.kind == Bound::Kind::Number ? "" : " ";
  return bound.unit ? fmt::format("{}{}{}", bound.text, gap, symbol(*bound.unit)) : bound.text;
}

Time time_of(const std::optional<syntax::Interval>& written, Lowering& lowering) {
  if (!written) return {};
  const auto& [lower, upper, span] = *written;
  return {
      lowering.interval(*written),
      fmt::format("{}{}, {}{}", lower && lower->open ? '(' : '[', lower ? bound_text(*lower) : "0",
                  upper ? bound_text(*upper) : "inf", upper && !upper->open ? ']' : ')')};
}

Chain chain_of(const syntax::Chain& written, Lowering& lowering) {
  Chain chain{braced(written.first, lowering), {}};
  // Each link nests the next, and repeats its text, so an absurd chain is stopped early.
  if (std::ssize(written.links) > kMostDepth) fail_too_deep(written.links[kMostDepth].event.span);
  for (const syntax::Link& link : written.links) {
    chain.links.push_back({braced(link.event, lowering), time_of(link.time, lowering),
                           braced(link.without, lowering)});
  }
  return chain;
}

Bound opened(Bound bound, bool open) {
  bound.open = open;
  return bound;
}

/// `[t, t]`, `[0, t)`, `[0, t]` or `(0, t]`.
void lower_length(Pattern pattern, const Bound& t, Lowering& lowering, SentenceParts& parts) {
  const bool from_open = pattern == Pattern::Repeatedly;
  const bool to_open = pattern == Pattern::LastsAtLeast || pattern == Pattern::LastsLessThan;
  if (lowering.length(t).amount.billionths == 0 && (from_open || to_open)) {
    fail(t.span, "this length of time must be more than 0",
         pattern == Pattern::LastsAtLeast    ? "everything lasts for at least 0"
         : pattern == Pattern::LastsLessThan ? "nothing lasts for less than 0"
                                             : "a recurrence comes at a later time");
  }
  const Bound zero{Bound::Kind::Number, "0", std::nullopt, from_open, t.span};
  parts.time = time_of(
      syntax::Interval{pattern == Pattern::After ? t : zero, opened(t, to_open), t.span}, lowering);
  if (pattern == Pattern::After || pattern == Pattern::LastsAtLeast) return;
  parts.beyond = {lowering.interval({opened(t, !to_open), std::nullopt, t.span}),
                  (to_open ? ">= " : "> ") + bound_text(t)};
}

std::vector<logic::Wording::Link> worded(const std::vector<Link>& links) {
  std::vector<logic::Wording::Link> words;
  words.reserve(links.size());
  for (const Link& link : links) {
    words.push_back({link.event.condition(), link.time.id, condition_of(link.without)});
  }
  return words;
}

}  // namespace

SentenceParts lower_parts(const syntax::Sentence& sentence, Lowering& lowering) {
  SentenceParts parts;
  if (sentence.cause) parts.cause = chain_of(*sentence.cause, lowering);
  parts.subject = chain_of(sentence.subject, lowering);
  parts.time = time_of(sentence.time, lowering);
  if (sentence.length) lower_length(sentence.pattern, *sentence.length, lowering, parts);
  parts.without = braced(sentence.without, lowering);
  if (sentence.most) parts.most = count_of(*sentence.most, lowering.symbols());
  if (sentence.repeated && braced(*sentence.repeated, lowering).node != parts.cause->first.node) {
    fail(sentence.repeated->span, "the closing 'before' must repeat the condition after 'if'",
         fmt::format("write 'before {{{}}}', or leave it out", parts.cause->first.text));
  }
  return parts;
}

logic::Wording wording_of(const SentenceParts& parts, logic::Wording::Pattern pattern) {
  logic::Wording wording;
  wording.pattern = pattern;
  if (parts.cause) {
    wording.cause = parts.cause->first.condition();
    wording.cause_links = worded(parts.cause->links);
  }
  wording.subject = parts.subject.first.condition();
  wording.subject_links = worded(parts.subject.links);
  wording.time = parts.time.id;
  wording.without = condition_of(parts.without);
  wording.most = parts.most;
  return wording;
}

}  // namespace vigil::check
