// Holds timed operators on words, and foresight, to the reference evaluator and to the reports of
// -O0, with bounds that span words and traces on which few obligations fail.
#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/seeds.h"
#include "vigil/jit/time/spacing.h"
#include "vigil/jit/time/witnesses.h"
#include "vigil/report/report.h"
#include "vigil/report/violation_json.h"

namespace vigil::testing {
namespace {

constexpr std::size_t kSignals = 4;
constexpr std::size_t kProperties = 5;

std::int64_t random_bound(Random& random) {
  return random.between(0, random.pick<std::int64_t>({2, 6, 6, 20, 70, 200}));
}

std::vector<Ticks> random_times(Random& random, std::size_t rows) {
  const auto spacing = random.pick<std::int64_t>({1, 1, 1, 3, 0});
  const auto odd = random.pick<int>({1, 2, 90, 1'000'000, 1'000'000});
  std::vector<Ticks> times{0};
  while (times.size() < rows) {
    times.push_back(times.back() + (random.one_in(odd) ? random.between(0, 4) : spacing));
  }
  return times;
}

/// How often it is true changes now and then.
std::vector<bool> random_signal(Random& random, std::size_t rows) {
  std::vector<bool> signal;
  for (std::int64_t rate = 0; signal.size() < rows;) {
    if (signal.empty() || random.one_in(120)) {
      rate = random.pick<std::int64_t>({0, 2, 10, 30, 50, 90, 98, 100});
    }
    signal.push_back(random.between(0, 99) < rate);
  }
  return signal;
}

/// Those past the signal's end are noise.
jit::Bits bits_of(const std::vector<bool>& signal) {
  jit::Bits bits((signal.size() + 63) / 64, 0x5a5a'f00f'ffff'ff35);
  for (std::size_t i = 0; i < signal.size(); ++i) {
    const std::uint64_t bit = std::uint64_t{1} << (i % 64);
    bits[i / 64] = signal[i] ? bits[i / 64] | bit : bits[i / 64] & ~bit;
  }
  return bits;
}

struct Operands {
  explicit Operands(Random& random, std::size_t rows)
      : times(random_times(random, rows)),
        lasts(random.one_in(3) ? std::vector(rows, true) : random_signal(random, rows)),
        witnesses(random_signal(random, rows)),
        ages{random.one_in(2) ? 0 : random_bound(random)},
        strict(random.one_in(3)) {
    if (!random.one_in(4)) ages.upper = ages.lower + random_bound(random) - 1;
  }

  /// Looking `step` rows at a time.
  [[nodiscard]] bool has_witness(std::int64_t row, std::int64_t step) const {
    for (std::int64_t i = strict ? row + step : row; i >= 0 && i < std::ssize(times); i += step) {
      const Ticks age = (times[i] - times[row]) * step;
      if (witnesses[i] && age >= ages.lower && age <= ages.upper) return true;
      if (!lasts[i]) break;
    }
    return false;
  }

  std::vector<Ticks> times;
  std::vector<bool> lasts;
  std::vector<bool> witnesses;
  TickRange ages;
  bool strict;
};

std::string random_formula(Random& random, int depth, bool looks_ahead) {
  if (depth == 0) {
    return random.pick<std::string>({"p", "q", "r", "not p", "not q", "(p or r)", "(q and not r)"});
  }
  const auto part = [&] {
    return random_formula(random, static_cast<int>(random.between(0, depth - 1)), looks_ahead);
  };
  const std::int64_t lower = random.one_in(2) ? 0 : random_bound(random);
  std::string ages = "[" + std::to_string(lower) + ", ";
  ages += random.one_in(5) ? "inf)" : std::to_string(lower + random_bound(random)) + "]";
  if (random.one_in(5)) ages.clear();
  const std::string a = part();
  const auto word = [&](const char* ahead, const char* back) {
    return std::string(looks_ahead ? ahead : back) + ages + " ";
  };
  switch (random.between(0, 8)) {
    case 0: return "(" + word("eventually", "once") + a + ")";
    case 1: return "(" + word("always", "historically") + a + ")";
    case 2: return "(" + word("next", "previous") + a + ")";
    case 3: return "(" + a + " strictly " + word("until", "since") + part() + ")";
    case 4:
    case 5: return "(" + a + " " + word("until", "since") + part() + ")";
    default: break;
  }
  const std::string other = random_formula(random, depth - 1, looks_ahead);
  return "(" + random_formula(random, depth - 1, looks_ahead) +
         random.pick<std::string>({" and ", " or ", " -> ", " -> ", " <-> "}) + other + ")";
}

struct TimedRows {
  TimedRows(Random& random, std::size_t size) : times(random_times(random, size)) {
    for (std::size_t i = 0; i < signals.size(); ++i) {
      signals[i] =
          i < kSignals || random.one_in(2) ? random_signal(random, size) : std::vector(size, true);
    }
    for (auto&& coin : signals[3]) coin = random.one_in(2);
  }

  [[nodiscard]] std::string text() const {
    std::string csv = "time,p,q,r,coin";
    for (std::size_t i = 0; i < kProperties; ++i) csv += ",asked" + std::to_string(i);
    for (std::size_t row = 0; row < times.size(); ++row) {
      csv += "\n" + std::to_string(times[row]);
      for (const std::vector<bool>& signal : signals) csv += signal[row] ? ",true" : ",false";
    }
    return csv + "\n";
  }

  std::vector<Ticks> times;
  std::array<std::vector<bool>, kSignals + kProperties> signals;
};

struct Outcome {
  std::set<std::pair<std::size_t, RowNumber>> violations;
  std::vector<std::array<std::int64_t, 3>> counts;
  std::vector<std::string> report;
};

Outcome outcome_of(const pipeline::Checker& checker, const std::string& text, End end,
                   std::size_t batch_rows, bool each) {
  Outcome outcome;
  const report::Style style;
  report::ViolationLines lines(checker.plan, style);
  run::Options options;
  if (each) {
    options.each = [&](const run::TraceResult& result, std::size_t i, const run::Finding& found) {
      outcome.violations.emplace(i, found.at.row);
      outcome.report.push_back(found.decider ? std::to_string(found.decider->row) : "");
      lines.add(result, i, found);
      outcome.report.emplace_back(lines.take());
    };
  }
  const auto open = [&] {
    return trace::open_text("trace.csv", text, checker.plan.schema, {.batch_rows = batch_rows});
  };
  const run::TraceResult result =
      run::check_trace(checker.plan, checker.engine, "trace.csv", open, end, options);
  REQUIRE(result.error.value_or("").empty());
  for (const run::PropertyResult& one : result.properties) {
    outcome.counts.push_back({one.violations, one.pending, one.triggers});
  }
  outcome.report.push_back(as_text(checker.plan, {result, {}}, style));
  return outcome;
}

}  // namespace

TEST_CASE("since on a word finds the witnesses that its definition does") {
  for (std::uint64_t seed = 0; seed < 100 * seeds(40); ++seed) {
    Random random(seed);
    const std::int64_t rows = random.one_in(3) ? random.between(1, 64) : 64;
    const Operands of(random, rows);
    const std::uint64_t all = ~std::uint64_t{0} >> (64 - rows);
    std::uint64_t want = 0;
    for (std::int64_t i = 0; i < rows; ++i) want |= std::uint64_t{of.has_witness(i, -1)} << i;
    INFO("seed " << seed);
    const Ticks time = random.between(-1, of.times.back() + 1);
    for (const Ticks spacing : {Ticks{0}, rows > 1 ? jit::spacing_of(of.times) : 1}) {
      REQUIRE(want ==
              (all & jit::since_in_word(of.times.data(), rows, spacing, bits_of(of.lasts)[0],
                                        bits_of(of.witnesses)[0] & all, of.ages.lower,
                                        of.ages.upper, of.strict ? 1 : 0)));
      REQUIRE(jit::reach_in_word(of.times.data(), rows, spacing, time) ==
              std::ranges::lower_bound(of.times, time) - of.times.begin());
    }
  }
}

TEST_CASE("until on a batch finds the witnesses that its definition does, and the first open row") {
  for (std::uint64_t seed = 0; seed < 25 * seeds(40); ++seed) {
    Random random(seed);
    const std::int64_t rows = random.between(2, 330);
    const Operands of(random, rows);
    const jit::Bits lasts = bits_of(of.lasts);
    const jit::Bits comes = bits_of(of.witnesses);
    const jit::Until until{lasts, comes, of.ages, of.strict};
    jit::Bits truth;
    jit::Bits scratch;
    until.find(of.times, jit::spacing_of(of.times), truth, scratch);
    std::vector<bool> got(rows);
    std::vector<bool> want(rows);
    std::int64_t open = rows;
    bool may_last = true;
    for (std::int64_t i = rows; i-- > 0;) {
      got[i] = (truth[i / 64] >> (i % 64) & 1) != 0;
      want[i] = of.has_witness(i, 1);
      const bool is_young = of.times.back() - of.times[i] <= std::max<Ticks>(of.ages.upper, 0);
      if (!want[i] && is_young && may_last && (of.strict || of.lasts[i])) open = i;
      may_last = may_last && of.lasts[i];
    }
    INFO("seed " << seed);
    REQUIRE(got == want);
    REQUIRE(static_cast<std::int64_t>(until.first_open(of.times)) == open);
  }
}

TEST_CASE("timed word code and foresight change no verdict and no report, in any batches") {
  for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
    Random random(seed);
    std::string text;
    for (std::size_t i = 0; i < kProperties; ++i) {
      const std::string n = std::to_string(i);
      const auto part = [&](std::int64_t most) {
        return random_formula(random, static_cast<int>(random.between(1, most)),
                              i > 0 && seed % 4 != 0);
      };
      text += "formula P" + n + ": always (asked" + n + " -> ";
      if (i % 2 == 0) {
        text += part(3) + ");\n";
        continue;
      }
      // One side's slow answer holds up the other's quick one.
      text += "(coin and " + part(2);
      text += ") or (not coin and " + part(2) + "));\n";
    }
    INFO("seed " << seed << "\n" << text);
    const logic::Spec spec = spec_of(text);
    const bool each = !random.one_in(3);
    const auto detail = each ? automata::Detail::Each : automata::Detail::Count;
    const auto fast = pipeline::compile(spec, {.detail = detail, .input_bytes = 0});
    const auto plain = pipeline::compile(spec, {.detail = detail, .optimisation = 0});
    const auto reference = pipeline::compile(
        spec, {.engine = pipeline::EngineKind::Reference, .detail = automata::Detail::Each});
    for (int trace = 0; trace < 3; ++trace) {
      TimedRows rows(random, random.between(200, 400));
      const int spared = random.pick({3, 20, 100});
      for (const auto& [property, row] :
           outcome_of(reference, rows.text(), End::Closed, 2048, true).violations) {
        rows.signals[kSignals + property][row] = random.one_in(spared);
      }
      const End end = random.one_in(2) ? End::Open : End::Closed;
      const std::string csv = rows.text();
      INFO((end == End::Open ? "open end\n" : "closed end\n") << csv);
      const Outcome want = outcome_of(plain, csv, end, 2048, each);
      REQUIRE(want.counts == outcome_of(reference, csv, end, 2048, false).counts);
      for (const std::size_t batch_rows : {5, 23, 64, 150, 2048}) {
        INFO("in batches of " << batch_rows);
        const Outcome got = outcome_of(fast, csv, end, batch_rows, each);
        REQUIRE(got.counts == want.counts);
        REQUIRE(got.report.size() == want.report.size());
        for (std::size_t i = 0; i < got.report.size(); ++i)
          REQUIRE(got.report[i] == want.report[i]);
      }
    }
  }
}

TEST_CASE("rows at the last time that there is are judged as any others") {
  const logic::Spec spec = spec_of(R"(time time in ns;
formula Clock: always (coin -> once[0, 70] p);
formula Earliest: always (coin -> once[10, inf) (p and q));
formula Runs: always (coin -> (q strictly since[3, 9] p));
formula Far: always (coin -> once[1, 9223372036854775807] r);
formula Awaits: always (p until(0, 7] not coin);
formula Recurs: always (coin -> strictly eventually(0, 10) q);
)");
  const auto fast = pipeline::compile(spec, {.input_bytes = 0});
  const auto reference = pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference});
  for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
    Random random(seed);
    TimedRows rows(random, 200);
    const std::int64_t first_at_end = random.between(2, 190);
    for (std::int64_t i = 1; i < std::ssize(rows.times); ++i) {
      rows.times[i] = INT64_MAX - std::max<std::int64_t>(first_at_end - i, 0);
    }
    INFO("seed " << seed);
    for (const End end : {End::Closed, End::Open}) {
      REQUIRE(outcome_of(fast, rows.text(), end, 2048, false).counts ==
              outcome_of(reference, rows.text(), end, 2048, false).counts);
    }
  }
}

}  // namespace vigil::testing
