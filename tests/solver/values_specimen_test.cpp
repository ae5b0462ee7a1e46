#include <array>

#include "solver/values_support.h"
#include "vigil/pipeline/functions.h"
#include "vigil/solver/unrolling.h"

namespace vigil::solver {
namespace {

/// The shortest trace of up to 4 rows that triggers the only property and gives it that verdict,
/// which the monitor must confirm. Empty if there is none.
std::string confirmed_lines(const logic::Spec& spec, bool holds) {
  Terms terms(Budget::of(std::chrono::seconds(20)));
  Session session(terms);
  for (std::size_t rows = 1; rows <= 4; ++rows) {
    session.reset();
    SymbolicTrace trace(terms, spec, rows);
    Unrolling unrolling(spec, trace);
    const std::array goals{equal(unrolling.holds(0), terms.boolean(holds)), unrolling.triggered(0)};
    const Outcome outcome = session.check(goals);
    REQUIRE(outcome != Outcome::Unknown);
    if (outcome == Outcome::Unsat) continue;
    std::string lines = trace.specimen(trace.tidy_model(session, goals)).json_lines;
    const Confirmation confirmation = Confirmer(spec).confirm(lines);
    INFO(spec.source.text << "\n" << lines);
    CHECK(confirmation.refusal.empty());
    for (const auto& property : confirmation.properties) CHECK(property.holds == holds);
    return lines;
  }
  return {};
}

std::string lines_that_satisfy(const std::string& text) {
  return confirmed_lines(spec_of_values(text), true);
}

void require_both_verdicts(const std::string& text) {
  INFO(text);
  const logic::Spec spec = spec_of_values(text);
  CHECK_FALSE(confirmed_lines(spec, true).empty());
  CHECK_FALSE(confirmed_lines(spec, false).empty());
}

}  // namespace

TEST_CASE("values of every kind are solved for, and the monitor agrees") {
  for (const std::string condition : {
           "x / y == 0.25 and x % 3 == 1 and y > 10",
           "sqrt(x) > 3 and pow(y, 2) < x",
           "pow(2, x) > 500",
           "dist(p, q) > 5 and norm(p) < 2",
           "len(items) == 4 and items[3].price > 10 and 'red' in items[0].tags",
           "starts_with(path, '/api') and ends_with(path, '.json') and len(path) > 12",
           "len(name) > 500 and starts_with(name, 'x')",
           "p == [3, 4] and norm(p) < 5.5 and norm(p) > 4.5",
           "lower(level) == 'error' and level != 'error'",
           "matches(id, '^[A-F]{2}-\\\\d{3}(x|y)$') and not matches(id, 'x')",
           "extract(message, 'took (\\\\d+) ms') > 250",
           "has(a) and a.b > 1 and not has(c)",
           "`odd \"name\"` == 'a\"b\\\\c\\n' and `é` != 'é'",
           "a != b and b != c and a != c",
       }) {
    require_both_verdicts("formula F: " + condition + ";");
  }
  require_both_verdicts("field x: f32; field n: u8; formula F: x > 0.1 and n > 254;");
  require_both_verdicts("field door: enum(shut, ajar); formula F: door != 'shut';");
  require_both_verdicts(R"(let vm = extract(line, '\[instance: ([0-9a-f-]{36})\]');
      formula F per vm: always (contains(line, 'Terminating') ->
                                eventually contains(line, 'destroyed successfully'));)");
  require_both_verdicts("formula F per id: always (id > 3 -> not previous (id > 0));");
}

TEST_CASE("a specimen has a clock that the reader accepts") {
  for (const std::string head : {
           "",
           "time ts;",
           "time ts in us;",
           "time stamp_ms;",
           "time at.when;",
           "time ts zone 'Asia/Tokyo';",
           "time Date, Time;",
           "time Date, Time format '%y%m%d %H%M%S';",
           "time ts format '%d/%b/%Y:%T.%f %z';",
           "time ts format '%I:%M %p';",
           "time ts format '%s';",
           "lines '(?<time>\\\\S+) (?<a>\\\\d) (?<b>\\\\d)';",
       }) {
    require_both_verdicts(head + "formula F: a and not b and eventually(2min, 3min] b;");
  }
  require_both_verdicts("time rows; formula F: eventually[2, 2] b;");
  require_both_verdicts("time ts; formula F: b;");
  require_both_verdicts("formula F: eventually(0.5, 0.6) b;");
  require_both_verdicts("formula F: eventually(1, 2] (b and time > 100);");
  require_both_verdicts("formula F: eventually(1s, 2s] (b and time > prev(time) + 1.5);");
  require_both_verdicts("time t in ms; field t: u32; formula F: eventually(1, 3) (t > 7);");
}

TEST_CASE("each event of a claim has its own fields") {
  require_both_verdicts("P: after each A a, occurrence_of B b where b.time - a.time > 2");
  require_both_verdicts(
      "P: after each A a where a.v > 1, within 2s after first B, occurrence_of "
      "C c where c.v == 'on'");
  require_both_verdicts("P: after each A a, forall t in a.types, occurrence_of B b where b.t == t");
  require_both_verdicts("P: between A a and (B b where dist(a.p, b.p) <= 2), occurrence_of C");
  require_both_verdicts("P: after each A a, absence_of B b where not (b.v > 1 or b.v <= 1)");
  CHECK(lines_that_satisfy("P: occurrence_of A a where a.x > 45.0 and (A followed_by B b where "
                           "b.name == 'n')") == R"({"event": "A", "x": 46}
{"event": "B", "name": "n"}
)");
}

TEST_CASE("a specimen looks as if a person had written it") {
  CHECK(lines_that_satisfy("formula F: x > 100 and y < 0.5 and z > 1 and z < 2;") ==
        "{\"x\": 110, \"y\": 0.4, \"z\": 1.5}\n");
  CHECK(lines_that_satisfy("field x: f32; formula F: x == 0.1 and has(a) and a.b > 1;") ==
        "{\"x\": 0.1, \"a\": {\"b\": 2}}\n");
  CHECK(lines_that_satisfy("formula F: 'go' and next(200ms, inf) (not 'go' and a.b and a.c);") ==
        R"({"time_ms": 0, "event": "go", "a": {"b": false, "c": false}}
{"time_ms": 300, "event": "other", "a": {"b": true, "c": true}}
)");
}

TEST_CASE("a function is an unknown, which is tried on likely arguments") {
  logic::Spec spec = spec_of_values("extern odd(n: int): bool; formula F: x > 10 and odd(x);");
  pipeline::supply(spec.functions.at(0),
                   [](const std::vector<Value>& n) { return Kept(Value(n[0].integer % 2 != 0)); });
  CHECK(confirmed_lines(spec, true) == "{\"x\": 11}\n");

  Terms terms;
  SymbolicTrace trace(terms, spec, 1);
  const Term holds = Unrolling(spec, trace).holds(0);
  const Term is_untried = less(terms.integer(5000), trace.cell({}, 0).number);
  CHECK(Session(terms).check(std::array{holds, is_untried}) == Outcome::Sat);
  CHECK(trace.unknowns() == std::vector<std::string>{"odd"});
}

TEST_CASE("a confirmation has each property's verdict, or the reader's refusal") {
  const Confirmer confirmer(
      spec_of_values("formula A: always (x > 0 -> x > 2); formula B: always (x > 9 -> x > 10);"));
  const Confirmation found = confirmer.confirm("{\"x\": 1}\n{\"x\": 3}\n{\"x\": 2}\n{\"x\": 2}\n");
  REQUIRE(found.properties.size() == 2);
  CHECK_FALSE(found.properties[0].holds);
  CHECK(found.properties[0].triggers == 4);
  CHECK(found.properties[0].rows == std::vector<std::int64_t>{0, 2, 3});
  CHECK(found.properties[1].is_vacuous);
  CHECK(confirmer.confirm("{\"x\": \"high\"}\n").refusal.starts_with("example.jsonl:1:"));
}

TEST_CASE("what no value can satisfy has no specimen") {
  for (const std::string text : {
           "field n: u8; formula F: n > 255;",
           "field n: int; formula F: n > 1 and n < 2;",
           "formula F: p == [3, 4] and norm(p) > 5;",
           "formula F: len(s) < 100 and starts_with(s, 'ab') and not contains(s, 'b');",
           "formula F: y == 0 and x / y != 1;",
           "formula F: starts_with(s, 'ab') and not contains(s, 'b');",
           "formula F: s == t and matches(s, 'a+') and not matches(t, 'a+');",
           "time ts format '%H:%M'; formula F: eventually(1min, 2min) b;",
       }) {
    CHECK(lines_that_satisfy(text).empty());
  }
}

}  // namespace vigil::solver
