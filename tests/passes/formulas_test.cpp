// Gives each pass on formulas the shapes that it rewrites, and those that narrowly miss. Holds what
// it makes to the reference, and its reports to the plain construction's. VIGIL_SEEDS=N runs more.
#include <array>
#include <memory>
#include <string>

#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/random_trace.h"
#include "support/seeds.h"
#include "support/spec_grammars.h"
#include "vigil/passes/formulas/determinise.h"
#include "vigil/passes/formulas/fold.h"
#include "vigil/passes/formulas/merge_intervals.h"
#include "vigil/passes/formulas/to_past.h"
#include "vigil/report/report.h"

namespace vigil::testing {
namespace {

using automata::Detail;

constexpr int kProperties = 6;

/// A pass adds `$shape`, a formula, and may add to `$property`.
Grammar common_grammar() {
  Grammar grammar;
  grammar.add("signal", {"p", "q", "r", "s"});
  grammar.add("atom", {"$signal", "$signal", "$signal", "(not $signal)", "(not $signal)",
                       "(x > prev(x))", "(once $signal)", "($signal or $signal)"});
  grammar.add("join", {"and", "or"});
  grammar.add("strictly", {"", "", "strictly"});
  grammar.add("per", {"", "", "", "", " per host", " per host until {r and s}", " per p idle 3"});
  grammar.add("property", {"formula @$per: always ($atom -> $shape);", "formula @$per: $shape;"});
  return grammar;
}

void add_contexts(Grammar& grammar) {
  grammar.add("scope", {"Before {r}", "After {q}", "Between {q} and {r}", "After {q} until {r}"});
  grammar.add("property",
              {"formula @$per: always (not $shape);", "formula @$per: always ($shape -> $atom);",
               "formula @$per: always ($shape $join $shape);",
               "formula @$per: always ($atom -> ($atom until[0, 4] $shape));",
               "require @$per: $scope, if {p} then in response {$shape} eventually holds."});
}

struct Tally : passes::Observer {
  void after(const passes::Pass& /*pass*/, const automata::Obligations& /*output*/,
             const passes::Record& record) override {
    for (const auto& [what, count] : record.counts) {
      if (what.starts_with("obligations")) changed += count;
    }
  }
  std::int64_t changed = 0;
};

run::TraceResult check(const pipeline::Checker& checker, const std::string& text, End end) {
  const auto open = [&] { return trace::open_text("trace.csv", text, checker.plan.schema, {}); };
  return run::check_trace(checker.plan, checker.engine, "trace.csv", open, end, {.show = 40});
}

void require_same_verdict(const run::PropertyResult& got, const run::PropertyResult& want,
                          Detail detail) {
  REQUIRE(got.verdict == want.verdict);
  REQUIRE(got.triggers == want.triggers);
  REQUIRE(got.first.has_value() == want.first.has_value());
  if (want.first) REQUIRE(got.first->at.row == want.first->at.row);
  if (detail == Detail::First) return;
  REQUIRE(got.violations == want.violations);
  REQUIRE(got.pending == want.pending);
  REQUIRE(got.at_end == want.at_end);
}

void require_same_reason(const run::Finding& got, const run::Finding& want) {
  const auto row_of = [](const auto& witness) { return witness ? witness->row : kNoRow; };
  REQUIRE(got.at.time == want.at.time);
  REQUIRE(got.cause == want.cause);
  REQUIRE(row_of(got.decider) == row_of(want.decider));
}

std::string random_spec(const Grammar& grammar, Random& random) {
  std::string text = random.one_in(3) ? "time rows;\n" : "";
  text += "const near = 2;\n";
  for (int i = 0; i < kProperties; ++i) {
    std::string property = grammar.expand("$property\n", 1 + i % 3, random);
    text += property.replace(property.find('@'), 1, "P" + std::to_string(i));
  }
  return text;
}

void compare(std::uint64_t seed, const std::string& text, const passes::Pipeline& passes) {
  const Detail detail =
      std::array{Detail::Count, Detail::First, Detail::Count, Detail::Each}[seed % 4];
  const bool explains = seed % 4 != 2;
  INFO("seed " << seed << "\n" << text);
  const logic::Spec spec = spec_of(text);
  pipeline::Options options{.detail = detail, .optimisation = 0, .explains = explains};
  const auto plain = pipeline::compile(spec, options);
  options.passes = passes;
  const auto changed = pipeline::compile(spec, options);
  const auto reference = pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference});

  for (const std::int64_t rows : {1, 2, 3, 4, 6, 8, 11, 15, 22, 40, 70}) {
    const std::string trace = random_signals(seed * 1000 + rows, {rows});
    for (const End end : {End::Closed, End::Open}) {
      INFO(trace << (end == End::Open ? "open end" : "closed end"));
      const run::TraceResult got = check(changed, trace, end);
      const run::TraceResult before = check(plain, trace, end);
      const run::TraceResult want = check(reference, trace, end);
      REQUIRE(got.error.value_or("").empty());
      for (std::size_t i = 0; i < spec.properties.size(); ++i) {
        INFO(spec.properties[i].name);
        require_same_verdict(got.properties[i], want.properties[i], detail);
        if (!want.properties[i].first) continue;
        require_same_reason(*got.properties[i].first, before.properties[i].first.value());
        if (!explains || detail == Detail::First) continue;
        REQUIRE(report::details_of(changed.plan, got, i, {}, "") ==
                report::details_of(plain.plan, before, i, {}, ""));
      }
    }
  }
}

