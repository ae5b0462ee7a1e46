#include "lint/trials.h"

#include <algorithm>

#include "pipeline/checking.h"
#include "support/random_grammar.h"

namespace vigil::testing {
namespace {

Grammar close_knit_grammar(Family family) {
  Grammar grammar;
  grammar.add("c", {"p", "p", "not p", "x > 1", "x > 1", "x < 1", "x >= 1", "x == 1"});
  grammar.add("in", {""});
  grammar.add("time", {""});
  grammar.add("share", {""});
  grammar.add("per", {""});
  grammar.add(
      "f", {"($c)"},
      {"not $f", "($f and $f)", "($f or $f)", "($f <-> $f)", "($f until$in $f)", "($f since$in $f)",
       "($f strictly until$in $f)", "($f strictly since$in $f)", "(eventually$in $f)",
       "(eventually$in $f)", "(always$in $f)", "(once$in $f)", "(next$in $f)", "(previous$in $f)"});
  grammar.add("scope", {"", "", "", "", "", "Before {$c}, ", "After {$c}, ",
                        "Between {$c} and {$c}, ", "After {$c} until {$c}, "});
  grammar.add(
      "pattern",
      {"it is never the case that {$c}$time", "it is always the case that {$c}$time",
       "{$c} eventually holds$time", "{$c} holds at most 1 times$time",
       "{$c} holds on at most 2 rows$time", "if {$c} then in response {$c}$time",
       "if {$c} then in response {$c}$time", "if {$c} then in response {$c} holds continually$time",
       "if {$c} then it must be the case that {$c} has occurred$time",
       "if {$c} then in response {$c}$time followed by {$c}$time"});
  grammar.add("entry", {"formula @$per: $f;", "formula @$per: always (($c) -> $f);",
                        "require @$per: $scope$pattern$share."});
  if (family == Family::Untimed) return grammar;

  grammar.add("in", {"[0, 1]", "[0, 2]", "[0, 2)", "(0, 2]", "[1, 2]", "[0, 3]", "[1, inf)",
                     "(1, inf)", "[0, 0]", "[2, 2]", "[0, 1.5]"});
  grammar.add("time", {" within 1", " within 2", " within 3", " between 1 and 2", " after 2"});
  grammar.add("f", {},
              {"(time_left() > 1)", "(time_left() >= 2)", "(x > prev(x))", "(count[0, 1](p) > 1)"});
  grammar.add("pattern", {"{$c} holds repeatedly every 2",
                          "once {$c} becomes satisfied it remains so for at least 2",
                          "once {$c} becomes satisfied it remains so for less than 2"});
  grammar.add("share",
              {"", "", "", "", " with a probability at least 50%",
               " with a probability at most 50%", " with a probability at least 100%",
               " with a probability greater than 50%", " with a probability lower than 70%"});
  if (family == Family::Keyed) {
    grammar.add("per", {" per k", " per k", " per k", " per k until {x == 0}", " per k idle 1"});
  }
  grammar.add("e", {"A", "B", "C", "A", "B"});
  grammar.add("d", {""});
  grammar.add("leaf", {"absence_of $e", "occurrence_of $e", "occurrence_of 2 $e",
                       "$e followed_by $e$d", "$e preceded_by $e$d", "$e prevents $e"});
  grammar.add("claim", {"$leaf"},
              {"(after each $e, $claim)", "(after first $e, $claim)", "(before first $e, $claim)",
               "(before each $e, $claim)", "(after last $e, $claim)", "(before last $e, $claim)",
               "(given each $e, $claim)", "(between $e and $e, $claim)",
               "(since $e until $e, $claim)", "(not $claim)", "($claim and $claim)",
               "($claim or $claim)", "($claim implies $claim)", "($claim equiv $claim)"});
  grammar.add("top", {"$claim"});
  if (family == Family::UntimedClaims) return grammar;

  grammar.add("d", {"", " within 1s", " within 2s"});
  grammar.add("top",
              {"$claim", "$leaf", "absence_of $e z where z.x > 1",
               "A a followed_by B b where b.k == a.k$d", "A a prevents B b where b.k == a.k"});
  return grammar;
}

std::string trial_row(std::int64_t time, std::int64_t p, std::int64_t x, std::int64_t k,
                      char event) {
  const auto cell = [](std::int64_t value) { return value < 0 ? "" : std::to_string(value); };
  return std::to_string(time / 2) + (time % 2 == 0 ? "," : ".5,") + cell(p) + "," + cell(x) + "," +
         cell(k) + "," + event + "\n";
}

std::vector<std::string> trial_traces(std::uint64_t seed, Family family) {
  std::vector<std::string> traces;
  if (is_untimed(family)) {
    traces.emplace_back();
    for (std::size_t i = 0; std::ranges::count(traces[i], '\n') < 3; ++i) {
      for (int letter = 0; letter < 8; ++letter) {
        traces.push_back(traces[i] +
                         trial_row(0, letter % 2, letter / 2 - 1, 0, "ABCD"[letter / 2]));
      }
    }
    traces.erase(traces.begin());
  }
  Random random(seed);
  for (int i = is_untimed(family) ? 100 : 600; i > 0; --i) {
    std::string& text = traces.emplace_back();
    std::int64_t time = 0;
    for (std::int64_t rows = random.between(1, 7); rows > 0; --rows) {
      const std::int64_t p = random.between(0, 1);
      const std::int64_t x = random.between(-1, 2);
      const std::int64_t k = random.pick({-1, 0, 0, 0, 1, 1});
      text += trial_row(time, p, x, k, random.pick({'A', 'B', 'C', 'D'}));
      time += random.pick({0, 1, 2, 2, 2, 4, 6});
    }
  }
  return traces;
}

}  // namespace

std::string close_knit_spec(std::uint64_t seed, Family family, int properties) {
  const Grammar grammar = close_knit_grammar(family);
  Random random(seed);
  std::string text = family == Family::RowClock ? "time rows;\n" : "time t in s;\n";
  text += "field p: bool; field x, k: int;\n";
  for (int i = 0; i < properties; ++i) {
    const auto depth = static_cast<int>(random.between(1, 2));
    std::string entry =
        grammar.expand(family >= Family::Claims ? "property @: $top;" : "$entry", depth, random);
    text += entry.replace(entry.find('@'), 1, "P" + std::to_string(i)) + "\n";
  }
  return text;
}

Trials::Trials(const logic::Spec& spec, std::uint64_t seed, Family family) {
  const pipeline::Checker checker =
      pipeline::compile(spec, {.engine = pipeline::EngineKind::Reference, .explains = false});
  for (const std::string& rows : trial_traces(seed, family)) {
    const run::TraceResult result = check_text(checker, "t,p,x,k,event\n" + rows);
    if (result.error) throw std::runtime_error(*result.error);
    Trial trial{static_cast<std::size_t>(result.rows), {}, {}};
    for (const run::PropertyResult& property : result.properties) {
      trial.holds.push_back(property.verdict == Verdict::Holds);
      trial.triggered.push_back(property.triggers > 0);
    }
    trials_.insert(std::move(trial));
  }
}

std::optional<std::size_t> Trials::shortest(const solver::Question& question) const {
  for (const Trial& trial : trials_) {
    const auto holds = [&](std::size_t i) -> bool { return trial.holds[i]; };
    const auto is_triggered = [&](std::size_t i) -> bool { return trial.triggered[i]; };
    if (std::ranges::all_of(question.hold, holds) &&
        std::ranges::none_of(question.violated, holds) &&
        std::ranges::all_of(question.triggered, is_triggered)) {
      return trial.rows;
    }
  }
  return std::nullopt;
}

}  // namespace vigil::testing
