// Holds what is reported of each violation to the trace and to the reference evaluator.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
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
  std::vector<Ticks> times;
};

template <class Test>
void for_samples(Test test) {
  const char* asked = std::getenv("VIGIL_SEEDS");
  for (std::uint64_t seed = 0; seed < (asked != nullptr ? std::stoull(asked) : 24); ++seed) {
    const SpecOptions options{
        .depth = 2, .future_scopes = false, .keys = seed % 2 == 1, .catalogue = true};
    const std::string text =
        seed % 4 < 3 ? random_sentences(seed, options) : random_formulas(seed, options);
    Sample sample{spec_of(text), random_signals(seed, {70})};
    INFO("seed " << seed << "\n" << text << sample.trace);
    const auto checker =
        pipeline::compile(sample.spec, {.detail = automata::Detail::Each, .optimisation = 0});
    const auto reader = trace::open_text("trace.csv", sample.trace, checker.plan.schema, {});
    while (const trace::Batch* batch = reader->next()) {
      for (std::size_t i = 0; i < batch->size; ++i) {
        sample.times.push_back(batch->times[i]);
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

void require_true_to(const Sample& sample, const run::Witness& row) {
  REQUIRE(row.line == row.row + 2);
  if (row.has_time) REQUIRE(row.time == sample.times.at(row.row));
  for (std::size_t field = 0; field < row.values.size(); ++field) {
    if (!row.values[field]) continue;
    REQUIRE(report::shown(row.values[field]->value()) == sample.cells.at(row.row)[field]);
  }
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
        for (const report::Citation& cited : report::explain(checker.plan, result, i, found).rows) {
          require_true_to(sample, *cited.row);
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
