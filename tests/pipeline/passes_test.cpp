// Holds passes, in any order, to the reference evaluator, and each level's reports to those of -O0.
// VIGIL_SEEDS=N runs N seeds of each, from VIGIL_FIRST_SEED on.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/passes/catalogue.h"
#include "vigil/report/report.h"
#include "vigil/report/violation_json.h"
#include "vigil/validate/shrink.h"

namespace vigil::testing {
namespace {

using automata::Detail;
using Lines = std::vector<std::string>;

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string joined_lines(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

struct Trace {
  Lines lines;
  std::size_t batch_rows;
};

struct PassCase {
  Lines spec;
  std::vector<Trace> traces;
  bool open_end = true;  ///< False where the reference gives only a bound for an open end.
  pipeline::Options options = {};
};

/// Each notation in turn. The lengths lie around the ends of one and two words.
PassCase random_pass_case(std::uint64_t seed, Random& random) {
  const SpecOptions options{.properties = 6,
                            .depth = static_cast<int>(random.between(1, 3)),
                            .future_scopes = random.one_in(5),
                            .keys = random.one_in(3)};
  PassCase sample;
  auto* write_trace = random_signals;
  std::int64_t most_rows = 200;
  std::string spec;
  switch (seed % 10) {
    case 0:
    case 5: spec = random_formulas(seed, options); break;
    case 1:
    case 4:
    case 7:
      spec = random_sentences(seed, options);
      sample.open_end = !options.future_scopes;
      break;
    case 8:
      spec = random_expressions(seed, options);
      write_trace = random_values;
      break;
    case 9:
      spec = (seed % 30 == 29 ? random_claims : random_streaming_claims)(seed, options);
      write_trace = random_events;
      most_rows = seed % 30 == 29 ? 40 : 140;
      break;
    default: spec = random_kindred(seed, options);
  }
  sample.spec = lines_of(spec);
  for (const std::int64_t least : {1, 5, 20, 62, 126, 170}) {
    const std::int64_t rows = std::min(least + random.between(0, 5), most_rows);
    const std::string text = write_trace(seed * 1000 + least, {rows, Clock::Any, random.one_in(2)});
    sample.traces.push_back(
        {lines_of(text), random.pick<std::size_t>({1, 7, 64, 100, 2048, 2048})});
  }
  if (random.one_in(2)) sample.options.input_bytes = 0;  // Its machine code is not tuned.
  return sample;
}

passes::Pipeline random_passes(Random& random) {
  const std::vector<passes::Pass> all = passes::built_in();
  passes::Pipeline pipeline;
  // Passes find the most to do in the order that they were meant for.
  if (random.one_in(2)) {
    std::ranges::copy_if(all, std::back_inserter(pipeline.passes),
                         [&](const passes::Pass&) { return !random.one_in(4); });
  }
  for (std::int64_t more = random.between(0, 2 * std::ssize(all)); more > 0; --more) {
    const std::int64_t place = random.between(0, std::ssize(pipeline.passes));
    pipeline.passes.insert(pipeline.passes.begin() + place, random.pick(all));
  }
  pipeline.context.target = random.one_in(3) ? passes::Target::Rows : passes::Target::Batches;
  pipeline.context.budget = random.pick<std::size_t>({1, 2, 3, 5, 8, 64, 64, 64});
  return pipeline;
}

struct Checked {
  run::TraceResult result;
  std::vector<std::pair<std::size_t, run::Finding>> each;  ///< By property, and then by row.
};

Checked check(const pipeline::Checker& checker, const Trace& trace, End end, Detail detail) {
  Checked checked;
  run::Options options{.by_key = detail != Detail::First};
  if (detail == Detail::Each) {
    options.each = [&](const run::TraceResult&, std::size_t property, const run::Finding& found) {
      checked.each.emplace_back(property, found);
    };
  }
  const auto open = [&] {
    return trace::open_text("trace.csv", joined_lines(trace.lines), checker.plan.schema,
                            {.batch_rows = trace.batch_rows});
  };
  checked.result = run::check_trace(checker.plan, checker.engine, "trace.csv", open, end, options);
  std::ranges::sort(checked.each, {},
                    [](const auto& one) { return std::pair(one.first, one.second.at.row); });
  return checked;
}

/// What the reference evaluator also knows, a line for each property.
Lines verdict_lines(const run::Plan& plan, const Checked& checked, const PassCase& sample) {
  Lines lines{checked.result.error.value_or("no error")};
  for (std::size_t i = 0; i < plan.properties.size(); ++i) {
    const run::PropertyResult& result = checked.result.properties[i];
    std::ostringstream line;
    line << plan.properties[i].name << ' ' << report::verdict_name(result) << ", triggers "
         << result.triggers;
    if (result.first) {
      line << ", first at row " << result.first->at.row << " and time "
           << format_time(checked.result.clock, result.first->at.time);
    }
    if (sample.options.detail != Detail::First) {
      line << ", violations " << result.violations << ", pending " << result.pending;
      if (sample.open_end) line << ", at the end " << result.at_end;
    }
    for (const auto& [property, found] : checked.each) {
      // A claim has keys only if its strategy gave it some.
      if (property == i) line << ", " << found.at.row << (plan.claims.empty() ? found.key : "");
    }
    lines.push_back(line.str());
  }
  return lines;
}

Lines report_lines(const run::Plan& plan, const Checked& checked, const PassCase& /*sample*/) {
  const report::Style style{.by_key = true};
  const report::Timed timed{checked.result, {}};
  report::Overview overview;
  overview.add(checked.result);
  std::string text = as_text(plan, timed, style) + as_json(plan, {&timed, 1}, overview, style);
  report::ViolationLines lines(plan, style);
  for (const auto& [property, found] : checked.each) lines.add(checked.result, property, found);
  return lines_of(text + lines.take());
}

/// What a case is held to, and in what.
struct Standard {
  pipeline::Options options;
  std::function<Lines(const run::Plan&, const Checked&, const PassCase&)> describe;
};

/// Compiles a case, to tell how it differs from the standard on a trace.
class Comparison {
 public:
  Comparison(const PassCase& sample, const Standard& standard)
      : sample_(sample), standard_(standard) {
    const logic::Spec spec = spec_of(joined_lines(sample.spec));
    want_ = pipeline::compile(spec, standard.options);
    try {
      got_ = pipeline::compile(spec, sample.options);
    } catch (const std::exception& error) {
      refusal_ = error.what();
    }
  }

  /// Empty if it does not.
  [[nodiscard]] std::string fault(const Trace& trace) const {
    if (!refusal_.empty()) return refusal_;
    for (const End end : {End::Closed, End::Open}) {
      if (end == End::Open && !sample_.open_end) continue;
      const auto describe = [&](const pipeline::Checker& checker) {
        const Checked checked = check(checker, trace, end, sample_.options.detail);
        Lines lines = standard_.describe(checker.plan, checked, sample_);
        lines.emplace_back("(no more)");
        return lines;
      };
      const Lines got = describe(got_);
      const Lines want = describe(want_);
      if (got == want) continue;
      const auto [ours, theirs] = std::ranges::mismatch(got, want);
      return (end == End::Open ? "open" : "closed") + (" end\n  got:  " + *ours) +
             "\n  want: " + *theirs;
    }
    return "";
  }

  [[nodiscard]] bool reads(const Trace& trace) const {
    return !check(want_, trace, End::Closed, Detail::Count).result.error;
  }

 private:
  const PassCase& sample_;
  const Standard& standard_;
  pipeline::Checker got_;
  pipeline::Checker want_;
  std::string refusal_;
};

void shrink(PassCase& sample, Trace& trace, const Standard& standard) {
  const auto fails = [&] {
    try {
      const Comparison comparison(sample, standard);
      return comparison.reads(trace) && !comparison.fault(trace).empty();
    } catch (const std::invalid_argument&) {
      return false;
    }
  };
  validate::shrink(sample.spec, fails);
  if (sample.options.passes) validate::shrink(sample.options.passes->passes, fails);
  const Comparison comparison(sample, standard);
  validate::shrink(trace.lines,
                   [&] { return comparison.reads(trace) && !comparison.fault(trace).empty(); });
}

std::string flags_of(const pipeline::Options& options) {
  std::string text = std::string("--detail ") +
                     std::array{"first", "count", "each"}[static_cast<int>(options.detail)] +
                     (options.explains ? "" : " --show 0");
  if (!options.passes) return text + " -O" + std::to_string(options.optimisation);
  const passes::Context& context = options.passes->context;
  text += " --budget " + std::to_string(context.budget);
  text += context.target == passes::Target::Rows ? " --target rows --passes " : " --passes ";
  for (const passes::Pass& pass : options.passes->passes) text += pass.name + ",";
  text.pop_back();
  return text;
}

void hold(std::uint64_t seed, PassCase sample, const Standard& standard) {
  INFO("seed " << seed << ", " << flags_of(sample.options));
  const Comparison comparison(sample, standard);
  for (Trace trace : sample.traces) {
    REQUIRE(comparison.reads(trace));
    if (comparison.fault(trace).empty()) continue;
    shrink(sample, trace, standard);
    FAIL_CHECK("shrunk to " << flags_of(sample.options) << ", in batches of " << trace.batch_rows
                            << ":\n"
                            << joined_lines(sample.spec) << joined_lines(trace.lines)
                            << Comparison(sample, standard).fault(trace));
    return;
  }
}

std::uint64_t first_seed() {
  const char* asked = std::getenv("VIGIL_FIRST_SEED");
  return asked != nullptr ? std::stoull(asked) : 0;
}

TEST_CASE("passes in any order agree with the reference", "[passes]") {
  for (std::uint64_t seed = first_seed(); seed < first_seed() + seeds(30); ++seed) {
    Random random(~seed);
    PassCase sample = random_pass_case(seed, random);
    sample.options.detail = random.pick({Detail::First, Detail::Count, Detail::Each});
    sample.options.explains = random.one_in(2);
    sample.options.passes = random_passes(random);
    sample.options.advances = sample.options.passes->context.target == passes::Target::Rows;
    hold(seed, sample, {{.engine = pipeline::EngineKind::Reference}, verdict_lines});
  }
}

TEST_CASE("a key keeps its clues at every level", "[passes]") {
  const PassCase sample{{"formula P per host: always (q since q);"},
                        {{{"host,q", "a,1", "a,0", "b,0", "a,0"}, 2048}}};
  hold(0, sample, {{.optimisation = 0}, report_lines});
}

TEST_CASE("a report is the same at every level", "[passes]") {
  for (std::uint64_t seed = first_seed(); seed < first_seed() + seeds(10); ++seed) {
    Random random(seed);
    PassCase sample = random_pass_case(seed + 1'000'000, random);
    sample.open_end = true;
    sample.options.detail = random.pick({Detail::Count, Detail::Count, Detail::Each});
    sample.options.optimisation = random.pick({1, 2, 2});
    hold(seed, sample, {{.detail = sample.options.detail, .optimisation = 0}, report_lines});
  }
}

}  // namespace
}  // namespace vigil::testing
