#include "vigil/report/explain.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "vigil/report/circumstances.h"
#include "vigil/report/explain_claim.h"
#include "vigil/report/sentences.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

std::string scope_words(const Evidence& e) {
  const run::Finding& finding = e.finding;
  std::vector<std::string> parts;
  // The sentence itself tells of an opening that bears the obligation, and a close that fails it.
  if (finding.opened && e.property.opens && !e.property.at_first_row) {
    parts.push_back(
        fmt::format("opened by {} {}", e.name(*e.property.opens), e.where(*finding.opened)));
    if (finding.reopened) parts.back() += " and again " + e.where(*finding.reopened);
  }
  const bool cut_short = e.property.shape == run::Property::Shape::Awaits &&
                         direct_cause(e) == Cause::Interrupted && is_decided_by_close(e);
  if (finding.closed && e.property.closes && !cut_short && !is_empty_stretch(e)) {
    parts.push_back(
        fmt::format("closed by {} {}", e.name(*e.property.closes), e.where(*finding.closed)));
  }
  return parts.empty() ? "" : fmt::format("the scope was {}", fmt::join(parts, ", and "));
}

std::string as_identifier(std::string_view name) {
  const bool plain = std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80;
  });
  return plain ? trace::printable(name) : "`" + trace::printable(name) + "`";
}

std::string help_with(const Gap& gap, bool keyed) {
  const char* rule = "a test of a missing value is false";
  if (gap.is_cell) {
    return fmt::format("{0}; declare `field {1} hold;` to fill gaps, or guard with has({1})", rule,
                       as_identifier(gap.name));
  }
  const std::string prev = fmt::format(", and prev is missing on {} first row and after a gap",
                                       keyed ? "each key's" : "the");
  return fmt::format("{}{}; guard with has({})", rule, gap.uses_prev ? prev : "",
                     trace::printable(gap.name));
}

std::vector<Citation> citations(Evidence& e) {
  const run::Finding& finding = e.finding;
  std::vector<Citation> rows;
  const auto cite = [&](const char* role, const std::optional<run::Witness>& row) {
    if (row) rows.push_back({role, &*row, e.quoted[row->position]});
  };
  rows.push_back({"obligation", &finding.at, e.quoted[finding.at.position]});
  if (finding.decider && finding.decider->position != finding.at.position)
    cite("decider", finding.decider);
  cite(finding.cause == Cause::End ? "last" : "before_deadline", finding.last_row);
  if (e.property.opens && e.property.at_first_row) {
    rows.push_back({"scope_opened", &finding.at, e.quoted[finding.at.position]});
  } else {
    cite("scope_opened", finding.opened);
    cite("scope_reopened", finding.reopened);
  }
  cite("scope_closed", finding.closed);
  if (e.property.shape != run::Property::Shape::Recalls) return rows;
  cite("last_seen", finding.last_subject);
  if (e.property.barrier) cite("last_barrier", finding.last_barrier);
  return rows;
}

}  // namespace

Explanation explain(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                    const run::Finding& finding) {
  if (plan.properties[property].root) {
    return explain_claim(plan, trace, plan.properties[property], finding);
  }
  Evidence evidence{plan, trace, plan.properties[property], finding};
  Explanation explanation{sentence_from(evidence), scope_words(evidence)};
  explanation.rows = citations(evidence);
  explanation.deadline = evidence.deadline();
  for (const Gap& gap : evidence.gaps) explanation.missing.push_back(gap.name);
  if (finding.cause == Cause::End) {
    explanation.help = kEndHelp;
  } else if (!evidence.gaps.empty()) {
    explanation.help = help_with(evidence.gaps.front(), evidence.property.per.has_value());
  }
  return explanation;
}

}  // namespace vigil::report