/// Requires too that the pass changes a fifth of the properties, and leaves some alone.
void hold(const passes::OnFormulas& pass, const Grammar& grammar) {
  const auto tally = std::make_shared<Tally>();
  const std::uint64_t specs = seeds(8);
  for (std::uint64_t seed = 0; seed < specs; ++seed) {
    Random random(seed);
    compare(seed, random_spec(grammar, random), {{{"pass", "", pass}}, {}, {tally}});
  }
  const auto properties = static_cast<std::int64_t>(specs) * kProperties;
  CHECK(tally->changed >= properties / 5);
  CHECK(tally->changed < properties);
}

TEST_CASE("folding changes no report") {
  Grammar grammar = common_grammar();
  add_contexts(grammar);
  grammar.add("number", {"0", "1", "2", "3", "0.5", "9223372036854775807", "near"},
              {"($number + $number)", "($number - $number)", "($number * $number)",
               "($number / $number)", "($number % $number)", "(-$number)", "sqrt($number)",
               "pow($number, $number)", "min($number, $number)", "floor($number)"});
  grammar.add("compare", {"<", "<=", "=", "!=", ">"});
  grammar.add("in", {"", "", "[0, 2]", "[1, 3]", "[0, near)"});
  grammar.add("fixed", {"(1 < 2)", "(2 < 1)", "true", "false", "($number $compare $number)"});
  grammar.add("part", {"$fixed", "$fixed", "$atom", "$shape"});
  grammar.add(
      "shape", {"$atom", "(x $compare $number)", "(p $join not p)", "(eventually$in q)"},
      {"($part $join $part)", "($part $join $shape)", "($part <-> $part)", "(not $part)",
       "($part $strictly until$in $part)", "($part $strictly since$in $part)", "(next$in $part)",
       "((eventually q) $join not (eventually q))", "(x + $number $compare $number)"});
  hold(passes::fold, grammar);
}

TEST_CASE("merging intervals changes no report") {
  Grammar grammar = common_grammar();
  add_contexts(grammar);
  grammar.add("from", {"[0", "[0", "[0", "(0", "[1", "(1", "[1.5", "[2", "(2"});
  grammar.add("to", {"2.5]", "3]", "3)", "5]", "inf)", "inf)"});
  grammar.add("in", {"", "$from, $to", "$from, $to", "$from, $to", "[0, 1]", "[0, 2)", "[0, 2]",
                     "[3, 4]", "(3, 6]", "[0, near]"});
  for (const std::string op : {"eventually", "always", "once", "historically"}) {
    const std::string one = "(" + op + "$in q)";
    grammar.add("pair", {"(" + one + " $join " + one + ")", "(" + op + "$in " + op + "$in $part)",
                         "(" + one + " $join $part $join " + one + ")"});
  }
  for (const std::string op : {"until", "since"}) {
    const std::string one = "(s $strictly " + op + "$in q)";
    grammar.add("pair",
                {"(" + one + " $join " + one + ")", "(s $strictly " + op + "$in " + one + ")",
                 "(true $strictly " + op + "$in " + one + ")"});
  }
  grammar.add("part", {"$atom"}, {"$atom", "(next $atom)", "$pair"});
  grammar.add("shape", {"$pair"});
  hold(passes::merge_intervals, grammar);
}

TEST_CASE("looking back in place of ahead changes no report") {
  Grammar grammar = common_grammar();
  grammar.add("in", {"", "[0, 3]", "[1, 2]", "(0, 5]", "[2, inf)", "[0, near)"});
  grammar.add("ahead", {"$strictly eventually$in", "next$in", "next", "$atom $strictly until$in"});
  grammar.add("chain", {"$atom"}, {"$link"});
  grammar.add("link", {"($atom and ($ahead $chain))", "(($ahead $chain) and $atom)"});
  grammar.add("shape", {"(eventually $link)", "(eventually $link)", "(not eventually $link)",
                        "(not eventually $link)", "($strictly eventually$in $link)"});
  grammar.add("property", {"formula @$per: $shape $join $shape;", "formula @$per: next $shape;",
                           "formula @$per: $atom -> $shape;"});
  hold(passes::to_past, grammar);
}

TEST_CASE("determinising changes no report") {
  Grammar grammar = common_grammar();
  add_contexts(grammar);
  grammar.add("part", {"$atom"}, {"$shape"});
  grammar.add("step", {"(next $part)", "($strictly eventually $part)", "(always $part)",
                       "($part $strictly until $part)", "($part unless $part)"});
  grammar.add("shape", {"$step"},
              {"$step", "$step", "($step $join $step)", "($atom $join $step)", "(not $step)",
               "($step <-> $part)", "(next $step)", "(eventually ($atom and $step))"});
  grammar.add("without", {"", "", " without {x > 4} holding in between"});
  grammar.add("links", {" followed by {$atom}$without", " followed by {$atom} followed by {q}"});
  grammar.add("everywhere", {"Globally", "$scope", "$scope"});
  grammar.add("property",
              {"require @$per: $everywhere, if {p} then in response {s} eventually holds$without"
               "$links eventually hold.",
               "require @$per: $everywhere, {$atom} holds in the long run.",
               "formula @$per: always (x > prev(x) -> $shape);"});
  hold(passes::determinise, grammar);
}

}  // namespace
}  // namespace vigil::testing
