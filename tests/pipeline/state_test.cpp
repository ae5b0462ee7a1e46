// Monitors that are saved, restored and advanced, to ones that only read rows. VIGIL_SEEDS=N runs N
// seeds of each kind.
#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/random_sharing.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "vigil/monitor/key_text.h"
#include "vigil/pipeline/functions.h"
#include "vigil/report/report.h"
#include "vigil/run/bind.h"
#include "vigil/text/read.h"

namespace vigil::testing {
namespace {

using automata::Detail;
using pipeline::Checker;

void supply_functions(logic::Spec& spec) {
  for (logic::Function& function : spec.functions) {
    pipeline::supply(function, [](const std::vector<Value>& given) { return Kept(given[0]); });
  }
}

Checker live_checker(const Source& source, pipeline::Options options = {.detail = Detail::Each},
                     const check::Options& flags = {}) {
  check::Result checked = check::check_spec(source, flags);
  if (!checked.spec) FAIL(render(checked.diagnostics.back(), checked.source));
  supply_functions(*checked.spec);
  options.input_bytes = 0;
  options.is_live = true;
  options.preamble = text::preamble_of(checked.spec->source, flags);
  return pipeline::compile(std::move(*checked.spec), options);
}

Checker from_text(const std::string& automata) {
  text::Result read = text::read_automata({"saved.automata", automata});
  if (!read.module) FAIL(render(read.diagnostics.back(), read.source));
  supply_functions(read.module->spec);
  return pipeline::compile(std::move(*read.module),
                           {.input_bytes = 0, .passes = passes::Pipeline(), .is_live = true});
}

std::string line_of(const std::vector<Value>& values) {
  std::array<char, 4096> room{};
  KeyText text(room.data(), room.size());
  for (const Value& value : values) text.add_part(value);
  REQUIRE(text.fits());
  return std::string(text.text()) + "\n";
}

/// All that a monitor says.
struct Minutes : run::Listener {
  struct Property {
    std::string lines;
    std::vector<std::pair<RowNumber, std::int64_t>> blamed;  ///< With the copies.
  };

  explicit Minutes(std::size_t count) : properties(count) {}

  void failed(const run::Failure& failure) override {
    const Clues& clues = failure.clues;
    std::vector<Value> parts{
        failure.key,         failure.row,        failure.time,
        failure.copies,      failure.decided_at, static_cast<int>(failure.cause),
        clues.first_opening, clues.last_opening, clues.last_subject,
        clues.last_barrier,  clues.failed_at,    clues.failed_by};
    parts.insert(parts.end(), failure.readings.begin(), failure.readings.end());
    parts.insert(parts.end(), failure.own_readings.begin(), failure.own_readings.end());
    properties[failure.property].lines += line_of(parts);
    properties[failure.property].blamed.emplace_back(failure.row, failure.copies);
    ++failures;
  }
  void noted(std::size_t property, const Note& note) override {
    std::vector<Value> parts{"note", static_cast<int>(note.kind), note.id, note.row, note.end};
    parts.insert(parts.end(), note.values, note.values + note.size);
    properties[property].lines += line_of(parts);
  }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    properties[property].lines += line_of({"gave up", row, why});
  }

  /// As much of a property's violations as the detail promises.
  [[nodiscard]] std::vector<std::int64_t> essence(std::size_t property, Detail detail) const {
    std::vector<std::int64_t> rows;
    std::int64_t count = 0;
    for (const auto& [row, copies] : properties[property].blamed) {
      rows.push_back(row);
      count += copies;
    }
    std::ranges::sort(rows);
    if (detail != Detail::Each && !rows.empty()) rows.resize(1);
    if (detail != Detail::First) rows.push_back(count);
    return rows;
  }

  std::vector<Property> properties;
  std::size_t failures = 0;
};

/// A monitor on its way through a trace.
struct Watch {
  Watch(const Checker& checker, const std::string& text, std::size_t batch_rows)
      : reader(trace::open_text("trace", text, checker.plan.schema, {.batch_rows = batch_rows})),
        batch(reader->next()),
        ranges(run::bind_intervals(checker.plan.intervals, reader->time_base())),
        monitor(checker.engine(ranges)),
        minutes(checker.plan.properties.size()) {}

  /// False if that was the last batch.
  bool read() {
    monitor->read(*batch, minutes);
    now = batch->times[batch->size - 1];
    batch = reader->next();
    return batch != nullptr;
  }
  void read_all() {
    while (batch != nullptr) read();
  }

  void resume(const Checker& checker, const std::string& saved, run::Cores cores = {}) {
    monitor = checker.engine(run::bind_intervals(checker.plan.intervals, reader->time_base()));
    monitor->spread_over(cores);
    monitor->restore(saved);
  }

  void advance(Ticks time) {
    const std::optional<Ticks> deadline = monitor->next_deadline();
    const std::size_t before = minutes.failures;
    monitor->advance(now = time, minutes);
    if (!deadline || time < *deadline) REQUIRE(minutes.failures == before);
    REQUIRE(monitor->next_deadline().value_or(kNever) > time);
  }

