#include "vigil/report/explain.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "vigil/report/circumstances.h"
#include "vigil/report/explain_claim.h"
#include "vigil/report/sentences.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

Words scope_words(const Evidence& e) {
  const run::Finding& finding = e.finding;
  Words words;
  // The sentence itself tells of an opening that bears the obligation, and a close that fails it.
  if (finding.opened && e.property.opens && !e.property.at_first_row) {
    words =
        e.say("the scope was opened by ", e.name(*e.property.opens), " ", e.where(*finding.opened));
    if (finding.reopened) words = e.say(words, " and again ", e.where(*finding.reopened));
  }
  if (!finding.closed || !e.property.closes || is_empty_stretch(e)) return words;
  const bool cut_short = e.property.shape == run::Property::Shape::Awaits &&
                         direct_cause(e) == Cause::Interrupted && is_decided_by_close(e);
  if (cut_short) return words;
  return e.say(words, words.empty() ? "the scope was" : ", and", " closed by ",
               e.name(*e.property.closes), " ", e.where(*finding.closed));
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

void cite_rows(const Evidence& e, std::vector<Citation>& rows) {
  const run::Finding& finding = e.finding;
  const auto cite = [&](std::string_view role, const std::optional<run::Witness>& row) {
    if (row) rows.emplace_back() = {role, &*row};
  };
  rows.emplace_back() = {"obligation", &finding.at};
  if (finding.decider && finding.decider->position != finding.at.position)
    cite("decider", finding.decider);
  cite(finding.cause == Cause::End ? "last" : "before_deadline", finding.last_row);
  if (e.property.opens && e.property.at_first_row) {
    rows.push_back({"scope_opened", &finding.at});
  } else {
    cite("scope_opened", finding.opened);
    cite("scope_reopened", finding.reopened);
  }
  cite("scope_closed", finding.closed);
  if (e.property.shape != run::Property::Shape::Recalls) return;
  cite("last_seen", finding.last_subject);
  if (e.property.barrier) cite("last_barrier", finding.last_barrier);
}

void explain_formula(Evidence& e, Explanation& explanation) {
  for (const Words line : sentence_from(e)) {
    if (!line.empty()) explanation.sentence.push_back(line);
  }
  // The words on an idle key say as much.
  if (e.finding.in_silence && e.finding.cause != Cause::KeyIdle) {
    explanation.sentence.back() = e.say(explanation.sentence.back(), kInSilence);
  }
  explanation.scope = scope_words(e);
  cite_rows(e, explanation.rows);
  explanation.deadline = e.deadline();
  if (e.finding.cause == Cause::End) {
    explanation.help = help_with_end(e.trace);
  } else if (!e.desk.gaps.empty()) {
    explanation.help = e.say(help_with(e.desk.gaps.front(), e.property.per.has_value()));
  }
}

}  // namespace

const Explanation& Explainer::explain(const run::Finding& finding) {
  desk_.clear();
  explanation_.sentence.clear();
  explanation_.rows.clear();
  explanation_.scope = explanation_.help = {};
  explanation_.deadline.reset();
  Evidence evidence{*plan_, *trace_, *property_, finding, desk_};
  property_->root ? explain_claim(evidence, explanation_) : explain_formula(evidence, explanation_);
  explanation_.quoted = desk_.quoted;
  explanation_.missing = desk_.gaps;
  return explanation_;
}

Words Explainer::sentence() {
  Words all;
  for (Words line : explanation_.sentence) {
    while (line.starts_with(' ')) line.remove_prefix(1);
    all = all.empty() ? line : desk_.scribe.join(all, " ", line);
  }
  return explanation_.scope.empty() ? all : desk_.scribe.join(all, "; ", explanation_.scope);
}

}  // namespace vigil::report
