#include "vigil/refine/reword.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/refine/uses.h"
#include "vigil/syntax/parse.h"

namespace vigil::refine {
namespace {

using syntax::Expr;
using syntax::Token;

bool takes_in(Span outer, Span inner) {
  return inner.begin >= outer.begin && inner.end <= outer.end;
}

std::vector<Use> uses_of(const Written& written, const Parameter& parameter) {
  std::vector<Use> found;
  for (const std::size_t property : parameter.properties) {
    for (Use& use : uses_in(written.file.properties[property], written.file, written.constants())) {
      const auto is_here = [&](Span span) { return span.begin == use.span.begin; };
      const bool is_it = parameter.is_const ? use.is_const && use.text == parameter.id
                                            : is_here(parameter.span) ||
                                                  std::ranges::any_of(parameter.echoes, is_here);
      if (is_it) found.push_back(std::move(use));
    }
  }
  return found;
}

/// The file's tokens, with other words for the parameter's.
syntax::File with_words(const Written& written, const Refined& refined,
                        const std::vector<Use>& uses) {
  const Parameter& parameter = refined.parameter;
  std::string words = refined.value;
  if (!parameter.is_const && written.source[parameter.span].find(',') != std::string_view::npos) {
    std::ranges::replace(words, '.', ',');
  }
  if (parameter.is_const) {
    const auto& constants = written.spec.constants;
    const auto constant = std::ranges::find(constants, parameter.id, &logic::Constant::name);
    if (std::holds_alternative<trace::Duration>(constant->value)) words += parameter.unit;
  }
  syntax::File file{.tokens = written.file.tokens};
  const std::uint32_t length = parameter.is_const ? 1 : parameter.span.end - parameter.span.begin;
  for (const Use& use : uses) {
    const auto begin = [](const Token& token) { return token.span.begin; };
    const auto first = std::ranges::lower_bound(file.tokens, use.span.begin, {}, begin);
    const auto end = std::ranges::lower_bound(file.tokens, use.span.begin + length, {}, begin);
    if (first == end || first->kind == Token::Kind::Python) continue;
    first->text = words;
    first->span.end = end[-1].span.end;
    file.tokens.erase(first + 1, end);
  }
  return file;
}

/// How far apart two rows may be, or must be.
std::string gap_words(bool is_upper, const std::string& from, const std::string& to) {
  return is_upper ? fmt::format("The bound is the longest wait allowed from {} to {}.", from, to)
                  : fmt::format("The bound is the least time from {} to {} that counts.", from, to);
}

std::string window_words(bool is_upper, const std::string& start, const std::string& what) {
  return fmt::format("The bound is the time from {} {} which {}.", start,
                     is_upper ? "up to" : "after", what);
}

class Gloss {
 public:
  Gloss(const syntax::File& file, Span use) : file_(file), use_(use) {}

  [[nodiscard]] std::string of(const syntax::Sentence& sentence) const {
    for (const syntax::Chain* chain :
         {sentence.cause ? &*sentence.cause : nullptr, &sentence.subject}) {
      if (chain == nullptr) continue;
      const Expr* before = &chain->first;
      for (const syntax::Link& link : chain->links) {
        if (link.time && takes_in(link.time->span, use_)) {
          return gap_words(is_upper(*link.time), row(*before), row(link.event));
        }
        before = &link.event;
      }
    }
    if (sentence.length && takes_in(sentence.length->span, use_)) return of_length(sentence);
    return sentence.time && takes_in(sentence.time->span, use_) ? of_time(sentence) : "";
  }

  [[nodiscard]] std::string of(const Expr& expr) const {
    if (!takes_in(expr.span, use_)) return "";
    for (const Expr& operand : expr.operands) {
      if (takes_in(operand.span, use_)) return of(operand);
    }
    if (expr.interval.empty() || expr.operands.empty()) return "";
    const bool upper = is_upper(expr.interval[0]);
    const Expr& last = expr.operands.back();
    switch (expr.kind) {
      case Expr::Kind::Eventually:
      case Expr::Kind::Until: return gap_words(upper, "a row", "one with " + braced(last));
      case Expr::Kind::Once:
      case Expr::Kind::Since: return age_words(upper, braced(last));
      case Expr::Kind::Always: return window_words(upper, "a row", braced(last) + " must hold");
      case Expr::Kind::Next: return gap_words(upper, "a row", "the next");
      case Expr::Kind::Previous: return gap_words(upper, "the previous row", "a row");
      default:
        return fmt::format("The bound is the age of the {} rows that are looked at.",
                           upper ? "oldest" : "newest");
    }
  }

