// Holds what is reported of each violation to the trace and to the reference evaluator.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "vigil/logic/formulas.h"
#include "vigil/report/circumstances.h"
#include "vigil/report/explain.h"
#include "vigil/report/report.h"
#include "vigil/report/wording.h"

namespace vigil::testing {
namespace {

/// For each property, by row: the key, and whether only the end decided it.
using Streamed = std::vector<std::map<RowNumber, std::pair<std::string, bool>>>;

struct Sample {
  logic::Spec spec;
  std::string trace;
  std::vector<std::vector<std::string>> cells;  ///< By row and field, as a report shows them.
  std::vector<trace::Decimal> times;
};

/// What a tick is worth can differ with the size of the first batch.
trace::Decimal in_numbers(const trace::TimeBase& clock, Ticks time) {
  return trace::parse_decimal(format_time(clock, time)).value();
}

template <class Test>
void for_samples(Test test) {
  const char* asked = std::getenv("VIGIL_SEEDS");
  for (std::uint64_t seed = 0; seed < (asked != nullptr ? std::stoull(asked) : 24); ++seed) {
    const SpecOptions options{.depth = 2, .future_scopes = false, .keys = seed % 2 == 1};
    const std::string text =
        seed % 4 < 3 ? random_sentences(seed, options) : random_formulas(seed, options);
    Sample sample{spec_of(text), random_signals(seed, {70})};
    INFO("seed " << seed << "\n" << text << sample.trace);
    const auto checker =
        pipeline::compile(sample.spec, {.detail = automata::Detail::Each, .optimisation = 0});
    const auto reader = trace::open_text("trace.csv", sample.trace, checker.plan.schema, {});
    while (const trace::Batch* batch = reader->next()) {
      for (std::size_t i = 0; i < batch->size; ++i) {
        sample.times.push_back(in_numbers(reader->time_base(), batch->times[i]));
        auto& row = sample.cells.emplace_back();
        for (const trace::Column& column : batch->columns) row.push_back(report::shown(column[i]));
      }
    }
    test(sample, checker);
  }
}

run::TraceResult check(const pipeline::Checker& checker, const Sample& sample,
                       std::size_t batch_rows, const run::Options& options) {
  const auto open = [&] {
    return trace::open_text("trace.csv", sample.trace, checker.plan.schema,
                            {.batch_rows = batch_rows});
  };
  return run::check_trace(checker.plan, checker.engine, "trace.csv", open, End::Closed, options);
}

Streamed stream(const pipeline::Checker& checker, const Sample& sample) {
  Streamed streamed(checker.plan.properties.size());
  const auto each = [&](const run::TraceResult&, std::size_t property, const run::Finding& found) {
    const bool is_new =
        streamed[property].try_emplace(found.at.row, found.key, found.cause == Cause::End).second;
    REQUIRE(is_new);
  };
  check(checker, sample, 7, {.each = each});
  return streamed;
}

void require_true_to(const Sample& sample, const trace::TimeBase& clock, const run::Witness& row) {
  REQUIRE(row.line == row.row + 2);
  if (row.has_time) REQUIRE(in_numbers(clock, row.time) == sample.times.at(row.row));
  for (std::size_t field = 0; field < row.values.size(); ++field) {
    if (!row.values[field]) continue;
    REQUIRE(report::shown(row.values[field]->value()) == sample.cells.at(row.row)[field]);
  }
}

/// The rows of one key on which a condition of a sentence holds, by the reference evaluator.
std::set<RowNumber> rows_with(const Sample& sample, std::size_t property,
                              const std::optional<logic::Condition>& condition,
                              const std::string& key) {
  if (!condition) return {};
  logic::Spec spec = sample.spec;
  logic::Property never{.demand = {logic::Formulas(spec.graph).negation(condition->node)},
                        .per = spec.properties[property].per};
  spec.properties = {never};
  std::set<RowNumber> rows;
  const auto reference = pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference});
  const Streamed streamed = stream(reference, sample);
  for (const auto& [row, found] : streamed[0]) {
    if (found.first == key) rows.insert(row);
  }
  return rows;
}

