// Holds a check that is hurried, looked at and restarted on the way to one that is left alone.
#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <random>
#include <string>

#include "pipeline/watching.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "support/seeds.h"

namespace vigil::testing {
namespace {

#if CATCH_VERSION_MAJOR >= 3
auto has(const std::string& part) { return Catch::Matchers::ContainsSubstring(part); }
#else
auto has(const std::string& part) { return Catch::Matchers::Contains(part); }
#endif

struct Habits {
  bool advances = false;
  bool hastens = false;
  bool restarts = false;
};

/// The seed gives the same steps whatever the habits.
void go_through(Watch& watch, std::uint64_t seed, Habits habits) {
  std::mt19937_64 random(seed);
  watch.line_of = [](RowNumber row) { return trace::merged_line(row / 23, 2 + row % 23 * 4 / 3); };
  while (watch.next_time()) {
    if (random() % 4 == 0 && habits.restarts) watch.restart();
    REQUIRE(watch.read());
    const Ticks until = watch.next_time().value_or(watch.session().now());
    if (random() % 2 == 0 && habits.advances) REQUIRE(watch.session().advance(until));
    if (random() % 3 == 0 && habits.hastens) REQUIRE(watch.session().hasten());
  }
  if (habits.restarts) watch.restart();
}

template <class Check>
void for_random_cases(Check check) {
  for (std::uint64_t seed = 0; seed < seeds(16); ++seed) {
    const SpecOptions options{.properties = 6, .keys = seed / 4 % 2 == 1};
    constexpr std::array kSpecs{random_formulas, random_sentences, random_claims,
                                random_streaming_claims};
    const std::string spec = kSpecs[seed % 4](seed, options);
    const pipeline::Checker checker = live_checker(spec, seed % 5 == 4 ? 0 : 2);
    for (const std::size_t batch_rows : {1, 3, 9}) {
      const std::uint64_t own = seed * 10 + batch_rows;
      const std::string text = seed % 4 < 2 ? random_signals(own, {120}) : random_events(own, {40});
      INFO("seed " << seed << ", batches of " << batch_rows << "\n" << spec << text);
      check(checker, text, batch_rows, own);
    }
  }
}

TEST_CASE("a restored session writes just what an unbroken one does", "[session][saved]") {
  for_random_cases([](const auto& checker, const auto& text, std::size_t rows, std::uint64_t seed) {
    Watch whole(checker, text, rows, {.by_key = true});
    Watch broken(checker, text, rows, {.by_key = true});
    go_through(whole, seed, {true, seed % 3 > 0, false});
    go_through(broken, seed, {true, seed % 3 > 0, true});
    for (Watch* watch : {&whole, &broken}) watch->conclude(rows == 3 ? End::Closed : End::Open);
    REQUIRE(broken.lines == whole.lines);
    REQUIRE(broken.entries == whole.entries);
    REQUIRE(broken.report == whole.report);
    REQUIRE(broken.json == whole.json);
  });
}

TEST_CASE("silence and haste tell each violation once, and change no count", "[session]") {
  for_random_cases([](const auto& checker, const auto& text, std::size_t rows, std::uint64_t seed) {
    Watch calm(checker, text, rows);
    Watch hasty(checker, text, rows);
    go_through(calm, seed, {});
    go_through(hasty, seed, {true, true});
    const std::vector<run::Standing> standings = hasty.session().standings();
    REQUIRE(hasty.session().hasten());
    const std::size_t certain = hasty.told.size();
    const End end = rows == 3 ? End::Closed : End::Open;
    for (Watch* watch : {&calm, &hasty}) {
      watch->conclude(end);
      std::ranges::sort(watch->told);
    }
    REQUIRE(hasty.told == calm.told);
    for (std::size_t i = 0; i < standings.size(); ++i) {
      const run::PropertyResult& want = calm.result.properties[i];
      REQUIRE(hasty.result.properties[i].violations == want.violations);
      REQUIRE(hasty.result.properties[i].pending == want.pending);
      REQUIRE(standings[i].violations == want.violations - want.at_end);
      if (end == End::Open) REQUIRE(standings[i].pending == want.pending);
    }
    if (end == End::Open) REQUIRE(certain == calm.told.size());
  });
}

TEST_CASE("a property that is said to withhold nothing leaves nothing to hasten", "[session]") {
  for_random_cases([](const auto& checker, const auto& text, std::size_t rows, std::uint64_t seed) {
    Watch watch(checker, text, rows);
    while (watch.next_time()) {
      watch.read();
      if (seed % 4 == 1) watch.session().advance(watch.next_time().value_or(0));
      watch.told.clear();
      watch.session().hasten();
      for (const auto& [property, row] : watch.told) {
        INFO("P" << property << ", row " << row << " of " << watch.result.rows);
        REQUIRE(run::may_be_late(checker.plan.properties[property], watch.result.ranges));
      }
    }
  });
}

constexpr auto kPaid =
    "formula Paid per order: always (\"placed\" -> eventually[0, 10] \"paid\");\n";
constexpr auto kOrders =
    "time,event,order\n0,placed,a\n1,paid,a\n4,placed,b\n5,placed,c\n20,placed,d\n40,paid,d\n";
constexpr auto kLate =
    "property Late: after last placed p, absence_of sent;\n"
    "property Twice: absence_of paid and occurrence_of placed;\n";

TEST_CASE("only tables and nested waits may withhold a violation", "[session]") {
  CHECK_FALSE(Watch(live_checker(kPaid), kOrders).session().may_withhold());
  const pipeline::Checker checker = live_checker(kLate);
  Watch watch(checker, kOrders, 2, {.fail_fast = true});
  CHECK(watch.session().may_withhold());
  CHECK(watch.read());
  CHECK(watch.told.empty());
  CHECK_FALSE(watch.session().hasten());
  watch.conclude();
  CHECK(watch.told == decltype(watch.told){{1, 1}});
  CHECK(watch.result.properties[1].violations == 1);
  CHECK(watch.result.stopped_at == 3);
}

TEST_CASE("a deadline that passes in silence names no row that is yet to come", "[session]") {
  const pipeline::Checker checker = live_checker(kPaid);
  Watch watch(checker, kOrders, 4, {.fail_fast = true});
  CHECK(watch.session().advance(watch.ticks(99)));
  watch.read();
  CHECK(watch.session().standings()[0].pending == 2);
  CHECK(watch.session().standings()[0].live_keys == 2);
  CHECK(watch.session().next_deadline() == watch.ticks(14) + 1);
  CHECK(watch.session().advance(watch.ticks(14)));
  CHECK_FALSE(watch.session().advance(watch.ticks(14) + 1));
  CHECK_THROWS_AS(watch.session().save(), run::BadState);
  watch.conclude();
  CHECK(watch.entries == R"(✗ Paid  violated
    always ("placed" -> eventually[0, 10] "paid")
    log:4  for order = "b":
           "placed" held at time 4,
           but "paid" did not follow by the deadline, time 14 (no row came)
)");
  CHECK_THAT(watch.lines, has(R"("at_end":false,"in_silence":true,"cause":"deadline")"));
  CHECK_THAT(watch.lines, !has("decider"));
  CHECK_THAT(watch.report, has("--fail-fast stopped in the silence after line 5"));
}

TEST_CASE("each kind of property has words for silence", "[session]") {
  const pipeline::Checker checker = live_checker(R"(
formula Level: always ("placed" -> eventually[0, 10] x > 5);
formula Window: always ("placed" -> eventually[2, 10] "paid");
formula Either: always ("placed" -> (eventually[0, 3] "paid") or (eventually[0, 9] "sent"));
formula Idle per order idle 8: always ("placed" -> eventually "paid");
formula Ever: eventually "paid";
require Beat: {"open"} holds repeatedly every 7 time units.
require Brief: once {x > 0} becomes satisfied it remains so for less than 6 time units.
require Then: {"paid"} holds after 9 time units.
require Mostly: if {"placed"} then in response {"paid"} within 9 time units with a probability of at least 0.5.
property Keyed: placed p followed_by paid q where q.order == p.order within 10;
property Loose: placed p followed_by paid q where q.x > p.x within 10;
)");
  Watch watch(checker, "time,event,order,x\n0,open,a,0\n4,placed,b,3\n5,other,b,3\n", 3);
  watch.read();
  watch.session().advance(watch.ticks(30));
  for (const char* words : {
           "but x was still 3 at the deadline, time 14 (no row came)\n",
           "did not follow in the window that closed at time 14 (no row came)\n",
           "turned out false, as was clear once time had passed (no row came)\n",
           "ended, after 8 time units without a row, before \"paid\" came\n",
           "\"open\" did not occur by the deadline, time 7 (no row came)\n",
           "it had to end before time 10 (no row came)\n",
           "9 time units later, at time 9, had \"paid\" (no row came)\n",
           "! Mostly  one obligation failed\n",
           "but it did not by the deadline, time 14 (no row came)\n✗ Loose",
       }) {
    CHECK_THAT(watch.entries, has(words));
  }
  CHECK(watch.told.size() == 10);
  CHECK(watch.entries.ends_with("but it did not by the deadline, time 14 (no row came)\n"));
  CHECK_THAT(watch.entries, !has("line 5"));
  watch.conclude(End::Closed);
  CHECK(watch.result.properties[0].at_end == 0);
  CHECK_THAT(watch.report, has("only because the trace ends"));
  CHECK_THAT(watch.report + watch.json, !has("--end open"));
}

TEST_CASE("the rows of a rotated log are named by their own file's lines", "[session]") {
  const pipeline::Checker checker =
      live_checker(std::string(kPaid) + "formula Early: always (time < 1);");
  Watch watch(checker, kOrders, 1, {.by_key = true});
  watch.line_of = [](RowNumber row) { return trace::merged_line(row / 2, 2 + row % 2); };
  watch.read_all();
  watch.conclude();
  CHECK(watch.result.rotations == 2);
  for (const char* words : {
           "\n    log (1 rotation ago):3  for order = \"c\"",
           "\n    log:2                   for order = \"d\"",
           "time 14 (before line 2 of log)\n",
           "first on line 2 of log (1 rotation ago)\n",
           "\n    log (2 rotations ago):3  {time < 1} was false",
           "(the next 4 rows failed too, up to line 3 of log)\n",
       }) {
    CHECK_THAT(watch.report, has(words));
  }
  CHECK_THAT(watch.lines,
             has(R"({"path":"log","property":"Paid","row":2,"line":2,"rotations_ago":1,)"));
  CHECK_THAT(watch.lines, has(R"("decider":{"row":4,"line":2,"time")"));
  CHECK_THAT(watch.json, has(R"("first_line":2,"first_rotations_ago":1)"));
  CHECK(std::ranges::count(watch.json, '\n') == 1);
}

TEST_CASE("a state that is cut, altered or another check's is refused", "[session][saved]") {
  const pipeline::Checker checker = live_checker(kPaid);
  Watch watch(checker, kOrders, 5);
  watch.read();
  const std::string saved = watch.session().save();
  CHECK_THROWS_AS(watch.session().restore(saved), run::BadState);
  watch.start({});
  for (std::size_t i = 0; i < saved.size(); ++i) {
    std::string altered = saved;
    altered[i] ^= static_cast<char>(1 << i % 8);
    REQUIRE_THROWS_AS(watch.session().restore(altered), run::BadState);
    REQUIRE_THROWS_AS(watch.session().restore(saved.substr(0, i)), run::BadState);
  }
  const pipeline::Checker slower =
      live_checker("formula Paid per order: always (\"placed\" -> eventually[0, 11] \"paid\");");
  CHECK_THROWS_WITH(Watch(slower, kOrders).session().restore(saved), has("other time bounds"));
  CHECK_THROWS_WITH(Watch(live_checker(kLate), kOrders).session().restore(saved),
                    has("other properties"));
}

TEST_CASE("a resumed check may show more or less, and count by key or not", "[session][saved]") {
  const pipeline::Checker checker = live_checker(kPaid);
  const std::size_t before = GENERATE(0, 1, 3);
  const std::size_t after = GENERATE(0, 1, 3);
  Watch watch(checker, kOrders, 5, {.show = before, .by_key = before == 3});
  watch.read();
  watch.restart({.show = after, .by_key = true});
  watch.read();
  watch.conclude();
  const run::PropertyResult& result = watch.result.properties[0];
  CHECK(result.violations == 3);
  CHECK(result.first->at.line == 4);
  CHECK(result.shown.size() == std::min<std::size_t>(after, before == 3 ? 3 : 1));
  CHECK(result.keys.size() == (before == 3 ? 3 : 1));
  CHECK((watch.report.find("not counted by key: 2 violations") == std::string::npos) ==
        (before == 3));
}

/// Takes any state, and then has nothing to say.
struct Mute : run::Monitor {
  void read(const trace::Batch& /*batch*/, run::Listener& /*listener*/) override {}
  std::vector<std::int64_t> finish(Ending /*ending*/, run::Listener& /*listener*/) const override {
    return {4, 4};
  }
  void undecided(std::size_t /*property*/, RowNumber /*from*/,
                 std::vector<RowNumber>& /*rows*/) const override {}
  void restore(std::string_view /*saved*/) override {}
};

TEST_CASE("a session that was saved in version 1 can be resumed", "[session][saved]") {
  pipeline::Checker checker = live_checker(
      std::string(kPaid) +
      "property Same: placed p followed_by paid q where q.order == p.order within 10;");
  checker.engine = [](std::span<const TickRange>) { return std::make_unique<Mute>(); };
  std::ifstream file("saved/session-1.bin", std::ios::binary);
  Watch watch(checker, kOrders, 5, {.by_key = true});
  watch.session().restore(std::string(std::istreambuf_iterator<char>(file), {}));
  watch.conclude();
  for (const char* words : {
           "✗ Paid  violated on 2 of 4 triggers",
           "did not follow by the deadline, time 15 (before line 6)",
           "log:5  after p = placed (order = \"c\") on line 5 at time 5,",
           "1 for p.order = \"c\", first on line 5",
           "2 violated · 5 rows",
       }) {
    CHECK_THAT(watch.report, has(words));
  }
}

TEST_CASE("a restored session forgets the same rows when there is no room", "[session][saved]") {
  const pipeline::Checker checker = live_checker(R"(
formula Keyed per order: always (contains(note, "!") -> eventually[0, 3000] "paid");
formula Whole: always (contains(note, "!") -> eventually[0, 3000] "paid");
)");
  std::string text = "time,event,order,note\n";
  for (int row = 0; row < 12'000; ++row) {
    const std::string number = std::to_string(row);
    text += number + ",placed,k" + number + "," + number + (row % 3 == 0 ? "!" : "?") +
            std::string(row > 5000 && row < 8000 ? 4000 : 9, 'n') + "\n";
  }
  Watch whole(checker, text, 100);
  Watch broken(checker, text, 100);
  whole.read_all();
  for (int batch = 1; broken.next_time(); ++batch) {
    broken.read();
    if (batch % 9 == 0) broken.restart();
  }
  CHECK(whole.lines.find(R"("values":{"note":"4800!)") != std::string::npos);
  CHECK(whole.entries.find("held at time 7902,\n") != std::string::npos);
  CHECK((broken.lines == whole.lines));
}

TEST_CASE("what is remembered of rows does not grow with the log", "[session][saved]") {
  const pipeline::Checker checker =
      live_checker(std::string(kPaid) +
                   "property Known: within 50 before each paid q, given last placed p, absence_of "
                   "paid r where r.order == p.order;");
  REQUIRE(checker.plan.properties[1].root->strategy == run::Root::Strategy::Prompt);
  std::string text = "time,event,order\n";
  for (int row = 0; row < 60'000; ++row) {
    text += std::to_string(row) + (row % 7 == 6 || row % 50 == 1 ? ",paid,k" : ",placed,k") +
            std::to_string(row / 2) + "\n";
  }
  const auto line_of = [](RowNumber row) {
    return trace::merged_line(row / 99, 1 + row % 99 * 4 / 3);
  };
  Watch watch(checker, text, GENERATE(5, 20), {.show = 1});
  watch.line_of = line_of;
  watch.hears = [&](const run::Finding& finding) {
    if (finding.at.line != line_of(finding.at.row)) FAIL(finding.at.row);
  };
  std::array<std::size_t, 2> most{};
  for (int batch = 0; watch.next_time(); ++batch) {
    watch.read();
    std::size_t& half = most[watch.result.rows / 30'001];
    if (batch % 37 == 0) half = std::max(half, watch.session().save().size());
  }
  CHECK(watch.session().standings()[1].violations == 171);
  CHECK(most[1] < most[0] * 5 / 4);
  CHECK(most[1] < 32'000);
}

}  // namespace
}  // namespace vigil::testing
