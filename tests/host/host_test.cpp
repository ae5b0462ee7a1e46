#include "vigil/host/host.h"

#include <array>
#include <limits>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "support/catch.h"

namespace vigil::host {
namespace {

using Heard = std::vector<std::tuple<std::size_t, RowNumber, std::int64_t, std::int64_t>>;

constexpr const char* kResponse = R"(
time in ms;
const patience = 2s;
formula Answers: always ("ask" -> eventually[0, patience] "answer");
)";

Spec spec_of(const std::string& text, const std::vector<Setting>& settings = {}) {
  const Compilation compilation = compile(text, settings);
  if (!compilation.spec) FAIL(compilation.errors.at(0).text);
  return *compilation.spec;
}

Monitor::Callback into(Heard& heard) {
  return [&heard](const Violation& v) { heard.emplace_back(v.property, v.row, v.time, v.count); };
}

std::string text_of(const std::optional<Error>& error) { return error ? error->text : "accepted"; }

TEST_CASE("a key's deadline fires in silence, and the key is then forgotten") {
  const Spec spec = spec_of(R"(time in ms;
    formula Answers per id: always (id > 0 and ask -> eventually[0, 10] not ask);)");
  REQUIRE(spec.fields().size() == 2);
  std::vector<std::string> keys;
  Monitor monitor(spec, [&](const Violation& v) { keys.push_back(v.key); });
  const auto push = [&](std::int64_t time, Value id, bool ask) {
    std::vector<Value> row(2, ask);
    row[spec.field("id").value()] = id;
    REQUIRE(text_of(monitor.push(time, row)) == "accepted");
  };
  push(0, 7, true);
  push(1, 8, true);
  push(2, 8, false);
  CHECK(monitor.results()[0].live_keys == 1);
  REQUIRE(!monitor.advance_to(11));
  CHECK(keys == std::vector<std::string>{"7"});
  CHECK(monitor.results()[0].live_keys == 0);
}

TEST_CASE("a key may be given as a text or as any other value") {
  Monitor monitor(spec_of("time rows; formula Once per id: always not previous true;"));
  for (const Value id : {Value(7), Value("07"), Value(7.5), Value(true), Value("7")}) {
    CHECK(monitor.results()[0].violations == 0);
    REQUIRE(!monitor.push(0, {id}));
  }
  CHECK(monitor.results()[0].violations == 1);
}

TEST_CASE("keys whose past has run out take no memory") {
  const std::string body = GENERATE(
      "formula F per k: always (p -> once[0, 9] not p);",
      "formula F per k: always (p -> historically[3, 9] p);",
      "formula F per k: always (sum[2, 9](k) + max[0, 5](k) + count[0, 1](p) > 0);",
      "formula F per k: always (p -> eventually[1, 5] always[0, 5] once[0, 2] p or time_left() > "
      "2) ;",
      "formula F per k: always (not p or time_left() >= 0);",
      "formula F per k idle 9: always (p -> once not p and k > prev(k));",
      "formula F per k until {count(p) = 2}: eventually not p;",
      "require F per k: After {p}, {p} holds at most 1 time between 1 and 4.",
      "require F per k: if {p} then in response {p} within 3 followed by {not p} within 3.");
  INFO(body);
  const Spec spec = spec_of("field k: int;" + body);
  Monitor monitor(spec);
  std::vector<Value> row(2, true);
  for (std::int64_t i = 0; i < 2000; ++i) {
    row[spec.field("k").value()] = i / 2;
    REQUIRE(!monitor.push(i, row));
  }
  CHECK(monitor.results()[0].live_keys < 20);
  REQUIRE(!monitor.advance_to(3000));
  CHECK(monitor.results()[0].live_keys == 0);
}

TEST_CASE("keys outside their scope take no memory") {
  const std::string scope = GENERATE("Between {n = 1} and {n = 3}", "After {n = 1} until {n = 3}");
  const std::string pattern =
      GENERATE("{n > 0} holds repeatedly every 5", "once {k >= 0} it remains so for at most 5",
               "once {n > 9} it remains so for at least 5", "{k >= 0} holds at most 2 times",
               "{k >= 0} holds at most 2 times between 1 and 9", "{k >= 0} holds in the long run",
               "if {n = 2} then it must be the case that {k >= 0}",
               "if {k >= 0} followed by {n > 9} then in response {n > 9}",
               "if {n = 2} then in response {k >= 0} followed by {n > 9}",
               "if {k >= 0} and afterwards {n > 9} then it must be the case that {k >= 0}");
  INFO(scope << ", " << pattern);
  const Spec spec = spec_of("field k: int; require F per k: " + scope + ", " + pattern + ".");
  Monitor monitor(spec);
  std::vector<Value> row(2);
  for (std::int64_t i = 0; i < 500; ++i) {
    row[spec.field("k").value()] = i / 5;
    row[spec.field("n").value()] = i % 5;
    REQUIRE(!monitor.push(i, row));
  }
  REQUIRE(!monitor.advance_to(600));
  CHECK(monitor.results()[0].live_keys == 0);
}

TEST_CASE("a regular expression that gives up stops its property, and no other") {
  const Spec spec = spec_of(R"(time rows;
    formula Slow: always not matches(text, '^(a+)+$');
    formula Other: always has(text);)");
  Monitor monitor(spec);
  const std::string text = std::string(60, 'a') + "!";
  REQUIRE(!monitor.push(0, {text.c_str()}));
  REQUIRE(!monitor.push(0, {"a"}));
  monitor.finish();
  CHECK(monitor.results()[0].gave_up);
  CHECK(monitor.results()[0].verdict == Verdict::Inconclusive);
  CHECK(monitor.results()[1].verdict == Verdict::Holds);
}

TEST_CASE("a function gets arguments of its types, and is not called without them") {
  std::vector<double> seen;
  const auto twice = [&](const std::vector<Value>& arguments) {
    CHECK(arguments.at(0).tag == Tag::Float);
    seen.push_back(arguments[0].real);
    return 2 * arguments[0].real;
  };
  const Compilation compiled =
      compile("time rows; extern twice(x: float): int; formula P: always twice(x) == 6;", {},
              "spec", {{"twice", twice}});
  Monitor monitor(compiled.spec.value());
  for (const Value x : {Value(3), Value(), Value(1.5)}) REQUIRE(!monitor.push(0, {x}));
  CHECK(seen == std::vector{3.0, 1.5});
  CHECK(monitor.results()[0].violations == 2);

  REQUIRE(!monitor.push(0, {0.25}));
  CHECK(monitor.results()[0].fault == "row 3: twice gave a value that is not an int");
}

TEST_CASE("a function's text outlives the call, and its exception stops only its property") {
  const auto name = [](const std::vector<Value>& arguments) {
    if (arguments[0].integer < 0) throw std::domain_error("negative");
    return std::string(40, 'x') + std::to_string(arguments[0].integer);
  };
  const Compilation compiled = compile(R"(time rows; extern name(n: int): string;
    formula Changes: always not (name(n) == prev(name(n)));
    let key = name(n);
    formula Keyed per key: always n < 2;
    formula Other: always n < 9;)",
                                       {}, "spec", {{"name", name}});
  std::vector<std::string> keys;
  Monitor monitor(compiled.spec.value(), [&](const Violation& v) { keys.push_back(v.key); });
  for (const int n : {1, 1, 2, -1, 2, 2}) REQUIRE(!monitor.push(0, {n}));
  monitor.finish();
  CHECK(keys == std::vector<std::string>{"", std::string(40, 'x') + "2"});
  const std::vector<Result> results = monitor.results();
  CHECK(results[0].fault == "row 3: name threw an exception: negative");
  CHECK(results[1].fault == results[0].fault);
  CHECK(results[1].gave_up);
  CHECK(results[2].verdict == Verdict::Holds);
}

