#include "vigil/lint/lint.h"

#include <algorithm>
#include <string>

#include "lint/trials.h"
#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/seeds.h"
#include "vigil/lint/render.h"

namespace vigil::testing {
namespace {

using FindingKind = lint::Finding::Kind;

/// What the finding says has no answer.
std::vector<solver::Question> denied_by(const lint::Finding& finding) {
  lint::Requirements all = finding.subjects;
  all.insert(all.end(), finding.others.begin(), finding.others.end());
  switch (finding.kind) {
    case FindingKind::NeverHolds:
    case FindingKind::Conflict: return {{all}};
    case FindingKind::Vacuous:
      return {{all, {}, {finding.subjects.front()}}, {all, {}, {finding.subjects.back()}}};
    case FindingKind::NeverFails:
    case FindingKind::Implied: return {{finding.others, finding.subjects}};
    case FindingKind::Equivalent:
      return {{finding.others, finding.subjects}, {finding.subjects, finding.others}};
    case FindingKind::FailsOnlyIfMissing: break;
  }
  return {};
}

}  // namespace

TEST_CASE("no trace that the reference judges contradicts a finding") {
  const Family family = GENERATE(Family::Untimed, Family::Timed, Family::RowClock, Family::Keyed,
                                 Family::Claims, Family::UntimedClaims);
  std::size_t findings = 0;
  for (std::uint64_t seed = 100; seed < 100 + seeds(2); ++seed) {
    const logic::Spec spec = spec_of(close_knit_spec(seed, family, 6));
    lint::Options options;
    if (!is_untimed(family)) options.max_rows = 4;
    const lint::Report report = lint::lint(spec, options);
    INFO("seed " << seed << "\n" << spec.source.text << to_text(spec, report));
    const Trials trials(spec, seed, family);
    findings += report.findings.size();
    for (const lint::Finding& finding : report.findings) {
      for (const solver::Question& question : denied_by(finding)) {
        const std::optional<std::size_t> shortest = trials.shortest(question);
        if (!shortest) continue;
        REQUIRE(finding.certainty.kind != lint::Certainty::Kind::Proved);
        REQUIRE(*shortest > finding.certainty.rows);
      }
      if (!is_untimed(family)) continue;
      REQUIRE(finding.certainty.kind == lint::Certainty::Kind::Proved);
      REQUIRE(finding.certainty.is_minimal);
      if (finding.kind != FindingKind::Conflict && finding.kind != FindingKind::Implied) continue;
      const solver::Question whole = denied_by(finding).front();
      solver::Prover prover(spec, {});
      for (const std::size_t spared : whole.hold) {
        solver::Question less = whole;
        std::erase(less.hold, spared);
        REQUIRE_FALSE(prover.prove(less).is_impossible);
      }
    }
    if (is_untimed(family)) REQUIRE(report.undecided.empty());
  }
  CHECK(findings > 0);
}

TEST_CASE("a run that is cut short keeps what it has, and claims no more") {
  const logic::Spec spec = spec_of(
      "formula A: eventually p; formula B: always not p; formula C: always (q -> eventually r);");
  int looks = 0;
  const auto cut_at = [&](int most) {
    looks = 0;
    return lint::lint(spec, {.budget = {.cancelled = [&, most] { return ++looks > most; }}});
  };
  REQUIRE_FALSE(cut_at(INT32_MAX).timed_out);
  bool has_kept_a_finding = false;
  const int all_looks = looks;
  for (int eighths = 0; eighths < 8; ++eighths) {
    const int most = all_looks * eighths / 8;
    const lint::Report report = cut_at(most);
    INFO(to_text(spec, report));
    CHECK(report.undecided.empty() != report.timed_out);
    CHECK(report.findings.size() <= 1);
    for (const lint::Finding& finding : report.findings) {
      const bool is_conflict = finding.kind == lint::Finding::Kind::NeverHolds ||
                               finding.kind == lint::Finding::Kind::Conflict;
      const bool is_proved = finding.certainty.kind == lint::Certainty::Kind::Proved;
      if (report.timed_out && is_conflict && is_proved) has_kept_a_finding = true;
    }
    if (most == 0) CHECK(report.passed.empty());
  }
  CHECK(has_kept_a_finding);
}

}  // namespace vigil::testing
