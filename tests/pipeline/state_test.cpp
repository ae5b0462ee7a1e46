// Monitors that are saved, restored and advanced, to ones that only read rows. VIGIL_SEEDS=N runs N
// seeds of each kind.
#include <array>
#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "pipeline/minutes.h"
#include "support/random_numbers.h"
#include "support/random_sharing.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/report/report.h"

namespace vigil::testing::by_hand {
namespace {

using automata::Detail;
using pipeline::Checker;

std::string offline_report(const Checker& checker, const std::string& text) {
  trace::ReadOptions options;
  options.choice.where = checker.where;
  return report::as_text(checker.plan, {check_text(checker, text, End::Open, options), {}}, {});
}

void pass_time_at_random(Watch& watch, Random& random) {
  const Ticks limit = watch.batch->times[0];
  while (!random.one_in(3)) {
    const Ticks deadline = watch.monitor->next_deadline().value_or(kNever);
    const Ticks any = random.between(watch.now, limit);
    const Ticks time = random.pick({deadline, deadline, deadline - 1, limit, any});
    if (time >= watch.now && time <= limit) watch.advance(time);
  }
}

using TraceWriter = std::function<std::string(std::uint64_t, const TraceOptions&)>;

void interrupt(std::uint64_t seed, const std::string& written, const TraceWriter& write_trace,
               std::int64_t rows = 200) {
  INFO("seed " << seed << "\n" << written);
  const Detail detail =
      std::array{Detail::Each, Detail::Count, Detail::Each, Detail::First, Detail::Count}[seed % 5];
  const pipeline::Options options{.detail = detail,
                                  .optimisation = seed % 4 == 3 ? 0 : 2,
                                  .input_bytes = 0,
                                  .explains = seed % 7 != 4};
  logic::Spec spec = spec_of(written);
  supply_functions(spec);
  const Checker plain = pipeline::compile(spec, options);
  const Checker reference = pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference});
  const Checker first = live_checker({"spec.vigil", written}, options);
  const Checker later = from_text(first.automata);

  Random random(seed);
  for (const std::size_t batch_rows : {1, 7, 70}) {
    const std::string text = write_trace(seed * 100 + batch_rows, {rows});
    INFO(batch_rows << " rows in a batch\n" << text);
    Watch whole(plain, text, batch_rows);
    whole.read_all();
    Watch defined(reference, text, batch_rows);
    defined.read_all();

    Watch resumed(first, text, batch_rows);
    Watch timed(first, text, batch_rows);
    for (bool goes_on = true; goes_on;) {
      resumed.read();
      goes_on = timed.read();
      if (goes_on) pass_time_at_random(timed, random);
      if (!random.one_in(batch_rows == 1 ? 8 : 2)) continue;
      const run::Cores cores{random.one_in(3) ? 2U : 1U, true};
      for (Watch* watch : {&resumed, &timed}) watch->resume(later, watch->monitor->save(), cores);
    }
    require_same_story(resumed, whole);

    REQUIRE(timed.monitor->finish(Ending::Closed, timed.minutes) ==
            defined.monitor->finish(Ending::Closed, defined.minutes));
    for (std::size_t i = 0; i < spec.properties.size(); ++i) {
      INFO(spec.properties[i].name);
      REQUIRE(timed.minutes.essence(i, detail) == defined.minutes.essence(i, detail));
    }
    if (batch_rows == 70) REQUIRE(offline_report(later, text) == offline_report(plain, text));
  }
}

SpecOptions options_for(std::uint64_t seed) { return {.properties = 6, .keys = seed % 3 == 1}; }

TEST_CASE("formulas go on after a restore, and fail alike as time passes", "[state]") {
  for (std::uint64_t seed = 0; seed < seeds(10); ++seed) {
    interrupt(seed, random_formulas(seed, options_for(seed)), random_signals);
  }
}

TEST_CASE("sentences go on after a restore, and fail alike as time passes", "[state]") {
  for (std::uint64_t seed = 0; seed < seeds(10); ++seed) {
    interrupt(seed, random_sentences(seed, options_for(seed)), random_signals);
  }
}

TEST_CASE("windows, sums and kept values go on after a restore", "[state]") {
  for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
    interrupt(seed, random_expressions(seed, options_for(seed)), random_values);
  }
}

