#include "vigil/report/explain_claim.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "vigil/report/claim_verdicts.h"
#include "vigil/report/claim_words.h"
#include "vigil/report/keys.h"
#include "vigil/report/outline.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

using Kind = run::Claim::Kind;
using Which = run::Claim::Which;
using Strategy = run::Root::Strategy;
using Case = run::Derivation::Case;
using run::Derivation;
using trace::printable;

std::string times(std::int64_t count) {
  if (count == 1) return "once";
  return count == 2 ? "twice" : grouped(count) + " times";
}

/// Follows a derivation down for as long as one case or one part is to blame.
class ClaimNarrator {
 public:
  ClaimNarrator(const ClaimWords& words, const Evidence& e, Explanation& explanation,
                std::vector<std::string>& lines)
      : words_(words),
        finding_(e.finding),
        explanation_(explanation),
        lines_(lines),
        quoted_(e.desk.quoted) {}

  void tell(const Derivation& derivation) {
    const run::Claim& claim = words_.plan.claims[derivation.claim];
    if (!claim.name.empty()) lines_.push_back("in " + printable(claim.name) + ",");
    if (!derivation.cases.empty()) quote(derivation.cases.front());
    switch (claim.kind) {
      case Kind::Absence: return absence(claim, derivation);
      case Kind::Occurrence: return occurrence(claim, derivation);
      case Kind::Not: return outline("what follows `not` holds:", derivation);
      case Kind::Or: return outline("no side of `or` holds:", derivation);
      case Kind::Equiv: return outline("the sides of `equiv` differ:", derivation);
      case Kind::Exists:
        return outline(braced(claim.text) + (derivation.cases.empty() ? " has no items to try"
                                                                      : " holds for no item:"),
                       derivation);
      case Kind::And: return tell(derivation.cases.front().parts.front());
      case Kind::Implies: return implication(derivation.cases.front());
      default: return instance(claim, derivation.cases.front());
    }
  }

  /// Whether some row's values were not kept.
  [[nodiscard]] bool lacks_values() const { return lacks_values_; }

 private:
  void instance(const run::Claim& claim, const Case& one) {
    lines_.push_back(lead(claim, one) + ",");
    limits_ = words_.narrowed(std::move(limits_), claim, one);
    if (const std::optional<Ticks> deadline = words_.deadline(claim, one)) {
      explanation_.deadline = std::min(*deadline, explanation_.deadline.value_or(kNever));
    }
    tell(one.parts.front());
  }

  [[nodiscard]] std::string lead(const run::Claim& claim, const Case& one) const {
    if (claim.is_stretch()) return words_.bound(claim, one);
    if (claim.kind == Kind::ForAll) return "for " + words_.bound(claim, one);
    const char* scope = claim.kind == Kind::After    ? "after"
                        : claim.kind == Kind::Before ? "before"
                                                     : "given";
    const char* which = claim.which == Which::First ? "first" : "last";
    if (one.bindings.empty()) {
      return fmt::format("{} {} {}", scope,
                         claim.which == Which::Each ? "a match of" : std::string("the ") + which,
                         braced(claim.events[0].text));
    }
    const std::string text = fmt::format("{} {}", scope, words_.bound(claim, one));
    return claim.which == Which::Each ? text : fmt::format("{}, the {} match", text, which);
  }

  void implication(const Case& one) {
    lines_.emplace_back("the left side of `implies` holds:");
    add_outline(words_, one.parts.front(), limits_, "  ", lines_);
    tell(one.parts.back());
  }

  void outline(std::string lead, const Derivation& derivation) {
    lines_.push_back(std::move(lead));
    add_cases(words_, derivation, limits_, "  ", lines_);
  }

  void absence(const run::Claim& claim, const Derivation& derivation) {
    lines_.push_back(fmt::format("{} must not occur {},", braced(claim.events[0].text),
                                 words_.range(derivation.segment, limits_)));
    const std::string match = words_.bound(claim, derivation.cases.front());
    lines_.push_back(match.empty() ? "but it did" : "but it did: " + match);
  }