  /// The first tick after that time of the trace's own.
  [[nodiscard]] Ticks just_after(std::int64_t time) const {
    return time * reader->time_base().ticks_per_number + 1;
  }

  /// By property, all that it has said, and would say of any end.
  [[nodiscard]] std::vector<std::string> story() const {
    Minutes all = minutes;
    std::vector<std::string> lines(all.properties.size());
    for (const Ending ending : {Ending::Best, Ending::Closed, Ending::Worst}) {
      const std::vector<std::int64_t> triggers = monitor->finish(ending, all);
      for (std::size_t i = 0; i < lines.size(); ++i)
        all.properties[i].lines += line_of({triggers[i]});
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
      std::vector<RowNumber> rows;
      monitor->undecided(i, 0, rows);
      std::ranges::sort(rows);
      lines[i] = all.properties[i].lines + line_of({monitor->live_keys(i), monitor->overflowed(i)});
      for (const RowNumber row : rows) lines[i] += std::to_string(row) + " ";
    }
    return lines;
  }

  std::unique_ptr<trace::Reader> reader;
  const trace::Batch* batch;
  std::vector<TickRange> ranges;
  std::unique_ptr<run::Monitor> monitor;
  Minutes minutes;
  Ticks now = 0;
};

void require_same_story(const Watch& got, const Watch& want) {
  const std::vector<std::string> told = got.story();
  const std::vector<std::string> wanted = want.story();
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    INFO("property " << i);
    REQUIRE(told[i] == wanted[i]);
  }
}

