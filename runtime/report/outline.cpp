#include "vigil/report/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

using Kind = run::Claim::Kind;
using Case = run::Derivation::Case;
using Lines = std::vector<std::string>;
using run::Derivation;

const char* truth_mark(Truth truth) {
  if (truth == Truth::False) return "✗";
  return truth >= Truth::TrueSoFar ? "✓" : "?";
}

bool has_one_case(const run::Claim& claim) {
  return claim.is_scope() && !claim.is_stretch() && claim.which != run::Claim::Which::Each;
}

/// While its segment is open, so is each instance of `given`, whatever its part is.
bool is_undecided(const run::Claim& claim, const Derivation& derivation) {
  return claim.kind == Kind::Given && derivation.truth == Truth::Unknown;
}

/// What was found. A search that stops once the outcome is settled gives no count.
std::string findings_of(const ClaimWords& words, const Derivation& derivation) {
  const run::Claim& claim = words.plan.claims[derivation.claim];
  const Truth truth = derivation.truth;
  const std::int64_t count = derivation.tried.total();
  const char* so_far = truth == Truth::TrueSoFar || truth == Truth::FalseSoFar ? " so far" : "";
  const bool is_quantifier = claim.events.empty();
  if (count == 0) {
    if (claim.kind == Kind::Occurrence && claim.least == 0) return "none is needed";
    if (is_quantifier) return "no items";
    return fmt::format("{}{}", claim.is_stretch() ? "no stretch" : "no match", so_far);
  }
  const char* only = claim.kind == Kind::Occurrence && truth != Truth::True ? "only " : "";
  if (claim.is_pattern() && count == 1) {
    return fmt::format("found {}{}{}", only, words.bound(claim, derivation.cases[0]), so_far);
  }
  if (claim.kind == Kind::Absence) return "found";
  if (has_one_case(claim)) {
    const bool may_change = truth == Truth::Unknown && derivation.cases[0].truth != truth;
    return words.bound(claim, derivation.cases[0]) + (may_change ? ", but more rows may come" : "");
  }
  if (truth == (claim.kind == Kind::Exists ? Truth::True : Truth::False) &&
      claim.kind != Kind::Occurrence) {
    return "";
  }
  if (is_quantifier) return counted(count, "item");
  const bool is_enough = claim.kind == Kind::Occurrence && truth == Truth::True;
  return (is_enough ? "at least " : only) +
         counted(count, claim.is_stretch() ? "stretch" : "match") + so_far;
}

void add_omitted(const run::Claim& claim, const Derivation& derivation, const std::string& margin,
                 Lines& lines) {
  const auto add = [&](std::initializer_list<Truth> truths, const char* one, const char* several) {
    std::int64_t shown = 0;
    std::int64_t tried = 0;
    for (const Truth truth : truths) {
      shown += std::ranges::count(derivation.cases, truth, &Case::truth);
      tried += derivation.tried[truth];
    }
    if (shown == 0 || shown == tried) return;
    const char* verb = tried - shown == 1 ? one : several;
    lines.push_back(fmt::format("{}and {} more{}", margin, grouped(tried - shown), verb));
  };
  using enum Truth;
  if (claim.is_pattern() || is_undecided(claim, derivation)) {
    return add({False, FalseSoFar, Unknown, TrueSoFar, True}, "", "");
  }
  add({False}, " that fails", " that fail");
  add({FalseSoFar, Unknown}, " that is pending", " that are pending");
  add({TrueSoFar, True}, " that holds", " that hold");
}

void add_parts(const ClaimWords& words, const run::Claim& claim, const Case& one,
               const Limits& limits, const std::string& margin, Lines& lines) {
  for (const Derivation& part : one.parts) {
    const run::Claim& inner = words.plan.claims[part.claim];
    const bool goes_on = (claim.kind == Kind::And || claim.kind == Kind::Or) &&
                         inner.kind == claim.kind && inner.name.empty();
    (goes_on ? add_cases : add_outline)(words, part, words.narrowed(limits, claim, one), margin,
                                        lines);
  }
}

}  // namespace

void add_outline(const ClaimWords& words, const Derivation& derivation, const Limits& limits,
                 const std::string& margin, Lines& lines) {
  const run::Claim& claim = words.plan.claims[derivation.claim];
  std::string line = fmt::format(
      "{}{} {}", margin, truth_mark(derivation.truth),
      trace::printable(claim.name.empty() ? claim.text : claim.name + ": " + claim.text));
  if (!claim.events.empty()) line += ", " + words.range(derivation.segment, limits);
  const std::string findings = claim.is_connective() ? "" : findings_of(words, derivation);
  lines.push_back(findings.empty() ? line : line + ": " + findings);
  if (claim.is_pattern() && derivation.tried.total() == 1) return;
  add_cases(words, derivation, limits, margin + "  ", lines);
}

void add_cases(const ClaimWords& words, const Derivation& derivation, const Limits& limits,
               const std::string& margin, Lines& lines) {
  const run::Claim& claim = words.plan.claims[derivation.claim];
  for (const Case& one : derivation.cases) {
    if (claim.is_pattern()) {
      lines.push_back(margin + words.bound(claim, one));
    } else if (claim.is_connective() || has_one_case(claim)) {
      add_parts(words, claim, one, limits, margin, lines);
    } else {
      const Truth truth = is_undecided(claim, derivation) ? Truth::Unknown : one.truth;
      lines.push_back(fmt::format("{}{} {}", margin, truth_mark(truth), words.bound(claim, one)));
      add_parts(words, claim, one, limits, margin + "  ", lines);
    }
  }
  add_omitted(claim, derivation, margin, lines);
}

}  // namespace vigil::report