TEST_CASE("what properties have in common goes on after a restore", "[state]") {
  for (std::uint64_t seed = 0; seed < seeds(4); ++seed) {
    interrupt(seed, random_overlaps(seed, options_for(seed)), random_signals);
    interrupt(seed, random_dialogues(seed, {.properties = 6, .keys = true}), random_signals);
  }
}

TEST_CASE("claims go on after a restore, and fail alike as time passes", "[state]") {
  for (std::uint64_t seed = 0; seed < seeds(4); ++seed) {
    interrupt(seed, random_claims(seed, {.properties = 3}), random_events, 40);
    interrupt(seed, random_streaming_claims(seed, {.properties = 8}), random_events, 100);
  }
}

TEST_CASE("automata report as their specification does, in each notation", "[state]") {
  const std::string text = "time,kind,x,id\n0,a,1,7\n1,b,5,7\n2,a,9,8\n9,c,2,8\n20,b,1,8\n";
  const check::Options flags{.settings = {{"most", "2"}}, .event = "kind", .where = "x != 2"};
  const check::Options bare{.bare = true, .event = "kind"};
  const std::vector<std::pair<Source, check::Options>> cases{
      {{"s.vigil",
        "# Limits.\nconst most = 9;\nextern same(x: int): int;\n"
        "formula Low: always (sum[0, 3](x) <= most  # Lately.\n  and same(x) > 0);\n"},
       flags},
      {{"s.partrap", "Served : a o followed_by b s where s.x > o.x within 3\n"}, {.event = "kind"}},
      {{"-e", "always (\"a\" -> eventually[0, 3] \"b\")"}, bare},
      {{"-e", "a o followed_by b s where s.id == o.id within 3"}, bare}};
  for (const auto& [source, given] : cases) {
    INFO(source.text);
    logic::Spec spec = check::check_spec(source, given).spec.value();
    supply_functions(spec);
    const Checker plain = pipeline::compile(spec, {.detail = Detail::Each, .input_bytes = 0});
    const Checker live = live_checker(source, {.detail = Detail::Each}, given);
    const std::string report = offline_report(plain, text);
    CHECK(report.find("violated") != std::string::npos);
    CHECK(offline_report(live, text) == report);
    CHECK(offline_report(from_text(live.automata), text) == report);
    CHECK(live.plan.intervals.at(1).place == plain.plan.intervals.at(1).place);
  }
}

TEST_CASE("a monitor by hand keeps its calls in its text, and can fail with no clock", "[state]") {
  text::Result read = text::read_automata({"m.automata", R"(vigil automata 1
spec { extern same(x: int): int; }
monitor M {
  register $seen: row
  automaton a {
    calm -> upset if {same(x) > prev(x)} do $seen = row
    upset -> calm on idle do violate($seen, now)
  }
}
)"});
  supply_functions(read.module.value().spec);
  const Checker checker = pipeline::compile(
      std::move(*read.module), {.input_bytes = 0, .is_live = true, .preamble = read.preamble});
  Watch watch(checker, "x\n1\n2\n", 1);
  watch.read();
  REQUIRE(watch.monitor->next_deadline() == std::nullopt);
  watch.resume(from_text(checker.automata), watch.monitor->save());
  watch.read();
  REQUIRE(watch.monitor->next_deadline() == watch.now);
  watch.advance(watch.now);
  REQUIRE(watch.minutes.failures == 1);
}

TEST_CASE("a property that has stopped stays so after a restore", "[state]") {
  const std::string written = R"(extern f(x: int): int;
formula A: always (f(x) < 1);
formula B per id: always (once (f(x) == 7));
formula C: always (x < 1);
)";
  logic::Spec spec = spec_of(written);
  pipeline::supply(spec.functions[0], [](const std::vector<Value>& given) {
    if (given[0].integer == 2) throw std::runtime_error("not 2");
    return Kept(given[0]);
  });
  const Checker checker = pipeline::compile(spec, {.input_bytes = 0, .is_live = true});
  const std::string text = "x,id\n1,1\n2,1\n3,2\n2,2\n5,1\n";
  Watch whole(checker, text, 1);
  whole.read_all();
  REQUIRE(whole.monitor->overflowed(0));
  Watch resumed(checker, text, 1);
  while (resumed.read()) resumed.resume(checker, resumed.monitor->save());
  require_same_story(resumed, whole);
}

}  // namespace
}  // namespace vigil::testing::by_hand