std::string report_of(const Checker& checker, const std::string& text) {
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
    if (batch_rows == 70) REQUIRE(report_of(later, text) == report_of(plain, text));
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
    const std::string report = report_of(plain, text);
    CHECK(report.find("violated") != std::string::npos);
    CHECK(report_of(live, text) == report);
    CHECK(report_of(from_text(live.automata), text) == report);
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

TEST_CASE("the next deadline is the very time at which something fails", "[state]") {
  const std::string text = "time,event,id,x\n0,a,1,1\n2,b,1,2\n4,a,2,3\n5,c,3,4\n";
  const std::vector<std::pair<std::string, std::optional<Ticks>>> cases{
      {R"(formula F: always ("a" -> eventually[0, 10] "b");)", 14},
      {R"(formula F: always ("a" -> eventually[0, 10] ("b" and eventually[0, 20] "c"));)", 14},
      {R"(formula F per id: always ("a" -> eventually[0, 10] "b");)", 14},
      {R"(formula F per id: always (("a" -> eventually[0, 10] "b") and count[0, 2]("c") < 5);)",
       14},
      {R"(formula F per id idle 20: always ("a" -> eventually "b");)", 24},
      {"property F: a o followed_by b s where s.x > o.x within 10;", 14},
      {R"(formula F: always ("a" -> always[0, 10] not "d");)", std::nullopt},
      {R"(formula F: always ("c" -> once[0, 10] "a" and sum[0, 9](x) < 99);)", std::nullopt},
      {R"(formula F per id idle 20: always ("b" -> once[0, 10] "a");)", std::nullopt},
      {R"(formula F: always ("a" -> eventually[0, 10] ("b" or "c"));)", std::nullopt}};
  for (const auto& [written, deadline] : cases) {
    INFO(written);
    Watch watch(live_checker({"s.vigil", written}), text, 100);
    watch.read_all();
    const Ticks time = watch.just_after(deadline.value_or(1000));
    REQUIRE(watch.monitor->next_deadline() == (deadline ? std::optional(time) : std::nullopt));
    watch.advance(time - 1);
    REQUIRE(watch.minutes.failures == 0);
    watch.advance(time);
    REQUIRE(watch.minutes.failures == (deadline ? 1 : 0));
    REQUIRE(watch.monitor->next_deadline() == std::nullopt);
  }
}

TEST_CASE("among many keys, each deadline is met in turn, also after a restore", "[state]") {
  const Checker checker = live_checker({"s.vigil", R"(
formula Soon per id: always ("a" -> eventually[0, 5000] "b");
formula Late per id: always ("c" -> eventually[0, 7000] "b");
)"});
  std::string text = "time,event,id\n";
  std::vector<Ticks> deadlines;
  for (int row = 0; row < 1000; ++row) {
    text += std::to_string(3 * row) + (row % 3 == 0 ? ",c," : ",a,") + std::string(row % 20, 'k') +
            std::to_string(row) + "\n";
    deadlines.push_back(3 * row + (row % 3 == 0 ? 7000 : 5000));
  }
  std::ranges::sort(deadlines);
  Watch watch(checker, text, 300);
  watch.monitor->spread_over({2, true});
  watch.read_all();
  for (std::size_t i = 0; i < deadlines.size(); ++i) {
    if (i == 400) watch.resume(checker, watch.monitor->save());
    REQUIRE(watch.monitor->next_deadline() == watch.just_after(deadlines[i]));
    watch.advance(watch.just_after(deadlines[i]));
    REQUIRE(watch.minutes.failures == i + 1);
  }
}

TEST_CASE("a warm-up lets deadlines through", "[state]") {
  const Checker checker =
      pipeline::compile(spec_of(R"(formula F: always ("a" -> eventually[0, 10] "b");)"),
                        {.warm_up = trace::parse_duration("1"), .is_live = true});
  Watch watch(checker, "time,event\n0,b\n4,a\n", 100);
  watch.monitor = warming_up(std::move(watch.monitor), *checker.warm_up, watch.ranges, false);
  watch.read_all();
  REQUIRE(watch.monitor->next_deadline() == watch.just_after(14));
  watch.advance(watch.just_after(14));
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

/// The files under stored/ are never written anew: each version must always open. The state is that
/// after the trace's first batch.
struct Stored {
  static constexpr std::size_t kBatchRows = 12;

  static std::string file(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream("stored/" + name, std::ios::binary).rdbuf();
    return text.str();
  }

  std::string automata = file("shop.v1.automata");
  std::string state = file("shop.v1.state");
  std::string trace = file("shop.jsonl");
};

TEST_CASE("a state of version 1 goes on, whatever the layout", "[state]") {
  const Stored stored;
  std::string unpacked = stored.automata;
  for (const std::string mark : {"  packed\n", "  skips\n", " as words"}) {
    REQUIRE(unpacked.find(mark) != std::string::npos);
    while (unpacked.find(mark) != std::string::npos)
      unpacked.erase(unpacked.find(mark), mark.size());
  }
  for (const std::string& automata : {stored.automata, unpacked}) {
    const Checker checker = from_text(automata);
    Watch whole(checker, stored.trace, Stored::kBatchRows);
    Watch resumed(checker, stored.trace, Stored::kBatchRows);
    resumed.read();
    resumed.resume(checker, stored.state);
    for (Watch* watch : {&whole, &resumed}) watch->read_all();
    require_same_story(resumed, whole);
  }
}

TEST_CASE("a state that is cut is refused, and one that is altered does no harm", "[state]") {
  const Stored stored;
  const Checker checker = from_text(stored.automata);
  const Watch watch(checker, stored.trace, 1);
  const auto accepts = [&](const std::string& state) {
    try {
      const auto monitor = checker.engine(watch.ranges);
      monitor->restore(state);
      checker.engine(watch.ranges)->restore(monitor->save());
      return true;
    } catch (const run::BadState&) {
      return false;
    }
  };
  REQUIRE(accepts(stored.state));
  REQUIRE(!accepts(stored.state + '\0'));
  std::size_t refused = 0;
  for (std::size_t i = 0; i < stored.state.size(); ++i) {
    REQUIRE(!accepts(stored.state.substr(0, i)));
    for (const char* bytes : {"\x01", "\x07", "\xff\xff\xff\xff\x07"}) {
      refused += accepts(std::string(stored.state).replace(i, 1, bytes)) ? 0 : 1;
    }
  }
  CHECK(refused > 2 * stored.state.size());
}

TEST_CASE("the state of other automata is refused, with the part that differs", "[state]") {
  const auto automata = [](const std::string& name, const std::string& reg, const std::string& to) {
    return from_text("vigil automata 1\nmonitor " + name + " {\nregister " + reg +
                     "\nautomaton a {\nidle -> " + to + " if {p}\n}\n}\n");
  };
  Watch watch(automata("M", "$n: count", "busy"), "p\ntrue\n", 1);
  watch.read_all();
  const std::string saved = watch.monitor->save();
  const auto refusal = [&](const Checker& other, const std::string& state) -> std::string {
    try {
      watch.resume(other, state);
    } catch (const run::BadState& error) {
      return std::string(error.what()).substr(std::string("the monitors' saved state: ").size());
    }
    return "";
  };
  CHECK(refusal(automata("N", "$n: count", "busy"), saved) ==
        "it has 'monitor M' in place of monitor N");
  CHECK(refusal(automata("M", "$k: count", "busy"), saved) ==
        "monitor M: these automata have no '$n'");
  CHECK(refusal(automata("M", "$n: count\nregister $k: row", "busy"), saved) ==
        "monitor M: $k was not saved");
  CHECK(refusal(automata("M", "$n: time", "busy"), saved) ==
        "monitor M: $n: it was saved as 'count', and is 'time'");
  CHECK(refusal(automata("M", "$n: count", "done"), saved) ==
        "monitor M: automaton a: it cannot be 'busy' here");
  CHECK(refusal(automata("M", "$n: count", "busy"), std::string(saved).replace(20, 1, "\x02")) ==
        "it has version 2, and this vigil reads version 1");
}

}  // namespace
}  // namespace vigil::testing
