#include "vigil/mine_miner/redundancy.h"

#include <algorithm>
#include <random>

#include "mine/rules.h"
#include "support/catch.h"
#include "vigil/check/check.h"
#include "vigil/mine_miner/ranking.h"
#include "vigil/mine_rule/english.h"
#include "vigil/mine_rule/names.h"
#include "vigil/mine_table/load.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/run/check_trace.h"

namespace vigil::mine {
namespace {

std::vector<Rule> all_small_rules() {
  const std::vector<Conditions> atoms = {{is("s", "a")}, {is("s", "b")}, {is("u", "x")}};
  std::vector<Rule> rules;
  for (const Conditions& when : atoms) {
    rules.push_back(rule_of(Form::AtMostOnce, when));
    for (const Form form : {Form::MinDuration, Form::MaxDuration, Form::Recurrence}) {
      for (const int bound : {2, 3}) rules.push_back(rule_of(form, when, {}, bound));
    }
    for (const Conditions& then : atoms) {
      rules.push_back(rule_of(Form::NextRow, when, then));
      if (when == then) continue;
      rules.push_back(rule_of(Form::AbsenceBefore, when, then));
      rules.push_back(rule_of(Form::Alternation, when, then));
      for (const Form form : {Form::Response, Form::Precedence, Form::AbsenceAfter}) {
        for (const int bound : {-1, 2}) rules.push_back(rule_of(form, when, then, bound));
      }
    }
  }
  return rules;
}

/// On each, `s = a` implies `u = x`.
std::string short_trace(std::mt19937& random) {
  std::string text = "time,s,u\n";
  for (std::size_t row = 0, rows = 1 + random() % 6, time = 0; row < rows; ++row) {
    time += random() % 3;
    const char s = std::string_view("abc")[random() % 3];
    text += std::to_string(time) + ',' + s + (s == 'a' || random() % 2 == 0 ? ",x\n" : ",y\n");
  }
  return text;
}

TEST_CASE("a dropped rule holds on every trace on which the kept ones do") {
  const std::vector<Rule> rules = all_small_rules();
  const Rule fact = rule_of(Form::SameRow, {is("s", "a")}, {is("u", "x")});
  std::vector<std::pair<std::size_t, std::size_t>> implications;
  for (std::size_t strong = 0; strong < rules.size(); ++strong) {
    for (std::size_t weak = 0; weak < rules.size(); ++weak) {
      const std::vector<Rule> kept = without_implied({fact, rules[strong], rules[weak]}, {});
      if (strong != weak && canonical(kept.back()) != canonical(rules[weak])) {
        implications.emplace_back(strong, weak);
      }
    }
  }
  REQUIRE(implications.size() > 100);

  const Table table = load({{"t.csv", "time,s,u\n0,a,x\n1,b,y\n"}});
  English english(table);
  check::Result checked = check::check_spec({"t.vigil", english.specification(rules)});
  REQUIRE(checked.spec);
  const pipeline::Checker checker =
      pipeline::compile(std::move(*checked.spec), {.engine = pipeline::EngineKind::Reference});
  std::mt19937 random(13);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int attempt = 0; attempt < 500; ++attempt) {
    const std::string text = short_trace(random);
    const auto open = [&] { return trace::open_text("t.csv", text, checker.plan.schema, {}); };
    const run::TraceResult result =
        run::check_trace(checker.plan, checker.engine, "t.csv", open, End::Closed, {.show = 0});
    REQUIRE_FALSE(result.error);
    for (const auto& [strong, weak] : implications) {
      if (result.properties[strong].violations == 0 && result.properties[weak].violations > 0) {
        FAIL(english.sentence(rules[strong]) << "\ndoes not imply\n"
                                             << english.sentence(rules[weak]) << "\non\n"
                                             << text);
      }
    }
  }
}

TEST_CASE("a response goes if a rule on one row carries another over to it") {
  const Rule fact = rule_of(Form::SameRow, {is("s", "b")}, {is("u", "x")});
  const Rule strong = rule_of(Form::Response, {is("s", "a")}, {is("s", "b")}, 5);
  Rule weak = rule_of(Form::Response, {is("s", "a")}, {is("u", "x")}, 5);
  CHECK(without_implied({weak, fact, strong}, {}).size() == 2);
  CHECK(without_implied({weak, strong}, {}).size() == 2);

  SECTION("but not if that rule has exceptions") {
    Rule loose = fact;
    loose.measures.support -= 1;
    CHECK(without_implied({weak, loose, strong}, {}).size() == 3);
  }
  SECTION("nor if it has a tighter bound") {
    weak.bound = Bound{4};
    CHECK(without_implied({weak, fact, strong}, {}).size() == 3);
  }
  SECTION("nor if it has another key") {
    weak.key = {"k"};
    CHECK(without_implied({weak, fact, strong}, {}).size() == 3);
  }
}

TEST_CASE("a coarser field adds no rule, though no rule on rows was worth giving") {
  const Conditions a = {is("event", "a")};
  const std::vector<Rule> rules = {rule_of(Form::Response, a, {is("u", "x")}, 5),
                                   rule_of(Form::Response, a, {is("event", "b")}, 5)};
  const auto kept = [&](const std::string& rows) {
    return without_implied(rules, load({{"t.csv", "event,u\na,y\nb,x\nc,x\n" + rows}}));
  };
  REQUIRE(kept("b,x\n").size() == 1);
  CHECK(kept("b,x\n")[0].then == rules[1].then);
  CHECK(kept("b,y\n").size() == 2);
  CHECK(kept("b,\n").size() == 2);
}

TEST_CASE("on a steady clock, a rule on the next row stands for deadlines of a step or more") {
  const Conditions a = {is("s", "a")};
  const Conditions b = {is("s", "b")};
  const std::vector<Rule> rules = {rule_of(Form::NextRow, a, b), rule_of(Form::Response, a, b, 2),
                                   rule_of(Form::Precedence, a, b, 2),
                                   rule_of(Form::MaxDuration, a, {}, 2)};
  const auto kept = [&](const std::string& rows) {
    return without_implied(rules, load({{"t.csv", "time,s\n" + rows}})).size();
  };
  CHECK(kept("0,b\n2,a\n4,b\n") == 1);
  CHECK(kept("0,b\n2,a\n3,b\n") == 4);
  CHECK(kept("0,b\n3,a\n6,b\n") == 4);
  // With a third value, what is not `a` need not be `b`.
  CHECK(kept("0,c\n2,a\n4,b\n") == 2);
}

TEST_CASE("many rules of one sort do not bury a weaker one of another") {
  std::vector<Rule> rules;
  for (int i = 0; i < 50; ++i) {
    rules.push_back(rule_of(Form::SameRow, {is("code", std::to_string(i))}, {is("level", "info")}));
    rules.back().measures.log_p = -2000;
  }
  rules.push_back(rule_of(Form::Response, {is("s", "a")}, {is("s", "b")}));
  rules.back().measures.log_p = -8;
  const std::vector<Rule> sorted = by_worth(rules);
  CHECK(sorted.back().form == Form::Response);
  const std::vector<Rule> ranked = with_variety(sorted);
  CHECK(ranked.size() == rules.size());
  CHECK(std::ranges::find(ranked, Form::Response, &Rule::form) - ranked.begin() < 5);
}

}  // namespace
}  // namespace vigil::mine
