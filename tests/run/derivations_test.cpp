// Holds the explanations of ParTraP properties to the trace, and to each other.
#include <algorithm>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/report/report.h"
#include "vigil/report/wording.h"

namespace vigil::testing {
namespace {

using run::Derivation;
using Kind = run::Claim::Kind;

constexpr std::size_t kAll = 100'000;

struct EventSample {
  pipeline::Checker usual;
  pipeline::Checker aloud;
  std::string trace;
  std::vector<std::vector<std::string>> cells = {};  ///< By row and field, as a report shows them.
};

EventSample sample_of(std::uint64_t seed) {
  const SpecOptions options{.properties = 6, .depth = 2};
  const std::string text =
      seed % 3 == 0 ? random_claims(seed, options) : random_streaming_claims(seed, options);
  const logic::Spec spec = spec_of(text);
  EventSample sample{pipeline::compile(spec, {.optimisation = 0}),
                     pipeline::compile(spec, {.optimisation = 0, .explains_all = true}),
                     random_events(seed, {40})};
  const run::Plan& plan = sample.usual.plan;
  const auto reader = trace::open_text("trace.jsonl", sample.trace, plan.schema, {});
  std::vector<std::string> row(plan.holds.size(), report::shown(Value()));
  while (const trace::Batch* batch = reader->next()) {
    for (std::size_t i = 0; i < batch->size; ++i) {
      for (std::size_t field = 0; field < row.size(); ++field) {
        const Value value = batch->columns[field][i];
        if (!value.is_missing() || !plan.holds[field]) row[field] = report::shown(value);
      }
      sample.cells.push_back(row);
    }
  }
  return sample;
}

run::TraceResult check_events(const pipeline::Checker& checker, const EventSample& sample, End end,
                              std::size_t batch_rows, const run::Options& options) {
  const auto open = [&] {
    return trace::open_text("trace.jsonl", sample.trace, checker.plan.schema,
                            {.batch_rows = batch_rows});
  };
  return run::check_trace(checker.plan, checker.engine, "trace.jsonl", open, end, options);
}

void require_sound(const EventSample& sample, const Derivation& derivation) {
  const run::Plan& plan = sample.usual.plan;
  for (const Derivation::Case& one : derivation.cases) {
    for (const run::Binding& binding : one.bindings) {
      if (binding.position == kNoRow) continue;
      const run::Variable& variable = plan.variables[binding.variable];
      const std::vector<std::string>& cells = sample.cells.at(binding.position);
      REQUIRE(binding.origin.line == binding.position + 1);
      REQUIRE(cells[plan.schema.event_field] == '"' + variable.event + '"');
      const auto is_held = [&](std::size_t field) { return plan.holds[field]; };
      if (binding.values.empty() && std::ranges::any_of(variable.fields, is_held)) continue;
      REQUIRE(binding.values.size() == variable.fields.size());
      for (std::size_t i = 0; i < variable.fields.size(); ++i) {
        REQUIRE(report::shown(binding.values[i].value()) == cells[variable.fields[i]]);
      }
    }
    for (const Derivation& part : one.parts) require_sound(sample, part);
  }
}

bool binds_within(const Derivation::Case& some, const Derivation::Case& all) {
  return std::ranges::all_of(some.bindings, [&](const run::Binding& a) {
    return std::ranges::any_of(all.bindings, [&](const run::Binding& b) {
      return a.variable == b.variable && a.position == b.position;
    });
  });
}

/// Whether `whole` has all that `some` says. A search that blames nothing `stops` at its first
/// match, which need not be the one that `some` names.
bool lies_in(const run::Plan& plan, const Derivation& some, const Derivation& whole, bool stops) {
  if (some.claim != whole.claim || some.truth != whole.truth) return false;
  if (some.segment.from != kNoRow && some.segment.from != whole.segment.from) return false;
  if (some.segment.end != kNoRow && some.segment.end != whole.segment.end) return false;
  const run::Claim& claim = plan.claims[some.claim];
  if (claim.kind == Kind::Absence && stops) return true;
  stops = stops || (claim.kind == Kind::Before && claim.which == run::Claim::Which::Each);
  return std::ranges::all_of(some.cases, [&](const Derivation::Case& a) {
    return std::ranges::any_of(whole.cases, [&](const Derivation::Case& b) {
      return binds_within(a, b) && std::ranges::all_of(a.parts, [&](const Derivation& part) {
               return std::ranges::any_of(b.parts, [&](const Derivation& other) {
                 return lies_in(plan, part, other, stops);
               });
             });
    });
  });
}

Verdict verdict_of(Truth truth) {
  if (truth == Truth::False) return Verdict::Violated;
  return truth >= Truth::TrueSoFar ? Verdict::Holds : Verdict::Inconclusive;
}

void require_one_story(const EventSample& sample, End end) {
  const run::Plan& plan = sample.usual.plan;
  const run::TraceResult usual = check_events(sample.usual, sample, end, 3, {.show = kAll});
  const run::TraceResult aloud =
      check_events(sample.aloud, sample, end, 2048, {.show = kAll, .explains_all = true});
  REQUIRE(report::as_text(plan, {usual, {}}, {}) ==
          report::as_text(plan, {check_events(sample.usual, sample, end, 2048, {.show = kAll}), {}},
                          {}));
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    INFO(report::details_of(plan, usual, i, {}, ""));
    INFO(report::details_of(sample.aloud.plan, aloud, i, {}, ""));
    const Derivation& whole = aloud.properties[i].derivation.value();
    REQUIRE(verdict_of(whole.truth) == usual.properties[i].verdict);
    require_sound(sample, whole);
    for (const run::Finding& found : usual.properties[i].shown) {
      INFO("line " << found.at.line);
      require_sound(sample, found.derivation.value());
      REQUIRE(lies_in(plan, *found.derivation, whole, false));
    }
    if (usual.properties[i].is_vacuous()) {
      REQUIRE_FALSE(report::explain_vacuity(plan, usual, i).empty());
    }
  }
}

TEST_CASE("whatever its strategy, a violation's derivation is a part of the whole one") {
  for (std::uint64_t seed = 0; seed < seeds(24); ++seed) {
    const EventSample sample = sample_of(seed);
    INFO("seed " << seed);
    require_one_story(sample, End::Closed);
    require_one_story(sample, End::Open);
  }
}

}  // namespace
}  // namespace vigil::testing
