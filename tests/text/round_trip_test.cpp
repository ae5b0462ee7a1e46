// Prints the automata of random specifications and reads them back. VIGIL_SEEDS=N runs N seeds.
#include <array>
#include <functional>
#include <string>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_sharing.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/automata/capacity.h"
#include "vigil/automata/print.h"
#include "vigil/passes/catalogue.h"
#include "vigil/pipeline/functions.h"
#include "vigil/report/report.h"
#include "vigil/text/read.h"

namespace vigil::testing {
namespace {

using automata::Detail;
using TraceWriter = std::function<std::string(std::uint64_t, const TraceOptions&)>;

Kept first_argument(const std::vector<Value>& arguments) { return Kept(arguments[0]); }

std::string report_of(automata::Module module, const std::string& trace) {
  for (logic::Function& function : module.spec.functions)
    pipeline::supply(function, first_argument);
  const pipeline::Checker checker = pipeline::compile(std::move(module), {.optimisation = 0});
  std::string text;
  for (const End end : {End::Closed, End::Open}) {
    text += report::as_text(checker.plan, {check_text(checker, trace, end), {}}, {});
  }
  return text;
}

/// The room that each queue gets without a heap, with a thousand ticks to any unit.
std::vector<std::int64_t> capacities_of(const automata::Module& module) {
  std::vector<TickRange> ranges;
  for (const logic::Interval& interval : module.spec.graph.intervals()) {
    const auto ticks = [](const logic::Bound& bound) {
      return static_cast<Ticks>(bound.length.amount.billionths / 1'000'000);
    };
    ranges.push_back({ticks(interval.lower), interval.upper ? ticks(*interval.upper) : INT64_MAX});
  }
  std::vector<std::int64_t> entries;
  for (const automata::Network& network : module.networks) {
    for (const automata::Queue& queue : network.queues) {
      entries.push_back(capacity_of(queue.extent, module.spec.graph, ranges, 1).entries);
    }
  }
  return entries;
}

void round_trip(std::uint64_t seed, const std::string& written, const TraceWriter& write_trace) {
  INFO("seed " << seed << "\n" << written);
  const automata::Options options{
      .detail = std::array{Detail::Count, Detail::Each, Detail::First}[seed % 3],
      .explains = seed % 5 != 4,
      .explains_all = seed % 7 == 6};
  const int level = std::array{2, 0, 2, 1}[seed % 4];
  const automata::Module module =
      passes::optimise(spec_of(written), options, {passes::at_level(level)});
  const std::string printed = to_string(module, text::preamble_of(module.spec.source));

  const text::Result read = text::read_automata({"spec.automata", printed});
  if (!read.module) FAIL(render(read.diagnostics.back(), read.source));
  REQUIRE(to_string(*read.module, read.preamble) == printed);
  REQUIRE(capacities_of(*read.module) == capacities_of(module));

  // Compiling takes most of the time.
  if (seed % 4 > 1) return;
  const std::string trace = write_trace(seed, {40});
  INFO(trace);
  REQUIRE(report_of(*read.module, trace) == report_of(module, trace));
}

SpecOptions options_for(std::uint64_t seed) { return {.properties = 6, .keys = seed % 3 == 1}; }

TEST_CASE("the automata of formulas read back, and report the same") {
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    round_trip(seed, random_formulas(seed, options_for(seed)), random_signals);
  }
}

TEST_CASE("the automata of sentences read back, and report the same") {
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    round_trip(seed, random_sentences(seed, options_for(seed)), random_signals);
  }
}

TEST_CASE("the automata of expressions and calls read back, and report the same") {
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    SpecOptions options = options_for(seed);
    options.externs = seed % 8 >= 4;
    round_trip(seed, random_expressions(seed, options), random_values);
  }
}

TEST_CASE("a common network and its imports read back, and report the same") {
  for (std::uint64_t seed = 0; seed < seeds(6); ++seed) {
    round_trip(2 * seed, random_overlaps(seed, options_for(seed)), random_signals);
    round_trip(2 * seed, random_dialogues(seed, options_for(seed)), random_signals);
  }
}

TEST_CASE("the automata and inquiries of claims read back, and report the same") {
  for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
    round_trip(seed, random_claims(seed, {.properties = 4}), random_events);
    round_trip(seed, random_streaming_claims(seed, {.properties = 6}), random_events);
  }
}

}  // namespace
}  // namespace vigil::testing
