// Holds `--verdicts` to the reference evaluator, and sees that it streams.
#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/reference/judge.h"
#include "vigil/report/row_verdicts.h"
#include "vigil/run/bind.h"

namespace vigil::testing {
namespace {

pipeline::Checker compile_for_verdicts(const std::string& spec, int level = 2) {
  return pipeline::compile(spec_of(spec), {.detail = automata::Detail::Each,
                                           .optimisation = level,
                                           .input_bytes = 0,
                                           .explains = false});
}

struct Written {
  std::string text;
  std::ptrdiff_t lines_before_end = 0;
};

Written verdicts_of(const pipeline::Checker& checker, const std::string& text, End end,
                    std::size_t batch_rows) {
  Written written;
  report::RowVerdicts verdicts(checker.plan, false,
                               [&](const std::string& lines) { written.text += lines; });
  const auto open = [&] {
    return trace::open_text("trace", text, checker.plan.schema, {.batch_rows = batch_rows});
  };
  const run::TraceResult result = run::check_trace(checker.plan, verdicts.watch(checker.engine),
                                                   "trace", verdicts.watch(open), end, {.show = 0});
  REQUIRE(result.error.value_or("").empty());
  written.lines_before_end = std::ranges::count(written.text, '\n');
  verdicts.finish(end);
  return written;
}

/// The same table, straight from the definitions.
std::string expected(const logic::Spec& spec, const run::Plan& plan, const std::string& text,
                     End end) {
  const auto reader = trace::open_text("trace", text, plan.schema, {});
  reference::Trace trace{{}, std::vector<std::vector<Value>>(spec.fields.size())};
  std::deque<Kept> owned;
  while (const trace::Batch* batch = reader->next()) {
    trace.times.insert(trace.times.end(), batch->times, batch->times + batch->size);
    for (std::size_t field = 0; field < spec.fields.size(); ++field) {
      for (std::size_t i = 0; i < batch->size; ++i) {
        trace.columns[field].push_back(owned.emplace_back(batch->columns[field][i]).value());
      }
    }
  }
  const auto ranges = run::bind_intervals(plan.intervals, reader->time_base());
  std::string table = "row,time";
  std::vector<reference::Judgement> judgements;
  for (const logic::Property& property : spec.properties) {
    table += "," + property.name;
    judgements.push_back(reference::judge(spec, property, trace, ranges, end));
  }
  for (RowNumber row = 0; row < std::ssize(trace.times); ++row) {
    table += "\n" + std::to_string(row) + "," + format_time(reader->time_base(), trace.times[row]);
    for (const reference::Judgement& judgement : judgements) {
      table += std::ranges::binary_search(judgement.violations, row) ? ",false"
               : std::ranges::binary_search(judgement.pending, row)  ? ",pending"
                                                                     : ",true";
    }
  }
  return table + "\n";
}

TEST_CASE("each row's verdicts agree with the reference", "[verdicts]") {
  for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
    const auto write = std::array{random_formulas, random_sentences, random_kindred,
                                  random_streaming_claims, random_claims}[seed % 5];
    const bool has_claims = seed % 5 >= 3;
    // A row waits for the slowest property, which would hide another that lets go too soon.
    const std::string spec =
        write(seed, {.properties = 2, .depth = 2, .future_scopes = false, .keys = seed % 3 == 2});
    const pipeline::Checker checker = compile_for_verdicts(spec, seed % 4 == 0 ? 0 : 2);
    for (const std::size_t batch_rows : {1, 7, 70}) {
      const std::string text = (has_claims ? random_events : random_signals)(
          seed * 100 + batch_rows, {has_claims ? 30 : 150});
      INFO("seed " << seed << "\n" << spec << text);
      for (const End end : {End::Closed, End::Open}) {
        REQUIRE(verdicts_of(checker, text, end, batch_rows).text ==
                expected(spec_of(spec), checker.plan, text, end));
      }
    }
  }
}

TEST_CASE("a row's verdicts are written once they are decided", "[verdicts]") {
  std::string text = "id,p,q\n";
  for (int row = 0; row < 1000; ++row) {
    text += std::to_string(row % 3) + (row % 50 == 0   ? ",1,0\n"
                                       : row % 70 == 0 ? ",0,1\n"
                                                       : ",0,0\n");
  }
  const pipeline::Checker checker = compile_for_verdicts(
      "formula Past: always (once[0, 5] p);\n"
      "formula Soon: always (eventually[0, 8] q);\n"
      "formula Nested: always (p -> next eventually[2, 6] (q and next not p));\n"
      "formula Keyed per id: always (p -> eventually[0, 8] q);\n"
      "formula Untimed: always (p -> next (not p until (q or not p)));\n"
      "require Scoped: After {p}, if {q} holds then it must be the case that {p} has occurred.\n");
  CHECK(verdicts_of(checker, text, End::Closed, 10).lines_before_end >= 990);
}

}  // namespace
}  // namespace vigil::testing