  [[nodiscard]] std::string of(const syntax::Claim& claim) const {
    using Kind = syntax::Claim::Kind;
    if (claim.within && takes_in(claim.within->span, use_)) {
      const std::string a = syntax::one_line(file_, claim.events.front().span);
      const std::string b = syntax::one_line(file_, claim.events.back().span);
      switch (claim.kind) {
        case Kind::FollowedBy: return gap_words(true, a, b);
        case Kind::PrecededBy: return age_words(true, b);
        case Kind::Prevents: return window_words(true, a, b + " must not occur");
        default: return fmt::format("The bound is how far from {} rows are looked at.", a);
      }
    }
    for (const syntax::Claim& part : claim.parts) {
      if (takes_in(part.span, use_)) return of(part);
    }
    return "";
  }

 private:
  using Pattern = syntax::Sentence::Pattern;

  [[nodiscard]] bool is_upper(const syntax::Interval& interval) const {
    return interval.upper && takes_in(interval.upper->span, use_);
  }
  [[nodiscard]] std::string braced(const Expr& condition) const {
    return "{" + syntax::one_line(file_, ungrouped(condition).span) + "}";
  }
  [[nodiscard]] std::string row(const Expr& condition) const {
    return "a row with " + braced(condition);
  }
  [[nodiscard]] std::string start(const syntax::Sentence& sentence) const {
    return sentence.scope.opens ? "each row with " + braced(*sentence.scope.opens)
                                : "the first row";
  }
  static std::string age_words(bool is_upper, const std::string& what) {
    return fmt::format("The bound is how long ago {} {} have been, and still count.", what,
                       is_upper ? "may at most" : "must at least");
  }

  [[nodiscard]] std::string of_length(const syntax::Sentence& sentence) const {
    const std::string p = braced(sentence.subject.first);
    switch (sentence.pattern) {
      case Pattern::After:
        return fmt::format("The bound is the exact time from {} to a row with {}.", start(sentence),
                           p);
      case Pattern::Repeatedly: return gap_words(true, "a row with " + p, "the next");
      default:
        return fmt::format(
            "The bound is how long each run of {} {} last, up to the row that ends it.", p,
            sentence.pattern == Pattern::LastsAtLeast ? "must" : "may");
    }
  }

  [[nodiscard]] std::string of_time(const syntax::Sentence& sentence) const {
    const bool upper = is_upper(*sentence.time);
    const std::string p = braced(sentence.subject.first);
    const auto trigger = [&] {
      const syntax::Chain& cause = *sentence.cause;
      return row(cause.links.empty() ? cause.first : cause.links.back().event);
    };
    switch (sentence.pattern) {
      case Pattern::Always: return window_words(upper, start(sentence), p + " must hold");
      case Pattern::Never: return window_words(upper, start(sentence), p + " must not hold");
      case Pattern::AtMostRuns:
      case Pattern::AtMostRows: return window_words(upper, start(sentence), p + " is counted");
      case Pattern::Continually: return window_words(upper, trigger(), p + " must hold");
      case Pattern::Precedence:
        return age_words(upper, sentence.subject.links.empty()
                                    ? p
                                    : braced(sentence.subject.links.back().event));
      case Pattern::Response: return gap_words(upper, trigger(), "one with " + p);
      default: return gap_words(upper, start(sentence), "a row with " + p);
    }
  }

  const syntax::File& file_;
  Span use_;
};

}  // namespace

void reword(const Written& written, Refined& refined) {
  const std::vector<Use> uses = uses_of(written, refined.parameter);
  const syntax::File edited = with_words(written, refined, uses);
  for (const std::size_t property : refined.parameter.properties) {
    refined.sentences.push_back({written.spec.properties[property].name,
                                 syntax::one_line(edited, written.file.properties[property].span)});
  }
  for (const syntax::Definition& let : written.file.lets) {
    const auto is_in_let = [&](const Use& use) { return takes_in(let.value.span, use.span); };
    if (std::ranges::none_of(uses, is_in_let)) continue;
    refined.lets.push_back(
        "let " + syntax::one_line(edited, {let.name.span.begin, let.value.span.end}) + ";");
  }
}

std::string meaning_of(const Written& written, const Parameter& parameter) {
  if (parameter.role != Role::TimeBound) return "";
  const std::vector<Use> uses = uses_of(written, parameter);
  if (uses.empty()) return "";
  const Gloss gloss(written.file, uses[0].span);
  for (const syntax::Definition& let : written.file.lets) {
    if (takes_in(let.value.span, uses[0].span)) return gloss.of(let.value);
  }
  const syntax::Property& property = written.file.properties[parameter.properties[0]];
  if (property.per && property.per->idle && takes_in(property.per->idle->span, uses[0].span)) {
    return "The bound is how long a key may go without a row before its trace is complete.";
  }
  return std::visit([&](const auto& body) { return gloss.of(body); }, property.body);
}

}  // namespace vigil::refine