TEST_CASE("a function that the host does not supply is an error with its place, as is Python") {
  const Compilation absent = compile("time rows;\nextern f(): bool;\nformula P: always f();");
  REQUIRE(!absent.spec);
  CHECK(absent.errors.at(0).line == 2);
  CHECK(absent.errors.at(0).text.find("does not supply the function 'f'") != std::string::npos);

  const Compilation python = compile("P: absence_of A a where $a.v < 45$", {}, "spec.partrap");
  REQUIRE(!python.spec);
  CHECK(python.errors.at(0).text.find("does not run Python") != std::string::npos);
}

TEST_CASE("a field that ParTraP reads in several ways is given once") {
  const Spec spec = spec_of(R"(
    property Join: A a prevents B b where b.k == a.k;
    property Large: absence_of B b where b.k > 1;
    property Word: absence_of C c where c.k == "x";)");
  REQUIRE(spec.fields() == std::vector<std::string>{"event", "k"});
  Monitor monitor(spec);
  REQUIRE(text_of(monitor.push(0, {"A", 2})) == "accepted");
  REQUIRE(text_of(monitor.push(1, {"B", 2})) == "accepted");
  REQUIRE(text_of(monitor.push(2, {"C", "x"})) == "accepted");
  for (const auto& result : monitor.results()) CHECK(result.verdict == Verdict::Violated);
  CHECK(text_of(monitor.push(3, {"B", "x"})).ends_with("is not a number"));
}

