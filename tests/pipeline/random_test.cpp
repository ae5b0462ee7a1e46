// Holds the JIT to the reference evaluator. VIGIL_SEEDS=N runs N seeds of each kind.
#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "support/all_tables.h"
#include "support/catch.h"
#include "support/random_sharing.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/pipeline/functions.h"
#include "vigil/run/bind.h"

namespace vigil::testing {
namespace {

using automata::Detail;

struct Violations {
  std::vector<RowNumber> rows;
  std::map<RowNumber, std::string> keys;
};
/// By property.
using Rows = std::vector<Violations>;

struct Collector : run::Listener {
  void failed(const run::Failure& failure) override {
    rows[failure.property].rows.push_back(failure.row);
    rows[failure.property].keys[failure.row] = failure.key;
  }
  Rows rows;
};

Rows violating_rows(const pipeline::Checker& checker, const std::string& text, Ending ending) {
  const auto reader = trace::open_text("trace.csv", text, checker.plan.schema, {});
  const trace::Batch* batch = reader->next();
  const auto monitor =
      checker.engine(run::bind_intervals(checker.plan.intervals, reader->time_base()));
  Collector collector;
  collector.rows.resize(checker.plan.properties.size());
  for (; batch != nullptr; batch = reader->next()) monitor->read(*batch, collector);
  monitor->finish(ending, collector);
  for (Violations& violations : collector.rows) std::ranges::sort(violations.rows);
  return collector.rows;
}

/// With a blank line after every third row, a forgotten row's line cannot be guessed. In JSON Lines
/// another stands for the header.
std::string unevenly_spaced(const std::string& trace) {
  std::string text;
  int lines = 0;
  for (const char c : trace.starts_with('{') ? '\n' + trace : trace) {
    text += c;
    if (c != '\n') continue;
    ++lines;
    if (lines > 1 && lines % 3 == 1) text += c;
  }
  return text;
}

void require_same(const run::PropertyResult& got, const run::PropertyResult& want, Detail detail) {
  REQUIRE(got.verdict == want.verdict);
  REQUIRE(got.triggers == want.triggers);
  REQUIRE(got.first.has_value() == want.first.has_value());
  if (want.first) {
    REQUIRE(got.first->at.row == want.first->at.row);
    REQUIRE(got.first->at.line == 2 + want.first->at.row + want.first->at.row / 3);
  }
  if (detail == Detail::First) return;
  REQUIRE(got.violations == want.violations);
  REQUIRE(got.pending == want.pending);
  REQUIRE(got.at_end == want.at_end);
}

/// Those of SpecOptions::externs.
Kept call_extern(const std::string& name, const std::vector<Value>& arguments) {
  if (name == "halve") return Kept(static_cast<double>(arguments[0].integer) / 2);
  if (name == "swap") return Kept(Value::list(std::array{arguments[1], arguments[0]}.data(), 2));
  const std::string_view text = arguments[0].text();
  return Kept(std::string_view(std::string(text.rbegin(), text.rend())));
}

struct Case {
  std::string spec;
  std::function<std::string(std::uint64_t, const TraceOptions&)> trace;
  /// False where the reference gives only a bound for an open end.
  bool open_end = true;
  std::int64_t most_rows = 260;  ///< Greater lengths wrap around.
  bool explains = true;
  bool explains_all = false;
};

void compare_engines(std::uint64_t seed, const Case& sample) {
  INFO("seed " << seed << "\n" << sample.spec);
  logic::Spec spec = spec_of(sample.spec);
  for (logic::Function& function : spec.functions) {
    pipeline::supply(function, std::bind_front(call_extern, function.name));
  }
  const Detail detail = std::array{Detail::Count, Detail::Each, Detail::First}[seed % 3];
  pipeline::Options wanted{.detail = detail,
                           .optimisation = seed % 4 == 3 ? 0 : 2,
                           .explains = sample.explains,
                           .explains_all = sample.explains_all};
  if (seed % 4 == 1) wanted.passes = all_tables_after(seed % 8 == 1 ? 0 : 2);
  const auto jit = pipeline::compile(spec, wanted);
  const auto reference = pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference});

