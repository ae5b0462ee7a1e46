#include <string>
#include <utility>

#include "support/spec_grammars.h"

namespace vigil::testing {
namespace {

void add_counting(Grammar& grammar) {
  grammar.add("few", {"0", "1", "1", "2", "2", "3", "5"});
  grammar.add("beyond", {">", ">=", "<", "<=", "="});
  grammar.add("aggregate", {"sum", "min", "max", "avg"});
  grammar.add("sample", {"x", "x", "x", "x / 10", "x - prev(x)", "count$ages($signal)"});
  grammar.add("window", {"count$ages($signal)", "count$ages($signal and x > 1)",
                         "$aggregate$ages($sample)", "$aggregate$ages($sample)"});
  grammar.add("rare", {"($window $beyond $few)", "($window $beyond $few)", "($window $beyond x)"});
  grammar.add("excess", {"excess_runs$ages", "excess_rows$ages", "excess_runs[0, inf)",
                         "excess_rows[0, inf)"});
  for (const std::string name : {"past", "any"}) {
    const std::string a = "$" + name;
    grammar.add(name + "opens", {"$signal", "(not previous true)", a});
    grammar.add(name + "lasts", {"true", "(not $signal)", a});
    grammar.add(name, {},
                {"(count$ages($past) $beyond $few)",
                 "$excess($few, " + a + ", " + a + "opens, " + a + "lasts)"});
  }
}

void add_catalogue(Grammar& grammar) {
  grammar.add("without", {"", "", " without $z holding in between"});
  grammar.add("step", {"{q}$time$without", "{s}$time$without", "{not p}$time$without",
                       "{x > 2}$time$without", "$effect$time$without"});
  for (const auto& [name, words] : {std::pair{"followed", " followed by $step"},
                                    std::pair{"afterwards", " and afterwards $step"}}) {
    const std::string link = words;
    grammar.add(name, {link, link, link + link, link + link + link});
  }
  grammar.add("lasts", {"at least $span", "less than $span", "at most $bound"});
  grammar.add("necessarily", {"then it must be the case that $effect has occurred$time"});
  grammar.add("earlier", {"then it must have been the case that $effect$afterwards have occurred"});
  grammar.add("responds", {"then in response $effect eventually holds$time$without"});
  grammar.add(
      "pattern",
      {"$cause holds at most $few times$time", "$cause at most $few times$time",
       "$cause holds on at most $few rows$time", "$cause holds after $bound",
       "$cause holds in the long run", "$cause holds without interruption until $effect holds$time",
       "once $cause becomes satisfied it remains so for $lasts",
       "once $cause, it remains so for $lasts", "$cause holds repeatedly",
       "$cause holds repeatedly every $span",
       "if {p} has occurred$afterwards hold $necessarily before {p} holds$without",
       "if $cause$afterwards hold $necessarily$without",
       "if {p} holds $earlier$time$without before {p} holds", "if $cause $earlier$time$without",
       "if $cause $responds$followed eventually hold",
       "if $cause$followed have occurred $responds"});

  grammar.add("share", {"0", "0.25", "0.5", "0,5", "0.9", "1"});
  grammar.add("odds", {"lower than $share", "lower or equal than $share", "greater than $share",
                       "greater or equal than $share", "at least 75%", "at most 50%"});
  grammar.add("ending", {"", "", "", "", "", " with a probability $odds"});
}

}  // namespace

Grammar temporal_grammar() {
  Grammar grammar = timing_grammar();
  grammar.add("strictly", {"", "", "", "strictly"});
  grammar.add("signal", {"p", "q", "r", "s"});
  grammar.add("rare", {"true", "false", "has(x)", "(x > 2)", "(x > prev(x))", "(x = near)"});
  grammar.add("atom", {"$signal", "$signal", "$signal", "$signal", "(not $signal)", "$rare"});
  grammar.add("connective", {"and", "and", "or", "or", "->", "->", "<->"});
  grammar.add("plain", {"$atom", "($atom $connective $atom)"});

  for (const std::string name : {"past", "any"}) {
    const std::string a = "$" + name;
    const std::string connected = "(" + a + " $connective " + a + ")";
    const std::string since = "(" + a + " $strictly since$in " + a + ")";
    grammar.add(name, {"$atom"},
                {"(not " + a + ")", connected, connected, connected, since, since,
                 "($strictly once$in " + a + ")", "(historically$in " + a + ")",
                 "(previous$in " + a + ")", "rise(" + a + ")", "fall(" + a + ")"});
  }
  grammar.add(
      "any", {},
      {"($any $strictly until$in $any)", "($any $strictly until$in $any)", "($any unless $any)",
       "($strictly eventually$in $any)", "($strictly eventually$in $any)", "(always$in $any)",
       "(next$in $any)", "($any $connective $left)"});
  grammar.add("left",
              {"(time_left() > $bound)", "(time_left() >= $bound)", "(time_left() > near)"});
  add_counting(grammar);
  grammar.add("key", {"x", "p", "host, x"});
  grammar.add("done", {"r", "r", "s and x > 2", "$plain", "$past"});
  return grammar;
}

Grammar sentence_grammar(const SpecOptions& options) {
  Grammar grammar = temporal_grammar();
  const std::string odd = options.future_scopes ? "{$any}" : "{$past}";
  grammar.add("opens", {"{q}", "{q}", "{q}", "{q}", "{rise(q)}", "{$plain}", "{$past}", odd});
  grammar.add("closes", {"{r}", "{r}", "{r}", "{r}", "{rise(r)}", "{$plain}", "{$past}", odd});
  grammar.add("cause", {"{p}", "{p}", "{p}", "{p}", "{$plain}", "{$past}", "{$any}"});
  grammar.add("effect", {"{s}", "{s}", "{s}", "{s}", "{$plain}", "{$past}", "{$any}"});
  grammar.add("z", {"{not p}", "{x > 4}", "{$plain}", "{$plain}", "{$any}"});
  grammar.add("scope", {"Globally", "Before $closes", "After $opens", "Between $opens and $closes",
                        "After $opens until $closes"});
  grammar.add("pattern",
              {"it is always the case that $cause holds$time",
               "it is never the case that $cause holds$time", "$cause eventually holds$time",
               "if $cause has occurred then in response $effect eventually holds$time",
               "if $cause then in response $effect eventually holds$time without $z in between",
               "if $cause then in response $effect holds continually$time",
               "if $cause holds then it must be the case that $effect has occurred$time"});
  add_catalogue(grammar);
  return grammar;
}

}  // namespace vigil::testing
