// Holds properties that are spread over threads to one thread, violations that are counted in bulk
// to those that are heard one by one, and each form of the sieves to the comparison itself.
#include <hwy/targets.h>

#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_sharing.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/jit/sieves.h"
#include "vigil/pipeline/functions.h"
#include "vigil/report/quoting.h"
#include "vigil/report/report.h"
#include "vigil/report/violation_json.h"

namespace vigil::testing {
namespace {

constexpr run::Cores kSpread{3, true};

struct Report {
  std::string lines;
  std::string whole;
};

Report report_of(const pipeline::Checker& checker, const std::string& text,
                 const trace::ReadOptions& reading, run::Options options, bool all) {
  report::ViolationLines lines(checker.plan, {});
  if (all) {
    options.each = [&](const run::TraceResult& trace, std::size_t property,
                       const run::Finding& found) { lines.add(trace, property, found); };
  }
  const auto open = [&] { return trace::open_text("trace", text, checker.plan.schema, reading); };
  const report::Timed timed{
      run::check_trace(checker.plan, checker.engine, "trace", open, End::Closed, options), {}};
  return {lines.take(), report::as_json(checker.plan, {&timed, 1}, {}, {})};
}

void require_same_when_spread(const pipeline::Checker& checker, const std::string& text,
                              std::size_t batch_rows, bool all) {
  for (const bool fail_fast : {false, true}) {
    CAPTURE(batch_rows, all, fail_fast);
    run::Options options{.fail_fast = fail_fast};
    const Report alone = report_of(checker, text, {.batch_rows = batch_rows}, options, all);
    options.cores = kSpread;
    const Report spread = report_of(checker, text, {.batch_rows = batch_rows}, options, all);
    REQUIRE(spread.lines == alone.lines);
    REQUIRE(spread.whole == alone.whole);
  }
}

/// A specification, and a trace for it.
std::pair<std::string, std::string> random_case(std::uint64_t seed) {
  const SpecOptions options{.properties = 6, .depth = 2, .keys = seed % 7 == 6};
  const TraceOptions rows{.rows = 200, .sparse = seed % 2 == 1};
  switch (seed % 5) {
    case 0: return {random_formulas(seed, options), random_signals(seed, rows)};
    case 1: return {random_sentences(seed, options), random_signals(seed, rows)};
    case 2: return {random_expressions(seed, options), random_values(seed, rows)};
    case 3: return {random_overlaps(seed, options), random_signals(seed, rows)};
    default: return {random_streaming_claims(seed, options), random_events(seed, {.rows = 60})};
  }
}

pipeline::Checker compiled(logic::Spec spec, automata::Detail detail) {
  return pipeline::compile(std::move(spec), {.detail = detail, .input_bytes = 0});
}

/// Passes on only what it hears of one by one, as a listener that takes no bulk makes a monitor do.
class OneByOne : public run::Monitor, run::Listener {
 public:
  explicit OneByOne(std::unique_ptr<run::Monitor> monitor) : monitor_(std::move(monitor)) {}

  void read(const trace::Batch& batch, run::Listener& listener) override {
    listener_ = &listener;
    monitor_->read(batch, *this);
  }
  std::vector<std::int64_t> finish(Ending ending, run::Listener& listener) const override {
    return monitor_->finish(ending, listener);
  }
  void undecided(std::size_t property, RowNumber from,
                 std::vector<RowNumber>& rows) const override {
    monitor_->undecided(property, from, rows);
  }

 private:
  void failed(const run::Failure& failure) override { listener_->failed(failure); }
  void noted(std::size_t property, const Note& note) override { listener_->noted(property, note); }