  void occurrence(const run::Claim& claim, const Derivation& derivation) {
    lines_.push_back(fmt::format("{} must occur {}{},", braced(claim.events[0].text),
                                 claim.least == 1 ? "" : "at least " + times(claim.least) + " ",
                                 words_.range(derivation.segment, limits_)));
    const std::int64_t count = derivation.tried.total();
    if (count > 0) {
      return outline(
          fmt::format("but it occurred only {}{}:", times(count), ending(derivation.segment)),
          derivation);
    }
    const bool is_counted = claim.least == 1 || words_.root.strategy != Strategy::Automata;
    lines_.push_back((is_counted ? "but it did not" : "but it occurred less often") +
                     ending(derivation.segment));
    if (finding_.last_subject && finding_.last_subject->position < finding_.at.position) {
      lines_.back() +=
          fmt::format("; the one on {} is out of scope", place(*finding_.last_subject));
    }
  }

  [[nodiscard]] std::string ending(const run::Segment& segment) const {
    if (finding_.cause == Cause::End && finding_.last_row) {
      // Under `last` or `given`, the end also decides what ran out of rows or time before it.
      const bool ran_out =
          segment.end != kNoRow || explanation_.deadline.value_or(kNever) < finding_.last_row->time;
      return ran_out ? "" : " before the trace ended on " + place(*finding_.last_row);
    }
    std::string silence(finding_.in_silence ? kInSilence : "");
    if (finding_.cause != Cause::Deadline || !explanation_.deadline) return silence;
    return " by the deadline, time " +
           trace::format_time(words_.trace.clock, *explanation_.deadline) +
           (finding_.decider ? " (before " + place(*finding_.decider) + ")" : silence);
  }

  [[nodiscard]] std::string place(const run::Witness& row) const {
    return words_.place({row.row, row.line});
  }

  void quote(const Case& one) {
    for (const run::Binding& binding : one.bindings) {
      const std::vector<std::size_t>& fields = words_.plan.variables[binding.variable].fields;
      lacks_values_ = lacks_values_ || binding.values.size() < fields.size();
      if (binding.position != finding_.at.position) continue;
      for (std::size_t i = 0; i < binding.values.size(); ++i) {
        add_once(quoted_, {binding.position, words_.plan.schema.fields[fields[i]].name,
                           binding.values[i].value()});
      }
    }
  }

  const ClaimWords& words_;
  const run::Finding& finding_;
  Explanation& explanation_;
  std::vector<std::string>& lines_;
  std::vector<Quoted>& quoted_;
  Limits limits_;
  bool lacks_values_ = false;
};

/// For an engine that tells only which row is to blame.
std::string bare_sentence(const run::Plan& plan, const run::Property& property,
                          const run::Witness& row, std::vector<Quoted>& values) {
  const Blame blame = blame_of(plan, property.root->claim);
  if (blame.is_one_obligation()) return "it is false on the trace as a whole";
  std::vector<std::string> cells;
  for (const std::size_t field : property.fields) {
    if (field >= row.values.size() || !row.values[field]) continue;
    const Quoted cell{row.position, plan.schema.fields[field].name, row.values[field]->value()};
    if (cell.value.is_missing()) continue;
    add_once(values, cell);
    cells.push_back(cell_words(cell.name, cell.value));
  }
  return fmt::format("this event{} violates it{}",
                     cells.empty() ? "" : fmt::format(" ({})", fmt::join(cells, ", ")),
                     blame.on_trace && row.position == 0 ? ", or the trace as a whole does" : "");
}

}  // namespace

void explain_claim(const Evidence& e, Explanation& explanation) {
  const run::Finding& finding = e.finding;
  const run::Property& property = e.property;
  explanation.rows.push_back({"obligation", &finding.at});
  std::vector<std::string> lines;
  if (finding.derivation) {
    const ClaimWords words{e.plan, e.trace, property.root.value(), finding.cause};
    ClaimNarrator narrator(words, e, explanation, lines);
    narrator.tell(*finding.derivation);
    if (property.per && narrator.lacks_values()) {
      lines.insert(lines.begin(), "for " + key_words(*property.per, finding.key) + ":");
    }
  } else {
    lines = {bare_sentence(e.plan, property, finding.at, e.desk.quoted)};
    explanation.help = "--engine jit also says why";
  }
  for (const std::string& line : lines) explanation.sentence.push_back(e.say(line));
  if (finding.decider && finding.decider->position != finding.at.position) {
    explanation.rows.push_back({"decider", &*finding.decider, false});
  }
  if (finding.cause == Cause::End) {
    if (finding.last_row) explanation.rows.push_back({"last", &*finding.last_row, false});
    explanation.help = help_with_end(e.trace);
  }
}

}  // namespace vigil::report
