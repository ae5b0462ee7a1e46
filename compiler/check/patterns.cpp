#include "vigil/check/patterns.h"

#include <optional>

#include "vigil/check/sentence_parts.h"
#include "vigil/check/terms.h"
#include "vigil/diagnostics/mistake.h"

namespace vigil::check {
namespace {

using logic::Property;
using Pattern = syntax::Sentence::Pattern;
using Worded = logic::Wording::Pattern;

constexpr Property::At kFirstRow = Property::At::FirstRow;
constexpr bool kStrictly = true;

struct Obligation {
  Worded pattern;
  Property::At at = Property::At::EveryRow;
  bool in_window = false;  ///< Only the rows whose time since the stretch began lies in the Time.
  std::optional<Term> trigger = {};
  Term demand;
  std::optional<Term> sought = {};
  bool every_opening = false;
};

class Table : Terms {
 public:
  Table(const SentenceParts& parts, logic::Formulas make) : Terms(make), parts_(parts) {}

  Obligation obligation(Pattern pattern, bool has_probability) {
    const Term& p = parts_.subject.first;
    const Time& time = parts_.time;
    const bool timed = !time.text.empty();
    // clang-format off
    switch (pattern) {
      case Pattern::Always:
        return {.pattern = Worded::Always, .in_window = true,
                .demand = p, .every_opening = timed};
      case Pattern::Never:
        return {.pattern = Worded::Never, .in_window = true,
                .demand = negation(p), .sought = p, .every_opening = timed};
      case Pattern::Eventually:
        return {.pattern = Worded::Eventually, .at = kFirstRow,
                .demand = eventually(p, time), .sought = p, .every_opening = timed};
      case Pattern::AtMostRuns:
        return {.pattern = Worded::AtMostRuns, .in_window = true,
                .demand = at_most(p, true, parts_.most, time), .sought = p, .every_opening = timed};
      case Pattern::AtMostRows:
        return {.pattern = Worded::AtMostRows, .in_window = true,
                .demand = at_most(p, false, parts_.most, time), .sought = p, .every_opening = timed};
      case Pattern::After:
        return {.pattern = Worded::After, .at = kFirstRow,
                .demand = eventually(p, time), .sought = p, .every_opening = true};
      case Pattern::LongRun:
        if (has_probability) return {.pattern = Worded::LongRun, .demand = p};
        return {.pattern = Worded::LongRun, .at = kFirstRow,
                .demand = eventually(always(p)), .sought = p};
      case Pattern::Until:
        return {.pattern = Worded::Until, .at = kFirstRow,
                .demand = until(parts_.cause->first, p, time), .sought = p, .every_opening = true};
      case Pattern::LastsAtLeast:
        return {.pattern = Worded::LastsAtLeast, .trigger = rise(p),
                .demand = always(p, time), .sought = p};
      case Pattern::LastsLessThan:
        return {.pattern = Worded::LastsLessThan, .trigger = run_starts(p),
                .demand = negation(outlasts(p)), .sought = p};
      case Pattern::LastsAtMost:
        return {.pattern = Worded::LastsAtMost, .trigger = run_starts(p),
                .demand = negation(outlasts(p)), .sought = p};
      case Pattern::Repeatedly:
        if (!timed) return {.pattern = Worded::Repeatedly, .demand = eventually(p), .sought = p};
        return {.pattern = Worded::Repeatedly, .trigger = either(first_row(), p),
                .demand = recurs(p), .sought = p};
      case Pattern::Precedence: {
        const Term earlier = ends(parts_.subject);
        return {.pattern = Worded::Precedence, .trigger = starts(*parts_.cause),
                .demand = since(avoids(parts_.without), earlier, time), .sought = earlier};
      }
      case Pattern::Response: {
        const Term later = starts(parts_.subject);
        return {.pattern = Worded::Response, .trigger = ends(*parts_.cause),
                .demand = until(avoids(parts_.without), later, time), .sought = later};
      }
      case Pattern::Continually:
        return {.pattern = Worded::Continually, .trigger = ends(*parts_.cause),
                .demand = always(p, time), .sought = p};
    }
    // clang-format on
    throw InternalError("a pattern has no meaning");
  }

 private:
  Term avoids(const std::optional<Term>& z) { return z ? negation(*z) : truth(); }

  /// Unlike `rise`, it can hold on a stretch's first row.
  Term run_starts(const Term& p) { return both(p, negation(previous(p))); }

  Term outlasts(const Term& p) {
    const Term lasts = always(p, parts_.time);
    return both(lasts, time_left(parts_.beyond));
  }

  Term recurs(const Term& p) {
    const Term again = eventually(p, parts_.time);
    return either(again, negation(time_left(parts_.beyond)));
  }

  /// Holds on the first row of the chain.
  Term starts(const Chain& chain) {
    Term rest = chain.links.empty() ? chain.first : chain.links.back().event;
    for (std::size_t i = chain.links.size(); i-- > 0;) {
      const Term clear = avoids(chain.links[i].without);
      const Term from = both(i == 0 ? chain.first : chain.links[i - 1].event, clear);
      rest = both(from, until(clear, rest, chain.links[i].time, kStrictly));
    }
    return rest;
  }

  /// Holds on the last row of the chain.
  Term ends(const Chain& chain) {
    Term so_far = chain.first;
    for (const Link& link : chain.links) {
      const Term clear = avoids(link.without);
      so_far = both(link.event, since(clear, both(so_far, clear), link.time, kStrictly));
    }
    return so_far;
  }

  const SentenceParts& parts_;
};

}  // namespace

void lower_pattern(const syntax::Sentence& sentence, Lowering& lowering, Property& property) {
  const SentenceParts parts = lower_parts(sentence, lowering);
  const Obligation obligation = Table(parts, lowering.formulas(property.span))
                                    .obligation(sentence.pattern, property.probability.has_value());
  property.at = obligation.at;
  if (obligation.in_window) property.window = parts.time.id;
  property.trigger = condition_of(obligation.trigger);
  property.demand = obligation.demand.condition();
  property.sought = condition_of(obligation.sought);
  property.scope.every_opening =
      obligation.every_opening && property.scope.kind == logic::Scope::Kind::After;
  property.wording = wording_of(parts, obligation.pattern);

  lowering.limit_depth(property.demand.node, property.span);
  if (property.trigger) lowering.limit_depth(property.trigger->node, property.span);
}

}  // namespace vigil::check