  std::unique_ptr<run::Monitor> monitor_;
  run::Listener* listener_ = nullptr;
};

TEST_CASE("a report is the same on several threads, and when counted in bulk", "[spread]") {
  for (std::uint64_t seed = 0; seed < seeds(10); ++seed) {
    const auto [spec, text] = random_case(seed);
    INFO("seed " << seed << "\n" << spec);
    const bool each = seed / 5 % 2 == 0;
    const pipeline::Checker checker =
        compiled(spec_of(spec), each ? automata::Detail::Each : automata::Detail::Count);
    require_same_when_spread(checker, text, 7, false);
    require_same_when_spread(checker, text, 150, each);

    pipeline::Checker plain = checker;
    plain.engine = [&](std::span<const TickRange> ranges) {
      return std::make_unique<OneByOne>(checker.engine(ranges));
    };
    for (const std::size_t batch_rows : {5, 70}) {
      const run::Options options{.show = 1 + seed % 3};
      REQUIRE(report_of(checker, text, {.batch_rows = batch_rows}, options, false).whole ==
              report_of(plain, text, {.batch_rows = batch_rows}, options, false).whole);
    }
  }
}

TEST_CASE("a regular expression gives up alike on several threads", "[spread]") {
  const pipeline::Checker checker = compiled(spec_of(R"(
    formula Before: always x < 2;
    formula Slow: always (matches(text, "^(a+)+$") and x != 1);
    formula Lower: always lower(text) != "aa";
    formula After: always (x = 1 -> eventually[0, 1] x = 0);)"),
                                             automata::Detail::Each);
  const std::string text = "x,text\n0,a\n0,AA\n1,Aa\n2," + std::string(60, 'a') + "b\n2,b\n";
  require_same_when_spread(checker, text, 64, true);
  const std::string whole = report_of(checker, text, {}, {.cores = kSpread}, false).whole;
  CHECK(whole.find("trace:5: a regular expression of 'Slow' met its limit") != whole.npos);
}

TEST_CASE("functions are called on the caller's thread, in the order of one thread", "[spread]") {
  logic::Spec spec = spec_of(R"(
    extern f(n: int): bool;
    extern g(n: int): bool;
    formula A: always p;
    formula F: always f(x);
    formula B: always (p -> once q);
    formula G: always (q -> g(x + 1));
    formula C: always x < 2;)");
  std::vector<std::pair<std::string, std::thread::id>> calls;
  for (logic::Function& function : spec.functions) {
    pipeline::supply(function, [&calls, name = function.name](const std::vector<Value>& values) {
      calls.emplace_back(name + std::to_string(values[0].integer), std::this_thread::get_id());
      return Kept(Value(values[0].integer % 2 == 0));
    });
  }
  const pipeline::Checker checker = compiled(std::move(spec), automata::Detail::Count);
  const std::string text = random_signals(1, {.rows = 600});
  const Report alone = report_of(checker, text, {.batch_rows = 20}, {}, false);
  const auto calls_alone = std::exchange(calls, {});
  CHECK(report_of(checker, text, {.batch_rows = 20}, {.cores = kSpread}, false).whole ==
        alone.whole);
  CHECK(calls_alone.size() > 300);
  CHECK((calls == calls_alone));
}

TEST_CASE("sieves give what their tests do, on any mix of tags and any processor", "[spread]") {
  using step::Builtin;
  std::vector<step::Sieve> sources{{0, Builtin::Has}, {0, Builtin::Truth}};
  for (const Builtin test : {Builtin::Equal, Builtin::NotEqual, Builtin::Less, Builtin::LessEqual,
                             Builtin::Greater, Builtin::GreaterEqual}) {
    for (const logic::Literal& literal : std::vector<logic::Literal>{
             true, false, std::int64_t{2}, 2.5, 1e30, std::string("ab"), std::string("ac"),
             std::string(), std::string("a longer text, one")}) {
      sources.push_back({0, test, literal});
    }
  }
  // The same column, for pivots that are as far apart as 16 bits allow, and then one further.
  for (const std::size_t field : {1, 2}) {
    for (const Builtin test : {Builtin::Equal, Builtin::Less, Builtin::Greater}) {
      for (const std::int64_t literal : {-30'000, 2, field == 1 ? 35'532 : 35'533}) {
        sources.push_back({field, test, literal});
      }
    }
  }
  const std::vector<std::vector<Value>> mixes{
      {true, false},
      {true, false, Value()},
      {1, 2, 3, -30'001, -30'000, 35'532, 35'533, 35'534, 65'538, INT64_MIN, INT64_MAX},
      {1.0, 2.0, 2.5, 1e30, -0.0},
      {2, 3, 2.5, Value()},
      {"ab", "ac", "ad", "", "abc", "a longer text, one", "a longer-text, one"},
      {2, 2.5, true, Value(), "ab", "b"}};
  Random random(1);
  for (const std::vector<Value>& mix : mixes) {
    const auto rows = static_cast<std::size_t>(random.one_in(3) ? 2200 : random.between(64, 300));
    std::vector<Tag> tags;
    std::vector<std::uint64_t> payloads;
    std::vector<std::uint32_t> sizes;
    while (tags.size() < rows) {
      const Value value = random.pick(mix);
      tags.push_back(value.tag);
      payloads.push_back(static_cast<std::uint64_t>(value.integer));
      sizes.push_back(value.size);
    }
    const trace::Column column{tags.data(), payloads.data(), sizes.data()};
    const std::vector columns(3, column);
    std::vector<std::uint64_t> want((rows + 63) / 64 * sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const jit::Sieve sieve(sources[i], i);
      for (std::size_t row = 0; row < rows; ++row) {
        const std::uint64_t bit = sieve.test(column[row], sieve.literal) ? 1 : 0;
        want[row / 64 * sources.size() + i] |= bit << row % 64;
      }
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      CAPTURE(rows, hwy::TargetName(target));
      hwy::SetSupportedTargetsForTest(target);
      jit::Sifter sifter(sources);
      const std::uint64_t* got = sifter.sift_fields({rows, 0, columns}, nullptr);
      hwy::SetSupportedTargetsForTest(0);
      REQUIRE(std::equal(want.begin(), want.end(), got));
    }
  }
}

TEST_CASE("any text is written in a line as in the report", "[spread]") {
  const run::Plan plan{.properties = {{.name = "P", .per = run::Keying{{"k"}}}}};
  const run::TraceResult result{"trace"};
  report::ViolationLines lines(plan, {.explains = false});
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string key(random.between(0, 40), 'a');
    for (std::int64_t odd = random.between(0, 2); odd > 0 && !key.empty(); --odd) {
      const std::int64_t place = random.between(0, std::ssize(key) - 1);
      key[place] = random.one_in(2) ? random.pick({'"', '\\', '\x1f', ' ', '~', '\x7f'})
                                    : static_cast<char>(random.between(0, 255));
    }
    lines.add(result, 0, {.key = key});
    REQUIRE(lines.take() ==
            R"({"path":"trace","property":"P","row":0,"line":0,"time":null,"key":{"k":)" +
                report::json_string(key) + R"(},"at_end":false})" + '\n');
  }
}

}  // namespace
}  // namespace vigil::testing