TEST_CASE("a mistake in a specification is a value with its place") {
  const Compilation bad = compile("const n = 1;\nformula A: always (x > );", {}, "rules");
  REQUIRE(!bad.spec);
  CHECK(bad.errors.at(0).line == 2);
  CHECK(bad.errors.at(0).column == 24);
  CHECK(bad.errors.at(0).text.starts_with("rules:2:24: error: "));

  const Compilation unknown = compile(kResponse, {{"haste", "1s"}});
  REQUIRE(!unknown.spec);
  CHECK(unknown.errors.at(0).line == 0);
  CHECK(unknown.errors.at(0).text.find("haste") != std::string::npos);

  const Compilation unbound = compile("time rows;\n\nformula A: eventually[0, 5s] p;");
  REQUIRE(!unbound.spec);
  CHECK(unbound.errors.at(0).line == 3);
}

TEST_CASE("a deadline fires in silence, just after it has passed") {
  Heard heard;
  Monitor monitor(spec_of(kResponse, {{"patience", "1s"}}), into(heard));
  REQUIRE(!monitor.advance_to(-900));
  REQUIRE(!monitor.push(-500, {"boot"}));
  REQUIRE(!monitor.push(7000, {"ask"}));
  REQUIRE(!monitor.advance_to(8000));
  CHECK(heard.empty());
  CHECK(monitor.results()[0].verdict == Verdict::Inconclusive);
  REQUIRE(!monitor.advance_to(8001));
  CHECK(heard == Heard{{0, 1, 7000, 1}});
  CHECK(monitor.results()[0].verdict == Verdict::Violated);
  monitor.finish();
  CHECK(heard.size() == 1);
}

TEST_CASE("time is in nanoseconds if only the bounds have units") {
  Heard heard;
  const std::string text = "formula A: eventually[0, 2us] p;\n";
  CHECK(compile(text).warnings.size() == 1);
  CHECK(compile(text + "formula B: eventually[0, 2] p;").errors.at(0).line == 2);
  Monitor monitor(spec_of(text), into(heard));
  REQUIRE(!monitor.push(0, {false}));
  REQUIRE(!monitor.advance_to(2000));
  CHECK(heard.empty());
  REQUIRE(!monitor.advance_to(2001));
  CHECK(heard.size() == 1);
}

TEST_CASE("a clock of rows ignores the given time") {
  Heard heard;
  Monitor monitor(spec_of("time rows; formula A: always (p -> next[1, 1] p);"), into(heard));
  for (const bool p : {true, true, false}) REQUIRE(!monitor.push(p ? 50 : 0, {p}));
  CHECK(heard == Heard{{0, 1, 1, 1}});
  CHECK(text_of(monitor.advance_to(9)) == "time is counted in rows, so it passes only with a row");
}

TEST_CASE("monitors of one specification are apart, and each ends once") {
  Heard heard;
  const Spec spec = spec_of(kResponse);
  Monitor closed(spec, into(heard));
  Monitor open(spec, into(heard));
  Monitor unused(spec, into(heard));
  REQUIRE(!closed.push(1, {"ask"}));
  REQUIRE(!open.push(2, {"ask"}));
  open.finish(End::Open);
  open.finish();
  closed.finish();
  unused.finish();
  CHECK(heard == Heard{{0, 0, 1, 1}});
  CHECK(closed.results()[0].verdict == Verdict::Violated);
  CHECK(open.results()[0].verdict == Verdict::Inconclusive);
  CHECK(unused.results()[0].verdict == Verdict::Holds);
  CHECK(text_of(open.push(3, {"answer"})) == "row 1: the monitor has finished");
  CHECK(text_of(open.advance_to(3)) == "the monitor has finished");
}

TEST_CASE("a time that steps back or out of reach is refused") {
  Monitor monitor(spec_of(kResponse));
  REQUIRE(!monitor.push(10, {"ask"}));
  REQUIRE(!monitor.advance_to(20));
  CHECK(text_of(monitor.push(19, {"answer"})) == "row 1: time steps back from 20 to 19");
  CHECK(text_of(monitor.advance_to(19)) == "time steps back from 20 to 19");
  CHECK(text_of(monitor.advance_to(INT64_MAX)) ==
        "the time 9223372036854775807 is too far from the first row's, 10");
  CHECK(monitor.results()[0].pending == 1);
  REQUIRE(!monitor.push(20, {"answer"}));
  CHECK(monitor.results()[0].verdict == Verdict::Holds);
}

