#include "vigil/refine/suggest/phrase.h"

#include <fmt/core.h>

#include "vigil/syntax/parse.h"

namespace vigil::refine {
namespace {

using syntax::Expr;

class PhraseReader {
 public:
  explicit PhraseReader(const syntax::File& file) : file_(file) {}

  [[nodiscard]] Phrase read(const syntax::Sentence& sentence) const {
    Phrase phrase{.scope = sentence.scope.kind,
                  .opens = condition(sentence.scope.opens),
                  .closes = condition(sentence.scope.closes),
                  .pattern = sentence.pattern,
                  .subject = condition(sentence.subject.first),
                  .subject_links = links(sentence.subject),
                  .time = time(sentence.time),
                  .without = condition(sentence.without)};
    if (sentence.cause) {
      phrase.cause = condition(sentence.cause->first);
      phrase.cause_links = links(*sentence.cause);
    }
    if (sentence.most) phrase.amount = text(sentence.most->span);
    if (sentence.length) phrase.amount = text(sentence.length->span);
    return phrase;
  }

  [[nodiscard]] std::optional<Phrase> read(const Expr& formula) const {
    const Expr& outer = ungrouped(formula);
    const std::optional<Phrase::Time> when = time_of(outer);
    if (!when || (outer.kind != Kind::Always && outer.kind != Kind::Eventually)) return {};
    const Expr& body = ungrouped(outer.operands[0]);
    Phrase phrase{.subject = condition(body), .time = *when};
    if (outer.kind == Kind::Eventually) {
      phrase.pattern = Pattern::Eventually;
      if (when->empty() && body.kind == Kind::Always && body.interval.empty()) {
        phrase = {.pattern = Pattern::LongRun, .subject = condition(body.operands[0])};
      }
    } else if (body.kind == Kind::Not) {
      phrase.pattern = Pattern::Never;
      phrase.subject = condition(body.operands[0]);
    } else if (body.kind == Kind::Implies && when->empty()) {
      phrase.hides_trigger = true;
      return conditional(body).value_or(phrase);
    }
    return phrase;
  }

  [[nodiscard]] std::string probability(const syntax::Probability& written) const {
    using Relation = syntax::Probability::Relation;
    const Relation relation = written.relation;
    return fmt::format("with a probability {} {}{}",
                       relation == Relation::AtLeast  ? "of at least"
                       : relation == Relation::AtMost ? "of at most"
                       : relation == Relation::Above  ? "greater than"
                                                      : "lower than",
                       text(written.amount.span), written.percent ? "%" : "");
  }

 private:
  using Kind = Expr::Kind;
  using Pattern = Phrase::Pattern;

  [[nodiscard]] std::string text(Span span) const { return syntax::one_line(file_, span); }
  [[nodiscard]] std::string condition(const Expr& expr) const { return text(ungrouped(expr).span); }
  [[nodiscard]] std::string condition(const std::optional<Expr>& expr) const {
    return expr ? condition(*expr) : "";
  }

  [[nodiscard]] Phrase::Time time(const std::optional<syntax::Interval>& interval) const {
    Phrase::Time time;
    if (!interval) return time;
    const auto& [lower, upper, span] = *interval;
    if (lower && lower->text != "0") time.lower = text(lower->span);
    if (upper && upper->kind != syntax::Bound::Kind::Infinite) time.upper = text(upper->span);
    // `[5, inf s)`: the unit that was lent must stay.
    if (upper && upper->unit && time.upper.empty() && !time.lower.empty() && !lower->unit) {
      time.lower += fmt::format(" {}", symbol(*upper->unit));
    }
    // `after 0` still makes a scope open at every Q.
    if (time.empty() && lower) time.lower = "0";
    return time;
  }

  /// Nothing if a sentence cannot say it.
  [[nodiscard]] std::optional<Phrase::Time> time_of(const Expr& expr) const {
    if (expr.strict) return std::nullopt;
    if (expr.interval.empty()) return Phrase::Time{};
    const syntax::Interval& interval = expr.interval[0];
    const bool is_endless = interval.upper->kind == syntax::Bound::Kind::Infinite;
    if (interval.lower->open || (interval.upper->open && !is_endless)) return std::nullopt;
    return time(interval);
  }

  [[nodiscard]] std::vector<Phrase::Link> links(const syntax::Chain& chain) const {
    std::vector<Phrase::Link> all;
    all.reserve(chain.links.size());
    for (const syntax::Link& link : chain.links) {
      all.push_back({condition(link.event), time(link.time), condition(link.without)});
    }
    return all;
  }

  [[nodiscard]] std::optional<Phrase> conditional(const Expr& implication) const {
    const Expr& demand = ungrouped(implication.operands[1]);
    const std::optional<Phrase::Time> when = time_of(demand);
    Phrase phrase{.cause = condition(implication.operands[0])};
    switch (demand.kind) {
      case Kind::Eventually: phrase.pattern = Pattern::Response; break;
      case Kind::Once: phrase.pattern = Pattern::Precedence; break;
      case Kind::Always: phrase.pattern = Pattern::Continually; break;
      default: return std::nullopt;
    }
    if (!when) return std::nullopt;
    phrase.subject = condition(demand.operands[0]);
    phrase.time = *when;
    return phrase;
  }

