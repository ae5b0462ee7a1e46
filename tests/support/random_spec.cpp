#include "support/random_spec.h"

#include "support/random_numbers.h"
#include "support/spec_grammars.h"

namespace vigil::testing {
namespace {

/// Adds `$per`, which may be nothing, and returns what it needs declared.
std::string add_keys(Grammar& grammar, const SpecOptions& options) {
  std::string text = "let parity = x % 2;\nlet last = prev(x);\nlet busy = port > 80;\n";
  text += options.heapless ? "field zone: enum(north, south, west) hold;\n"
                           : "field zone: string hold;\n";
  grammar.add("worked", {"parity", "last", "busy", "host, parity"});
  if (!options.heapless) {
    text += "let site = extract(lower(host), '^([a-z]+)');\n";
    grammar.add("worked", {"site"});
  }
  grammar.add("keys", {"host", "host", "host", "host", "port", "host, port", "host, port", "zone",
                       "$worked", "$key", "$key"});
  grammar.add("completed", {"", "", "", " until {$done}", " idle $bound", " idle $span",
                            " until {$done} idle $span"});
  const std::string per = " per $keys$completed";
  grammar.add("per", {"", per, per, per, per, per});
  return text;
}

std::string properties(Grammar& grammar, const std::string& keyword, const std::string& body,
                       const SpecOptions& options, Random& random) {
  std::string text = options.keys ? add_keys(grammar, options) : "";
  for (int i = 0; i < options.properties; ++i) {
    const auto depth = static_cast<int>(random.between(1, options.depth));
    text += keyword + " P" + std::to_string(i);
    if (options.keys) text += grammar.expand("$per", 1, random);
    text += ": " + grammar.expand(body, depth, random) + "\n";
  }
  return text;
}

}  // namespace

std::string random_formulas(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = temporal_grammar();
  std::string text = timing_constants(random);
  for (const std::string name : {"shared0", "shared1"}) {
    text += "let " + name + " = " + grammar.expand("$any", 1, random) + ";\n";
    grammar.add("any", {"$atom", "$atom", name});
  }
  grammar.add("formula", {"always ($any)", "always ($any)", "always ($atom -> $any)", "$any"});
  return text + properties(grammar, "formula", "$formula;", options, random);
}

std::string random_sentences(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = sentence_grammar(options);
  const std::string text = timing_constants(random);
  return text + properties(grammar, "require", "$scope, $pattern$ending.", options, random);
}

std::string random_kindred(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = temporal_grammar();
  std::string text = timing_constants(random);
  for (const std::string name : {"shared0", "shared1", "shared2"}) {
    text += "let " + name + " = " + grammar.expand("$past", 2, random) + ";\n";
    grammar.add("common", {name});
  }
  grammar.add("part", {"$common", "$common", "$signal", "$signal", "$signal", "$atom", "$plain"});
  grammar.add("unary", {"eventually", "always", "once", "historically", "next", "previous"});
  grammar.add("short", {"", "[0, 0]", "[0, 1]", "[0, 3]", "[1, 1]", "[2, 5]", "(0, 3)", "$in"});
  const auto twice = [](const std::string& op) { return "(" + op + "$short " + op + "$short "; };
  const auto both = [](const std::string& op, const std::string& part) {
    return "((" + op + "$short " + part + ") $connective (" + op + "$short " + part + "))";
  };
  for (const std::string op : {"eventually", "always", "once", "historically"}) {
    grammar.add("mergeable", {twice(op) + "$part)", both(op, "s"), both(op, "$part")});
  }
  grammar.add("untimed", {"$part"},
              {"($unary $untimed)", "($unary $untimed)", "($untimed until $untimed)",
               "($untimed since $untimed)", "($untimed unless $untimed)",
               "($untimed $connective $untimed)", "(not $untimed)", "rise($untimed)"});
  grammar.add("truth", {"true", "false", "(near < far)", "(p and not p)", "(x > 1 or x > 2)"});
  grammar.add("foldable", {"($unary$short $truth)", "($truth until$short $part)",
                           "($part since$short $truth)", "($truth $connective $any)"});
  grammar.add("demand", {"$mergeable", "$untimed", "$untimed", "$foldable", "($unary$short $part)",
                         "($unary$in $part)", "($part until$in $part)", "($part since$in $part)"});
  grammar.add("formula", {"always ($part -> $demand)", "always ($part -> $demand)",
                          "always (rise($signal) -> $demand)", "always ($demand)",
                          "always ($demand $connective $demand)", "$demand"});
  return text + properties(grammar, "formula", "$formula;", options, random);
}

std::string random_expressions(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = value_grammar(options);
  std::string text = grammar.expand(value_declarations(options), 0, random);
  text += timing_constants(random);
  text += grammar.expand("let shared = $number;\n", 1, random);
  grammar.add("number", {"shared"});
  return text + properties(grammar, "formula", "always ($body);", options, random);
}

}  // namespace vigil::testing
