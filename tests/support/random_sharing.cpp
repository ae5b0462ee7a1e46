#include "support/random_sharing.h"

#include "support/random_numbers.h"
#include "support/spec_grammars.h"

namespace vigil::testing {
namespace {

/// `$form` is what follows a property's name and key, and `$sentence` likewise.
std::string sharing_properties(const Grammar& grammar, const SpecOptions& options, Random& random) {
  std::string text;
  for (int i = 0; i < options.properties; ++i) {
    const bool is_sentence = random.one_in(3);
    text += (is_sentence ? "require P" : "formula P") + std::to_string(i);
    text += grammar.expand(is_sentence ? "$per: $sentence.\n" : "$per: $form;\n", 1, random);
  }
  return text;
}

}  // namespace

std::string random_overlaps(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = temporal_grammar();
  grammar.add("stateless", {"contains(host, \"a\")", "starts_with(host, \"six\")", "(x % 2 = 1)",
                            "(x * x - x > 3)"});
  if (!options.heapless) {
    grammar.add("stateless", {"matches(host, '^[an]')", "(lower(host) == \"a\")"});
  }
  grammar.add("recalled", {"(once$ages $past)", "($past since$ages $signal)",
                           "(historically$ages $signal)", "($window $beyond $few)"});
  grammar.add("gauge", {"$window", "$window", "count$ages(rise($signal))"});
  std::string text = timing_constants(random);
  text += grammar.expand(
      "let plain = $stateless;\nlet early = $recalled;\nlet level = $gauge;\n"
      "let late = ($recalled $connective early);\n",
      1, random);
  grammar.add("part", {"plain", "plain", "early", "early", "late", "(level $beyond $few)",
                       "(level > x)", "(plain and early)", "$signal"});
  grammar.add("per", {""});
  if (options.keys) grammar.add("per", {"", " per host", " per port until {plain}"});
  grammar.add("form", {"always ($part -> $part)", "always ($part -> eventually$in $part)",
                       "always ($signal -> $part until$in $part)",
                       "always ($part or once$in $part)", "always ($part and next $part)",
                       "eventually $part", "always (count$ages($part) < 3)",
                       "always ($part -> always$in eventually$in $part)"});
  grammar.add("scope", {"Globally", "Before {$part}", "After {$part}", "Between {q} and {$part}",
                        "After {$part} until {r}"});
  grammar.add("sentence",
              {"$scope, it is never the case that {$part} holds",
               "$scope, if {$part} has occurred then in response {$part} eventually holds$time",
               "$scope, if {$part} holds then it must be the case that {$part} has occurred$time"});
  return text + sharing_properties(grammar, options, random);
}

std::string random_dialogues(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = temporal_grammar();
  const std::string text = timing_constants(random) + "let odd = x % 2 = 1;\nlet last = prev(x);\n";
  grammar.add("event", {"p", "q", "(p and s)", "(x = 3)", "(x > 4)", "(q and odd)", "(r and odd)"});
  grammar.add("completed", {"", "", "", "", " until {$event}"});
  grammar.add("key", {"host", "host", "host", "port", "port", "port", "host, port"});
  // As a key it is text, which no static monitor can keep.
  if (!options.heapless) grammar.add("key", {"last"});
  grammar.add("per", {" per $key$completed"});
  grammar.add(
      "form",
      {"always ($event -> eventually$in $event)", "always ($event -> eventually$in $event)",
       "always ($event -> strictly once$in $event)", "always ($event -> once$in $event)",
       "always ($event -> (not $event) until$in $event)",
       "always ($event -> (not $event) since$in $event)", "always ($event -> always$in not $event)",
       "always ($event -> count$ages($event) < $few)", "always ($event -> $aggregate$ages(x) > 2)",
       "always ($event -> eventually$in $event and once$in $event)"});
  grammar.add(
      "sentence",
      {"if {$event} has occurred then in response {$event} eventually holds$time",
       "if {$event} holds then it must be the case that {$event} has occurred$time",
       "Between {$event} and {$event}, if {$event} then in response {$event} eventually holds",
       "After {$event} until {$event}, if {$event} holds then it must be the case that "
       "{$event} has occurred$time"});
  // What needs every row of its key.
  if (options.keys) {
    grammar.add("completed", {" idle $span"});
    grammar.add("form", {"always ($event -> next $event)", "always ($event -> x > prev(x))"});
  }
  return text + sharing_properties(grammar, options, random);
}

}  // namespace vigil::testing
