#include "vigil/report/claim_verdicts.h"

#include <fmt/core.h>

#include "vigil/report/wording.h"

namespace vigil::report {
namespace {

using Kind = run::Claim::Kind;

bool blames_own_match(const run::Claim& claim) {
  return claim.kind == Kind::Before && claim.which == run::Claim::Which::Each;
}

void add_blame(const run::Plan& plan, std::size_t id, bool in_scope, Blame& blame) {
  const run::Claim& claim = plan.claims[id];
  if (blames_own_match(claim)) {
    blame.on_scopes = true;
  } else if (claim.is_scope()) {
    add_blame(plan, claim.parts[0], true, blame);
  } else if (claim.kind == Kind::And || claim.kind == Kind::ForAll) {
    for (const std::size_t part : claim.parts) add_blame(plan, part, in_scope, blame);
  } else if (claim.kind == Kind::Implies) {
    add_blame(plan, claim.parts[1], in_scope, blame);
  } else {
    (in_scope ? blame.on_scopes : blame.on_trace) = true;
    blame.on_matches = blame.on_matches || claim.kind == Kind::Absence;
  }
}

/// `1 of 456 triggering events`, if each that is counted is one of them.
std::string share_words(Blame blame, std::int64_t count, std::int64_t triggers) {
  if (blame.on_matches || blame.on_trace) return counted(count, "event");
  return fmt::format("{} of {}", grouped(count), counted(triggers, "triggering event"));
}

}  // namespace

Blame blame_of(const run::Plan& plan, std::size_t claim) {
  Blame blame;
  add_blame(plan, claim, false, blame);
  return blame;
}

std::string counts_of(const run::Plan& plan, std::size_t claim, const run::PropertyResult& result) {
  const Blame blame = blame_of(plan, claim);
  if (result.verdict == Verdict::Holds) {
    return blame.on_trace ? "holds on the whole trace"
                          : "holds on " + counted(result.triggers, "triggering event");
  }
  if (result.verdict == Verdict::Violated) {
    if (blame.is_one_obligation()) return "violated";
    return "violated by " + share_words(blame, result.violations, result.triggers);
  }
  if (!blame.on_scopes) return "inconclusive: more rows could decide it either way";
  return "inconclusive: pending on " + share_words(blame, result.pending, result.triggers);
}

std::string why_untriggered(const run::Plan& plan, std::size_t claim) {
  const run::Claim& whole = plan.claims[claim];
  const auto why = [&](std::size_t part) { return why_untriggered(plan, whole.parts[part]); };
  const auto or_else = [](const std::string& first, const std::string& second) {
    return second.empty() ? first : first + ", or " + second;
  };
  if (whole.is_scope()) {
    const std::string event = braced(whole.events[0].text);
    const std::string own = whole.kind == Kind::Between
                                ? fmt::format("no stretch was opened by {} and closed by {}", event,
                                              braced(whole.events[1].text))
                                : event + " never occurred";
    const std::string inner = blames_own_match(whole) ? "" : why(0);
    return or_else(own, inner.empty() ? "" : "in its scope " + inner);
  }
  if (whole.kind == Kind::ForAll) return or_else(braced(whole.text) + " had no items", why(0));
  if (whole.kind == Kind::Implies) return or_else("the left side of `implies` was false", why(1));
  if (whole.kind != Kind::And) return "";
  const std::string left = why(0);
  const std::string right = why(1);
  if (left.empty() || right.empty()) return "";
  return left == right ? left : left + "; and " + right;
}

}  // namespace vigil::report