void require_true_clues(const Sample& sample, const report::Evidence& e, std::size_t i) {
  using Shape = run::Property::Shape;
  const logic::Property& source = sample.spec.properties[i];
  const run::Finding& found = e.finding;
  const auto has = [&](const std::optional<logic::Condition>& condition, const run::Witness& row) {
    return rows_with(sample, i, condition, found.key).contains(row.row);
  };
  const auto is_barred = [&](const run::Witness& row) {
    return e.property.barrier_lasts ? !has(source.wording.cause, row)
                                    : has(source.wording.without, row);
  };
  if (found.opened) REQUIRE(has(source.scope.opens, *found.opened));
  if (found.reopened) REQUIRE(has(source.scope.opens, *found.reopened));
  if (found.closed) {
    const std::set<RowNumber> closes = rows_with(sample, i, source.scope.closes, found.key);
    const auto next = closes.lower_bound(found.opened ? found.opened->row : found.at.row);
    REQUIRE((next != closes.end() && *next == found.closed->row));
  }
  const Shape shape = e.property.shape;
  if (shape == Shape::Recalls && found.last_subject && !e.property.subject.looks_ahead &&
      source.wording.subject_links.empty()) {
    const std::set<RowNumber> seen = rows_with(sample, i, source.wording.subject, found.key);
    REQUIRE(seen.contains(found.last_subject->row));
    REQUIRE(seen.upper_bound(found.last_subject->row) == seen.upper_bound(found.at.row));
    if (e.property.barrier && found.last_barrier) REQUIRE(is_barred(*found.last_barrier));
  }
  const Cause cause = report::direct_cause(e);
  if ((shape == Shape::Maintains || shape == Shape::Lasts) && cause == Cause::Occurred) {
    REQUIRE_FALSE(has(source.wording.subject, *found.decider));
  }
  if (shape != Shape::Awaits || report::is_empty_stretch(e)) return;
  if (cause == Cause::Row && e.property.barrier) REQUIRE(is_barred(found.at));
  if (cause == Cause::Interrupted) {
    const bool may_be_closed = !found.closed || report::is_decided_by_close(e);
    REQUIRE(
        ((may_be_closed && has(source.scope.closes, *found.decider)) || is_barred(*found.decider)));
  } else if (cause != Cause::Later && cause != Cause::Row &&
             e.trace.ranges[e.property.interval].lower == 0) {
    // It is said not to have come at all, up to the deadline or the end.
    const std::set<RowNumber> seen = rows_with(sample, i, source.wording.subject, found.key);
    const auto next = seen.lower_bound(found.at.row);
    if (next == seen.end() ||
        (cause != Cause::Deadline && cause != Cause::End &&
         (!found.decider || *next > found.decider->row - (cause == Cause::KeyIdle ? 1 : 0))))
      return;
    REQUIRE(cause == Cause::Deadline);
    REQUIRE(sample.times[*next] > in_numbers(e.trace.clock, e.deadline().value()));
  }
}

TEST_CASE("the rows that a sentence's explanation names are what it says they are") {
  for_samples([](const Sample& sample, const pipeline::Checker& each) {
    for (const auto& checker : {each, pipeline::compile(sample.spec, {.optimisation = 0})}) {
      const run::TraceResult result = check(checker, sample, 5, {});
      for (std::size_t i = 0; i < result.properties.size(); ++i) {
        if (sample.spec.properties[i].wording.pattern == logic::Wording::Pattern::Formula) continue;
        for (const run::Finding& found : result.properties[i].shown) {
          INFO(report::details_of(checker.plan, result, i, {}, "") << "line " << found.at.line);
          report::Desk desk;
          const run::Plan& plan = checker.plan;
          require_true_clues(sample, {plan, result, plan.properties[i], found, desk}, i);
        }
      }
    }
  });
}

TEST_CASE("each violation is streamed once, with its key, and flagged if the end decided it") {
  for_samples([](const Sample& sample, const pipeline::Checker& checker) {
    const auto reference =
        pipeline::compile(sample.spec, {.engine = pipeline::EngineKind::Reference});
    REQUIRE(stream(checker, sample) == stream(reference, sample));
  });
}

TEST_CASE("the violations that are shown are the first, and cite the trace's own values") {
  for_samples([](const Sample& sample, const pipeline::Checker& checker) {
    const Streamed all = stream(checker, sample);
    const run::TraceResult result = check(checker, sample, 3, {.show = 4});
    for (std::size_t i = 0; i < all.size(); ++i) {
      REQUIRE(result.properties[i].shown.empty() == all[i].empty());
      auto next = all[i].begin();
      for (const run::Finding& found : result.properties[i].shown) {
        for (RowNumber row = found.at.row; row <= found.last.value().row; ++row, ++next) {
          REQUIRE(std::tie(next->first, next->second.first) == std::tie(row, found.key));
        }
        report::Explainer explainer(checker.plan, result, i);
        for (const report::Citation& cited : explainer.explain(found).rows) {
          require_true_to(sample, result.clock, *cited.row);
        }
      }
    }
  });
}

TEST_CASE("a report does not depend on the size of a batch") {
  for_samples([](const Sample& sample, const pipeline::Checker& checker) {
    for (const bool fail_fast : {false, true}) {
      const auto text = [&](std::size_t batch_rows) {
        const run::Options options{.show = 5, .by_key = true, .fail_fast = fail_fast};
        return report::as_text(checker.plan, {check(checker, sample, batch_rows, options), {}}, {});
      };
      const std::string whole = text(2048);
      REQUIRE(text(1) == whole);
      REQUIRE(text(9) == whole);
    }
  });
}

}  // namespace
}  // namespace vigil::testing
