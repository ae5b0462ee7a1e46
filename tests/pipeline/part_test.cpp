// Checking a part of a log: --where and --warm-up. VIGIL_SEEDS=N runs N seeds of each kind.
#include <algorithm>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/logic/readings.h"

namespace vigil::testing {
namespace {

using pipeline::EngineKind;
using RowNumbers = std::set<RowNumber>;

struct PartOutcome {
  std::vector<RowNumbers> violations;  ///< By property.
  run::TraceResult result;
};

pipeline::Checker checker_of(const logic::Spec& spec, EngineKind engine,
                             const char* warm_up = "0") {
  return pipeline::compile(spec, {.engine = engine,
                                  .detail = automata::Detail::Each,
                                  .optimisation = 0,
                                  .warm_up = trace::parse_duration(warm_up)});
}

PartOutcome part_outcome(const pipeline::Checker& checker, const std::string& text,
                         End end = End::Closed) {
  PartOutcome outcome{std::vector<RowNumbers>(checker.plan.properties.size())};
  const auto open = [&] {
    return trace::open_text("trace.csv", text, checker.plan.schema,
                            {.batch_rows = 7, .choice = {.where = checker.where}});
  };
  const auto each = [&](const run::TraceResult&, std::size_t property, const run::Finding& one) {
    outcome.violations[property].insert(one.at.row);
  };
  outcome.result = run::check_trace(checker.plan, checker.engine, "trace.csv", open, end,
                                    {.each = each, .warm_up = checker.warm_up.get()});
  REQUIRE(outcome.result.error.value_or("").empty());
  return outcome;
}

/// The header, and the rows that pass the test.
template <class Test>
std::string with_rows(const std::string& csv, Test keeps) {
  std::istringstream lines(csv);
  std::string text;
  RowNumber row = -1;
  for (std::string line; std::getline(lines, line); ++row) {
    if (row < 0 || keeps(row)) text += line + '\n';
  }
  return text;
}

/// Whether a part of a log puts its rows under the same obligations and keys as the whole does.
bool has_same_obligations(const logic::Spec& spec, const logic::Property& property) {
  if (property.at == logic::Property::At::FirstRow) return false;
  if (!property.per) return true;
  const auto looks_back = [&](const logic::Condition& part) {
    return logic::reads_other_rows(spec, part.node);
  };
  return std::ranges::none_of(property.per->parts, looks_back) &&
         !(property.per->until && looks_back(*property.per->until));
}

TEST_CASE("what still fails in a warm-up fails on the whole log too") {
  std::int64_t excused = 0;
  std::int64_t kept = 0;
  for (std::uint64_t seed = 0; seed < seeds(40); ++seed) {
    const SpecOptions options{.keys = seed % 3 == 2};
    const bool on_values = seed % 2 == 1;
    const std::string text = (on_values ? random_expressions : random_formulas)(seed, options);
    const logic::Spec spec = spec_of(text);
    const std::string whole = (on_values ? random_values : random_signals)(seed, {40});
    INFO("seed " << seed << "\n" << text << whole);
    const PartOutcome truth = part_outcome(checker_of(spec, EngineKind::Reference), whole);
    const pipeline::Checker lenient = checker_of(spec, EngineKind::Reference, "1000000");
    for (const RowNumber cut : {1, 7, 20}) {
      const PartOutcome part =
          part_outcome(lenient, with_rows(whole, [&](RowNumber row) { return row >= cut; }));
      for (std::size_t i = 0; i < spec.properties.size(); ++i) {
        if (!has_same_obligations(spec, spec.properties[i])) continue;
        INFO(spec.properties[i].name << " from row " << cut);
        for (const RowNumber row : part.violations[i]) {
          INFO("row " << row + cut);
          REQUIRE(truth.violations[i].contains(row + cut));
        }
        excused += part.result.properties[i].excused;
        kept += part.result.properties[i].violations;
      }
    }
  }
  CHECK(excused > 0);
  CHECK(kept > excused);
}

TEST_CASE("a warm-up only makes early violations pending, and the same in both engines") {
  constexpr RowNumber kWarmUp = 9;
  for (std::uint64_t seed = 0; seed < seeds(16); ++seed) {
    const SpecOptions options{.future_scopes = false, .keys = seed % 3 == 2};
    const std::string text = (seed % 2 == 0 ? random_formulas : random_sentences)(seed, options);
    const logic::Spec spec = spec_of(text);
    const std::string csv = random_signals(seed, {70, Clock::Rows});
    INFO("seed " << seed << "\n" << text << csv);
    const pipeline::Checker jit = checker_of(spec, EngineKind::Jit, "9");
    for (const End end : {End::Closed, End::Open}) {
      const PartOutcome plain = part_outcome(checker_of(spec, EngineKind::Reference), csv, end);
      const PartOutcome want = part_outcome(checker_of(spec, EngineKind::Reference, "9"), csv, end);
      const PartOutcome got = part_outcome(jit, csv, end);
      REQUIRE(got.violations == want.violations);
      for (std::size_t i = 0; i < spec.properties.size(); ++i) {
        INFO(spec.properties[i].name << (end == End::Open ? ", open end" : ", closed end"));
        const run::PropertyResult& before = plain.result.properties[i];
        const run::PropertyResult& after = got.result.properties[i];
        REQUIRE(after.triggers == before.triggers);
        REQUIRE(after.violations + after.pending == before.violations + before.pending);
        REQUIRE(after.violations + after.excused == before.violations);
        REQUIRE(std::ranges::includes(plain.violations[i], got.violations[i]));
        for (const RowNumber row : plain.violations[i]) {
          if (row >= kWarmUp) REQUIRE(got.violations[i].contains(row));
        }
      }
    }
  }
}

TEST_CASE("--where gives the verdicts of a file that has only the chosen rows") {
  const std::vector<std::string> conditions{"p", "x > 1 or not q", "r since s", "x != prev(x)"};
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const std::string& condition = conditions[seed % conditions.size()];
    const std::string text = random_formulas(seed, {.keys = seed % 3 == 2});
    const std::string csv = random_signals(seed, {150});
    INFO("seed " << seed << ", --where " << condition << "\n" << text << csv);
    const logic::Spec test = spec_of("formula W: always (" + condition + ");");
    const RowNumbers refused =
        part_outcome(checker_of(test, EngineKind::Reference), csv).violations[0];
    std::vector<RowNumber> numbers;
    const std::string chosen = with_rows(csv, [&](RowNumber row) {
      if (!refused.contains(row)) numbers.push_back(row);
      return !refused.contains(row);
    });

    const PartOutcome want = part_outcome(checker_of(spec_of(text), EngineKind::Reference), chosen);
    const logic::Spec spec =
        check::check_spec({"spec.vigil", text}, {.where = condition}).spec.value();
    const PartOutcome got = part_outcome(checker_of(spec, EngineKind::Jit), csv);
    REQUIRE(got.result.omissions.unchosen_rows == std::ssize(refused));
    for (std::size_t i = 0; i < spec.properties.size(); ++i) {
      RowNumbers renumbered;
      for (const RowNumber row : want.violations[i]) renumbered.insert(numbers[row]);
      REQUIRE(got.violations[i] == renumbered);
    }
  }
}

}  // namespace
}  // namespace vigil::testing