  const syntax::File& file_;
};

// Each of these starts with a space, unless it is empty.

std::string time_words(const Phrase::Time& time) {
  if (time.lower.empty()) return time.upper.empty() ? "" : " within " + time.upper;
  return time.upper.empty() ? " after " + time.lower
                            : " between " + time.lower + " and " + time.upper;
}

std::string without_words(const std::string& condition) {
  return condition.empty() ? "" : " without {" + condition + "} in between";
}

std::string link_words(const std::vector<Phrase::Link>& links, const char* joint,
                       const char* ending) {
  std::string words;
  for (const Phrase::Link& link : links) {
    words += fmt::format(" {} {{{}}}{}{}", joint, link.event, time_words(link.time),
                         without_words(link.without));
  }
  return links.empty() ? "" : words + ending;
}

std::string scope_words(const Phrase& phrase) {
  switch (phrase.scope) {
    case Phrase::Scope::Before: return "Before {" + phrase.closes + "}";
    case Phrase::Scope::After: return "After {" + phrase.opens + "}";
    case Phrase::Scope::Between:
      return "Between {" + phrase.opens + "} and {" + phrase.closes + "}";
    case Phrase::Scope::AfterUntil:
      return "After {" + phrase.opens + "} until {" + phrase.closes + "}";
    case Phrase::Scope::Globally: break;
  }
  return "Globally";
}

std::string pattern_words(const Phrase& phrase) {
  using enum Phrase::Pattern;
  const std::string p = "{" + phrase.subject + "}";
  const std::string time = time_words(phrase.time);
  const std::string without = without_words(phrase.without);
  const std::string lasts = "once " + p + " becomes satisfied it remains so for ";
  const std::string cause = "if {" + phrase.cause + "}";
  const std::string responds = cause +
                               link_words(phrase.cause_links, "followed by", " have occurred") +
                               " then in response " + p;
  switch (phrase.pattern) {
    case Always: return "it is always the case that " + p + " holds" + time;
    case Never: return "it is never the case that " + p + " holds" + time;
    case Eventually: return p + " eventually holds" + time;
    case AtMostRuns:
      return p + " holds at most " + phrase.amount + (phrase.amount == "1" ? " time" : " times") +
             time;
    case AtMostRows:
      return p + " holds on at most " + phrase.amount + (phrase.amount == "1" ? " row" : " rows") +
             time;
    case After: return p + " holds after " + phrase.amount;
    case LongRun: return p + " holds in the long run";
    case Until:
      return "{" + phrase.cause + "} holds without interruption until " + p + " holds" + time;
    case LastsAtLeast: return lasts + "at least " + phrase.amount;
    case LastsLessThan: return lasts + "less than " + phrase.amount;
    case LastsAtMost: return lasts + "at most " + phrase.amount;
    case Repeatedly:
      return p + " holds repeatedly" + (phrase.amount.empty() ? "" : " every " + phrase.amount);
    case Precedence:
      return cause + link_words(phrase.cause_links, "and afterwards", "") +
             " holds then it must be the case that " + p +
             (phrase.subject_links.empty()
                  ? " has occurred"
                  : link_words(phrase.subject_links, "and afterwards", " have occurred")) +
             time + without;
    case Response:
      return responds + " eventually holds" + time + without +
             link_words(phrase.subject_links, "followed by", "");
    case Continually: break;
  }
  return responds + " holds continually" + time;
}

}  // namespace

std::optional<Phrase> phrase_of(const syntax::Property& property, const syntax::File& file) {
  const PhraseReader reader(file);
  std::optional<Phrase> phrase;
  if (const auto* sentence = std::get_if<syntax::Sentence>(&property.body)) {
    phrase = reader.read(*sentence);
  } else if (const auto* formula = std::get_if<Expr>(&property.body)) {
    phrase = reader.read(*formula);
    // A formula's share may be of other rows than the sentence's.
    if (property.probability && phrase && phrase->cause.empty()) return std::nullopt;
  }
  if (phrase && property.probability)
    phrase->probability = reader.probability(*property.probability);
  return phrase;
}

std::string words_of(const Phrase& phrase) {
  return fmt::format("{}, {}{}{}.", scope_words(phrase), pattern_words(phrase),
                     phrase.probability.empty() ? "" : " ", phrase.probability);
}

bool holds_on_suffixes(const Phrase& phrase) {
  using enum Phrase::Pattern;
  switch (phrase.pattern) {
    case Always:
    case Never:
    case AtMostRuns:
    case AtMostRows: return phrase.time.empty();
    case Eventually:
    case After:
    case Until:
    case Precedence: return false;
    default: return true;
  }
}

bool holds_on_prefixes(const Phrase& phrase) {
  using enum Phrase::Pattern;
  switch (phrase.pattern) {
    case Eventually:
    case After:
    case LongRun:
    case Until:
    case Response: return false;
    case Repeatedly: return !phrase.amount.empty();
    default: return true;
  }
}

std::string opposite_of(const std::string& condition) {
  const bool is_atom = condition.find_first_of(" <>=!&|") == std::string::npos;
  return is_atom ? "not " + condition : "not (" + condition + ")";
}

}  // namespace vigil::refine
