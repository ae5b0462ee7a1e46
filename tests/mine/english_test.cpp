#include "vigil/mine_rule/english.h"

#include <set>

#include "mine/rules.h"
#include "support/catch.h"
#include "vigil/mine_miner/trial.h"
#include "vigil/mine_rule/names.h"

namespace vigil::mine {
namespace {

TEST_CASE("a bound is written exactly, in the largest unit that it fills") {
  CHECK(bound_words({7776, 3, true}) == "90 days");
  CHECK(bound_words({3600, 0, true}) == "1 hour");
  CHECK(bound_words({90, 0, true}) == "90 seconds");
  CHECK(bound_words({1'500'000'000, -9, true}) == "1.5 seconds");
  CHECK(bound_words({35, -5, true}) == "350 us");
  CHECK(bound_words({1, 0, false}) == "1 time unit");
  CHECK(bound_words({25, -3, false}) == "0.025 time units");
}

TEST_CASE("the canonical text ignores the order of conditions, and the outline their thresholds") {
  const Condition hot = compares("heat", Test::Above, 90);
  const Rule rule = rule_of(Form::SameRow, {is("a", "x"), hot}, {is("b", "y")});
  const Rule swapped = rule_of(Form::SameRow, {hot, is("a", "x")}, {is("b", "y")});
  const Rule moved =
      rule_of(Form::SameRow, {is("a", "x"), compares("heat", Test::Above, 91)}, {is("b", "y")});
  CHECK(canonical(rule) == canonical(swapped));
  CHECK(canonical(rule) != canonical(moved));
  CHECK(outline(rule) == outline(moved));
}

TEST_CASE("one comparison implies another just if all numbers say so") {
  const auto meets = [](double x, const Condition& condition) {
    const double y = condition.value.number();
    const std::vector<bool> truths = {x == y, x != y, x >= y, x > y, x <= y, x < y};
    return truths[static_cast<std::size_t>(condition.test)];
  };
  std::vector<Condition> all;
  for (int test = 0; test < 6; ++test) {
    for (const double y : {1.0, 2.0}) all.push_back(compares("x", static_cast<Test>(test), y));
  }
  for (const Condition& strong : all) {
    for (const Condition& weak : all) {
      bool always = true;
      for (const double x : {0.5, 1.0, 1.5, 2.0, 2.5}) {
        always = always && (!meets(x, strong) || meets(x, weak));
      }
      CHECK(implies({strong}, {weak}) == always);
    }
  }
}

TEST_CASE("each form's monitor finds the rows that were counted by hand") {
  const std::vector<Source> sources = {{"t.csv", "time,s\n0,a\n1,b\n2,a\n5,a\n6,c\n9,b\n10,a\n"}};
  const Table table = load(sources);
  const Conditions a = {is("s", "a")};
  const Conditions b = {is("s", "b")};
  const Conditions c = {is("s", "c")};
  struct Case {
    Rule rule;
    std::uint64_t violations;
    std::int64_t first_line;
  };
  const std::vector<Case> cases = {
      {rule_of(Form::SameRow, a, b), 4, 2},         {rule_of(Form::NextRow, a, b), 2, 5},
      {rule_of(Form::Response, a, b, 4), 2, 4},     {rule_of(Form::Precedence, a, b), 1, 2},
      {rule_of(Form::AbsenceAfter, c, a), 1, 8},    {rule_of(Form::AbsenceBefore, c, b), 1, 3},
      {rule_of(Form::Alternation, a, b), 1, 5},     {rule_of(Form::AtMostOnce, b), 1, 7},
      {rule_of(Form::MinDuration, b, {}, 2), 2, 3}, {rule_of(Form::MaxDuration, a, {}, 2), 1, 4},
      {rule_of(Form::Recurrence, a, {}, 4), 1, 5}};
  std::vector<Rule> rules;
  rules.reserve(cases.size());
  for (const Case& each : cases) rules.push_back(each.rule);
  const std::vector<Trial> trials = try_rules(table, rules, sources, {});
  for (std::size_t i = 0; i < cases.size(); ++i) {
    INFO(English(table).sentence(rules[i]));
    CHECK(trials[i].triggers > 0);
    CHECK(trials[i].violations == cases[i].violations);
    REQUIRE(trials[i].breaches.size() == 1);
    CHECK(trials[i].breaches[0].line == cases[i].first_line);
  }
  CHECK(trials[1].triggers == 3);  // The last row has no next one.
}

TEST_CASE("a rule whose conditions never hold has no triggers, whatever its form") {
  const std::vector<Source> sources = {{"t.csv", "time,s\n0,a\n1,b\n2,a\n"}};
  std::vector<Rule> rules;
  for (const char* group : {"rows", "temporal"}) {
    for (const Form form : forms_named(group)) {
      if (form != Form::Recurrence)
        rules.push_back(rule_of(form, {is("s", "z")}, {is("s", "b")}, 3));
    }
  }
  REQUIRE(rules.size() == 10);
  for (const Trial& trial : try_rules(load(sources), rules, sources, {}))
    CHECK(trial.triggers == 0);
}

TEST_CASE("text from a trace stays text in names and sentences") {
  const std::vector<std::pair<std::string, std::string>> texts = {
      {R"(a\"}. require X: {)", R"(a"}. require X: {)"},
      {R"(\\n)", "\\n"},
      {R"(a\nb)", "a\nb"},
      {"# /* €", "# /* €"},
      {"!", "!"},
      {"?", "?"},
      {"1st", "1st"},
      {"Größe", "Größe"},
      {"never", "never"},
      {"NEVER", "NEVER"}};
  std::string lines;
  std::vector<Rule> rules;
  for (const auto& [json, text] : texts) {
    lines += R"({"event":")" + json + R"(","not `a` }":")" + json + "\"}\n";
    rules.push_back(rule_of(Form::SameRow, {is("event", text)}, {is("not `a` }", text)}));
  }
  const std::vector<Source> sources = {{"t.jsonl", lines}};
  const Table table = load(sources);
  for (const Trial& trial : try_rules(table, rules, sources, {})) {
    CHECK(trial.triggers == 1);
    CHECK(trial.violations == 0);
  }
  const std::vector<std::string> names = names_of(table, rules);
  CHECK(std::set(names.begin(), names.end()).size() == rules.size());
}

}  // namespace
}  // namespace vigil::mine
