// The printed formulas say what the properties say. VIGIL_SEEDS=N runs N seeds of each kind.
#include <sstream>
#include <string>

#include "info/describing.h"
#include "support/catch.h"
#include "support/random_spec.h"
#include "support/random_trace.h"

namespace vigil::testing {
namespace {

/// The specification's declarations, with the printed formulas in place of its properties.
std::string translated(const std::string& text) {
  std::string result;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("require ") && !line.starts_with("formula ")) result += line + "\n";
  }
  for (const info::Description& each : info::describe(spec_of(text), {.lists_automata = true})) {
    for (const std::string& entry : each.formula) result += entry + "\n";
  }
  return result;
}

void compare(const std::string& text, const std::vector<std::string>& traces,
             bool open_end = true) {
  const std::string printed = translated(text);
  INFO(text << "\n" << printed);
  const logic::Spec spec = spec_of(text);
  const pipeline::Options reference{.engine = pipeline::EngineKind::Reference};
  const pipeline::Checker original = pipeline::compile(spec, reference);
  const pipeline::Checker formulas = pipeline::compile(spec_of(printed), reference);
  for (const std::string& trace : traces) {
    INFO(trace);
    for (const End end : {End::Closed, End::Open}) {
      if (end == End::Open && !open_end) continue;
      const run::TraceResult want = check_text(original, trace, end);
      const run::TraceResult got = check_text(formulas, trace, end);
      REQUIRE(want.error.value_or("").empty());
      REQUIRE(got.error.value_or("").empty());
      for (std::size_t i = 0; i < spec.properties.size(); ++i) {
        INFO(spec.properties[i].name << (end == End::Open ? ", open end" : ", closed end"));
        const run::PropertyResult& a = got.properties[i];
        const run::PropertyResult& b = want.properties[i];
        REQUIRE(a.verdict == b.verdict);
        REQUIRE(a.violations == b.violations);
        REQUIRE(a.pending == b.pending);
        REQUIRE((a.first ? a.first->at.row : -1) == (b.first ? b.first->at.row : -1));
        if (spec.properties[i].probability) REQUIRE(a.triggers == b.triggers);
      }
    }
  }
}

std::vector<std::string> signals(std::uint64_t seed) {
  std::vector<std::string> traces;
  for (const std::int64_t rows : {1, 3, 9, 25, 70}) {
    traces.push_back(random_signals(seed * 1000 + rows, {rows}));
  }
  return traces;
}

std::string formula_for(const std::string& sentence) {
  return description_of("require A: " + sentence + ".").formula.back();
}

TEST_CASE("a sentence's formula gives its verdicts") {
  for (std::uint64_t seed = 0; seed < seeds(60); ++seed) {
    // Where a scope looks ahead, the reference gives only a bound for an open end.
    const bool future = seed % 5 == 4;
    compare(random_sentences(seed, {.future_scopes = future, .keys = seed % 7 >= 4}), signals(seed),
            !future);
  }
}

TEST_CASE("a formula's formula gives its verdicts") {
  for (std::uint64_t seed = 0; seed < seeds(14); ++seed) {
    compare(random_formulas(seed, {.keys = seed % 2 == 1}), signals(seed));
  }
}

TEST_CASE("a formula is no longer than it need be") {
  CHECK(formula_for("if {p} then in response {s} within 5s") ==
        "formula A: always (p -> eventually[0, 5s] s);");
  CHECK(formula_for("it is never the case that {x > 3}") == "formula A: always (not {x > 3});");
  CHECK(formula_for("{p} eventually holds") == "formula A: eventually p;");
  CHECK(formula_for("Before {r}, {p} eventually holds") ==
        "formula A: eventually r -> not r until (p and not r);");
  CHECK(formula_for("After {\"go\"}, it is always the case that {p}") ==
        "formula A: always (once \"go\" -> p);");
  CHECK(formula_for("After {q} until {r}, if {p} then it must be the case that {s}") ==
        "formula A: always (not r since (q and not r) and p -> not (q and not r) since s);");
  CHECK(description_of("formula A: always (rise(p) -> q unless r);").formula ==
        std::vector<std::string>{"formula A: always (rise(p) -> q unless r);"});
}

TEST_CASE("a share stays one of all rows where the condition is an implication") {
  compare("require A: it is always the case that {p -> q} with a probability at least 0.9.\n",
          signals(1));
}

TEST_CASE("names in a formula mean what they meant in the sentence") {
  compare(
      "let speed = Speed * 10;\n"
      "require \"A 1\" per `the host`: if {\"go\"} then in response {speed < 50 and top gear = "
      "1}.\n"
      "require `until`: it is never the case that {`next`}.\n",
      {"id,Speed,the host,top gear,next\ngo,9,a,1,0\nstop,4,a,1,1\n"});
}

TEST_CASE("a length of 0 makes no empty interval") {
  compare(
      "require A: After {q} until {r}, once {p} it remains so for at most 0.\n"
      "require B: Before {r}, it is always the case that {time_left() >= 0}.\n",
      signals(2));
}

TEST_CASE("shared parts and long chains are written once, under unused names") {
  std::string text = "let part1_1 = p;\nlet a0 = part1_1 or x > 2;\n";
  for (int i = 1; i <= 40; ++i) {
    const std::string last = "a" + std::to_string(i - 1);
    text += "let a" + std::to_string(i) + " = (" + last + " <-> q) <-> not " + last + ";\n";
  }
  text += "require A: After {q} until {r}, if {p} then in response {s}";
  for (int i = 0; i < 60; ++i) text += " followed by {x > " + std::to_string(i % 2) + "}";
  text += ".\nformula B: always (count[0, 3](a40) > 0 -> next (a40 and a39));\n";
  compare(text, signals(3));

  for (const info::Description& each : info::describe(spec_of(text), {.lists_automata = true})) {
    CHECK(each.automata.size() < 400'000);
    for (const std::string& sentence : each.meaning) CHECK(sentence.size() < 4'000);
  }
}

}  // namespace
}  // namespace vigil::testing