TEST_CASE("a value that does not fit its field is refused, and changes nothing") {
  const Spec spec = spec_of(R"(
field small: u8; field wide: i64; field mode: enum(on, off); field real: f32; field flag: bool;
field items: list; field word: string;
formula A: always (small = 3 and mode = "on" and real = 16777216 and flag);
formula B: always (wide > 0 or len(items) > 0 or word = "a" or x > 0);)");
  CHECK(!spec.field("absent"));
  Heard heard;
  Monitor monitor(spec, into(heard));
  std::vector<Value> good(spec.fields().size());
  good[*spec.field("small")] = 3.0;
  good[*spec.field("mode")] = "on";
  good[*spec.field("real")] = 16777217;
  good[*spec.field("flag")] = 2;
  good[*spec.field("x")] = 0.5;
  const auto refusal = [&](const std::string& field, Value value) {
    std::vector<Value> row = good;
    row[*spec.field(field)] = value;
    const std::string text = text_of(monitor.push(100, row));
    const std::string place = "row 0: field '" + field + "': ";
    return text.starts_with(place) ? text.substr(place.size()) : "misplaced: " + text;
  };
  CHECK(refusal("small", 256) == "256 is outside the field's range, 0 to 255");
  CHECK(refusal("small", -1.0) == "-1 is outside the field's range, 0 to 255");
  CHECK(refusal("small", 2.5) == "2.5 is not a whole number");
  CHECK(refusal("wide", UINT64_MAX).starts_with("1.8446744073709552e+19 is outside"));
  CHECK(refusal("wide", std::numeric_limits<double>::infinity()).starts_with("inf is outside"));
  CHECK(refusal("mode", "dim") == "'dim' is not one of 'on', 'off'");
  CHECK(refusal("mode", 1) == "1 is not text");
  CHECK(refusal("real", true) == "true is not a number");
  CHECK(refusal("x", "1") == "the text '1' is not a number");
  CHECK(refusal("flag", "yes") == "the text 'yes' is not a Boolean");
  CHECK(refusal("word", "\xff") == "the text '\\xff' is not UTF-8");
  CHECK(refusal("items", 1) == "1 is not a list");
  CHECK(refusal("items", Value::list(nullptr, 1)) == "the items are a null pointer");
  const std::array<Value, 4> pairs{"a", 1, "a", 2};
  Value item = Value::record(pairs.data(), 4);
  CHECK(refusal("items", Value::list(&item, 1)) == "the key 'a' appears twice");
  item = Value::record(pairs.data(), 3);
  CHECK(refusal("items", Value::list(&item, 1)) == "a record has a key with no value");
  item = Value::record(&pairs[1], 2);
  CHECK(refusal("items", Value::list(&item, 1)) == "a record's key must be text, not 1");
  item = Value::list(&item, 1);
  CHECK(refusal("items", item) == "the value is nested deeper than 128 levels");
  CHECK(text_of(monitor.push(100, {})) ==
        "row 0: the row's size is 0, but must be 8: a value for each field");

  REQUIRE(!monitor.push(0, good));
  monitor.finish();
  CHECK(heard.empty());
  CHECK(monitor.results()[0].triggers == 1);
}

TEST_CASE("an item must be of the kind that the properties use it as") {
  Monitor monitor(spec_of(R"(formula A: always (u[0] > 1 and u[1].id = "a");)"));
  std::array<Value, 2> record{"id", 7};
  std::array<Value, 3> items{"2", Value::record(record.data(), 2), "unread"};
  const std::vector<Value> row{Value::list(items.data(), 3)};
  CHECK(text_of(monitor.push(0, row)) == "row 0: field 'u': at [0], the text '2' is not a number");
  items[0] = 2;
  CHECK(text_of(monitor.push(0, row)) == "row 0: field 'u': at [1].id, 7 is not text");
  record[1] = "a";
  REQUIRE(!monitor.push(0, row));
  CHECK(monitor.results()[0].verdict == Verdict::Holds);
}

TEST_CASE("no pointer into a row is kept") {
  Monitor monitor(spec_of("field a: string hold; formula A: always (a != prev(a));"));
  std::string text = "one";
  REQUIRE(!monitor.push(0, {text.c_str()}));
  text[0] = 'x';
  REQUIRE(!monitor.push(1, {text.c_str()}));
  // Only the first row fails, having no row before it.
  CHECK(monitor.results()[0].violations == 1);
}

TEST_CASE("a callback that throws loses no violation") {
  std::vector<RowNumber> rows;
  Monitor monitor(spec_of(kResponse), [&](const Violation& violation) {
    rows.push_back(violation.row);
    if (rows.size() == 1) throw std::runtime_error("the log is full");
  });
  REQUIRE(!monitor.push(0, {"ask"}));
  REQUIRE(!monitor.push(1, {"ask"}));
  CHECK_THROWS_AS(monitor.advance_to(5000), std::runtime_error);
  CHECK(monitor.results()[0].violations == 2);
  monitor.finish();
  CHECK(rows == std::vector<RowNumber>{0, 1});
}

}  // namespace
}  // namespace vigil::host