  // Around the ends of one and two words, in batches that end anywhere.
  for (const std::int64_t rows : {1, 2, 9, 30, 63, 65, 129, 260}) {
    const std::string text =
        unevenly_spaced(sample.trace(seed * 1000 + rows, {1 + (rows - 1) % sample.most_rows}));
    const trace::ReadOptions options{
        .batch_rows = std::array<std::size_t, 5>{1, 7, 64, 100, 2048}[(seed + rows) % 5]};
    INFO(text);
    for (const End end : {End::Closed, End::Open}) {
      if (end == End::Open && !sample.open_end) continue;
      const run::TraceResult got = check_text(jit, text, end, options);
      run::TraceResult want = check_text(reference, text, end);
      REQUIRE(got.error.value_or("").empty());
      for (std::size_t i = 0; i < spec.properties.size(); ++i) {
        INFO(spec.properties[i].name << (end == End::Open ? ", open end" : ", closed end"));
        if (!sample.open_end) want.properties[i].at_end = got.properties[i].at_end;
        require_same(got.properties[i], want.properties[i], detail);
        if (!want.properties[i].first) continue;
        REQUIRE(format_time(got.clock, got.properties[i].first->at.time) ==
                format_time(want.clock, want.properties[i].first->at.time));
      }
    }
    if (detail != Detail::Each) continue;
    for (const Ending ending : {Ending::Closed, Ending::Best, Ending::Worst}) {
      if (ending != Ending::Closed && !sample.open_end) continue;
      const Rows got = violating_rows(jit, text, ending);
      const Rows want = violating_rows(reference, text, ending);
      for (std::size_t i = 0; i < spec.properties.size(); ++i) {
        INFO(spec.properties[i].name << ", ending " << static_cast<int>(ending));
        REQUIRE(got[i].rows == want[i].rows);
        // A claim has keys only if its strategy gave it some.
        if (!spec.properties[i].claim) REQUIRE(got[i].keys == want[i].keys);
      }
    }
  }
}

TEST_CASE("compiled formulas agree with the reference") {
  for (std::uint64_t seed = 0; seed < seeds(48); ++seed) {
    const SpecOptions options{.depth = 1 + static_cast<int>(seed / 3 % 4), .keys = seed % 7 >= 4};
    compare_engines(seed, {random_formulas(seed, options), random_signals});
  }
}

TEST_CASE("compiled sentences agree with the reference, in every scope") {
  for (std::uint64_t seed = 0; seed < seeds(48); ++seed) {
    const bool future = seed % 5 == 4;
    compare_engines(seed, {random_sentences(seed, {.future_scopes = future, .keys = seed % 7 >= 4}),
                           random_signals, !future});
  }
}

TEST_CASE("compiled expressions agree with the reference") {
  for (std::uint64_t seed = 0; seed < seeds(36); ++seed) {
    compare_engines(
        seed, {random_expressions(seed, {.properties = 12, .keys = seed % 7 >= 4}), random_values});
  }
}

TEST_CASE("compiled calls of extern functions agree with the reference, in conditions and keys") {
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const SpecOptions options{.properties = 12, .keys = seed % 2 == 1, .externs = true};
    compare_engines(seed, {random_expressions(seed, options), random_values});
  }
}

TEST_CASE("properties with parts and keys in common agree with the reference", "[share]") {
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const SpecOptions options{.properties = 6, .keys = seed % 3 == 2};
    compare_engines(seed,
                    {.spec = (seed % 2 == 0 ? random_overlaps : random_dialogues)(seed, options),
                     .trace = random_signals,
                     .explains = seed % 5 != 0});
  }
}

/// Nine seeds in a row give each detail with each depth of explanation.
Case claim_case(std::uint64_t seed, std::string spec, std::int64_t most_rows) {
  return {.spec = std::move(spec),
          .trace = random_events,
          .most_rows = most_rows,
          .explains = seed / 3 % 3 > 0,
          .explains_all = seed / 3 % 3 == 2};
}

TEST_CASE("compiled claims agree with the reference") {
  for (std::uint64_t seed = 0; seed < seeds(9); ++seed) {
    compare_engines(seed, claim_case(seed, random_claims(seed), 48));
  }
}

TEST_CASE("claims that stream agree with the reference") {
  for (std::uint64_t seed = 0; seed < seeds(18); ++seed) {
    compare_engines(seed, claim_case(seed, random_streaming_claims(seed, {.properties = 12}), 140));
  }
}

}  // namespace
}  // namespace vigil::testing
