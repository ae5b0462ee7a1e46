#include "vigil/report/verdicts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "vigil/report/claim_verdicts.h"
#include "vigil/report/shares.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

using Shape = run::Property::Shape;

bool has_scope(const run::Property& property) { return property.opens || property.closes; }

bool is_one_obligation(const run::Property& property) {
  return property.at_first_row && !has_scope(property) && !property.per;
}

/// What a property's triggers are to its author.
const char* noun_of(const run::Property& property) {
  if (property.shape == Shape::Lasts || property.shape == Shape::Ceases) return "run";
  if (property.shape == Shape::Recurs) return "wait";
  if (property.trigger) return property.trigger->links.empty() ? "trigger" : "sequence";
  if (!property.at_first_row) return "row";
  if (has_scope(property)) return "stretch";
  if (!property.per) return "trace";
  return property.per->until || property.per->idle ? "per-key trace" : "key";
}

/// Follows a count of what is pending.
std::string warm_up_words(const run::PropertyResult& result) {
  if (result.excused == 0) return "";
  const std::string which =
      result.excused == result.pending ? "" : grouped(result.excused) + " of ";
  return ", " + which + "which failed in the warm-up for want of a past";
}

std::string more_pending(const run::PropertyResult& result) {
  if (result.pending == 0) return "";
  return fmt::format(", with {} more pending{}", grouped(result.pending), warm_up_words(result));
}

std::string inconclusive(const run::Plan& plan, const run::Property& property,
                         const run::PropertyResult& result) {
  if (result.overflowed) return "inconclusive: a queue was full";
  if (property.root ? !blame_of(plan, property.root->claim).on_scopes
                    : is_one_obligation(property)) {
    return result.excused > 0 ? "inconclusive: it failed in the warm-up for want of a past"
                              : "inconclusive: more rows could decide it either way";
  }
  if (property.root) return counts_of(plan, property.root->claim, result) + warm_up_words(result);
  return fmt::format("inconclusive: pending on {} of {}{}", grouped(result.pending),
                     counted(result.triggers, noun_of(property)), warm_up_words(result));
}

std::string violated(const run::Plan& plan, const run::Property& property,
                     const run::PropertyResult& result) {
  std::string text = "violated";
  if (property.root) {
    text = counts_of(plan, property.root->claim, result);
  } else if (!is_one_obligation(property)) {
    text += fmt::format(" on {} of {}", grouped(result.violations),
                        counted(result.triggers, noun_of(property)));
  }
  if (result.at_end == result.violations) {
    text += ", only because the trace ends";
  } else if (result.at_end > 0) {
    text += fmt::format(", {} of them only because the trace ends", grouped(result.at_end));
  }
  return text + more_pending(result);
}

std::string judged_by_share(const run::Property& property, const run::PropertyResult& result,
                            const Share& share) {
  const Obligations counts = result.obligations();
  const std::string text =
      fmt::format("{}: met on {} of {}, or {}, where {} is required", verdict_name(result),
                  grouped(counts.held()), counted(counts.decided(), noun_of(property)),
                  percent(share.value, *property.probability), bound_words(*property.probability));
  return text + more_pending(result);
}

std::string why_no_stretch(const run::Plan& plan, const run::Property& property) {
  if (!property.opens)
    return "no row came before an occurrence of " + named(plan, *property.closes);
  const std::string opens = named(plan, *property.opens);
  if (!property.closes) return opens + " never occurred";
  return fmt::format(property.needs_close
                         ? fmt::runtime("no stretch was opened by {} and closed by {}")
                         : fmt::runtime("{} never occurred without {}"),
                     opens, named(plan, *property.closes));
}

std::string what_never_occurred(const run::Plan& plan, const run::Property& property) {
  const bool has_trigger = property.trigger && property.shape != Shape::Recurs;
  if (!has_trigger && !property.has_window) {
    return has_scope(property) ? why_no_stretch(plan, property) : "it was never triggered";
  }
  std::string text = "no row lay within the time given";
  if (has_trigger) {
    text = named(plan, *property.trigger) +
           (property.shape == Shape::Lasts ? " never turned true" : " never occurred") +
           (has_scope(property) ? " within the scope" : "");
  }
  // The count of triggers cannot tell an idle scope from none.
  return has_scope(property) ? text + ", or " + why_no_stretch(plan, property) : text;
}

}  // namespace

const char* failed_on(const run::PropertyResult& result, FailOn fail_on) {
  if (fail_on.vacuous && result.is_vacuous()) return "vacuous";
  return fail_on.inconclusive && result.verdict == Verdict::Inconclusive ? "inconclusive" : nullptr;
}

const char* verdict_name(const run::PropertyResult& result) {
  if (!result.verdict) return "unknown";
  if (result.verdict == Verdict::Holds) return "holds";
  return result.verdict == Verdict::Violated ? "violated" : "inconclusive";
}

std::string verdict_words(const run::Plan& plan, const run::TraceResult& trace,
                          std::size_t property) {
  const run::Property& stated = plan.properties[property];
  const run::PropertyResult& result = trace.properties[property];
  if (!result.verdict) return "unknown: the trace was not read to its end";
  if (trace.is_partial() && stated.root) {
    const bool is_one = blame_of(plan, stated.root->claim).is_one_obligation();
    return fmt::format("violated{} before the reading stopped",
                       is_one ? "" : " by " + counted(result.violations, "event"));
  }
  if (trace.is_partial()) {
    return fmt::format("violated on {} before the reading stopped",
                       counted(result.violations, "row"));
  }
  if (result.is_vacuous()) return "holds, but vacuously: " + explain_vacuity(plan, trace, property);
  if (result.verdict == Verdict::Inconclusive) return inconclusive(plan, stated, result);
  if (stated.probability) return judged_by_share(stated, result, share_of(result).value());
  if (result.verdict == Verdict::Violated) return violated(plan, stated, result);
  if (stated.root) return counts_of(plan, stated.root->claim, result);
  if (is_one_obligation(stated)) return "holds on the whole trace";
  return "holds on " + counted(result.triggers, noun_of(stated));
}

std::string explain_vacuity(const run::Plan& plan, const run::TraceResult& trace,
                            std::size_t property) {
  const run::Property& stated = plan.properties[property];
  if (trace.rows == 0) {
    return trace.omissions.unchosen_rows > 0 ? "no row was chosen" : "the trace has no rows";
  }
  if (stated.root) return why_untriggered(plan, trace, stated.root->claim);
  if (!stated.per) return what_never_occurred(plan, stated);
  const bool needs_only_rows = (!stated.trigger || stated.shape == Shape::Recurs) &&
                               !has_scope(stated) && !stated.has_window;
  if (!trace.properties[property].keyless && !needs_only_rows) {
    return "for each key, " + what_never_occurred(plan, stated);
  }
  return trace::printable(fmt::format("no row had a key ({})", fmt::join(stated.per->parts, ", ")));
}

}  // namespace vigil::report
