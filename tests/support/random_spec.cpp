#include "support/random_spec.h"

#include <string_view>
#include <utility>

#include "support/random_grammar.h"
#include "support/random_numbers.h"

namespace vigil::testing {
namespace {

/// In halves of a time unit. Most are short; the others lie about the borders of 64-row words.
std::int64_t random_bound(Random& random) {
  if (random.one_in(4)) return 2 * random.pick({31, 62, 63, 64, 65, 70, 127, 128, 129, 200, 300});
  if (random.one_in(8)) return random.between(0, 20);
  return 2 * random.pick({0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 10, 17});
}

std::string spell(std::int64_t halves) {
  return std::to_string(halves / 2) + (halves % 2 == 0 ? "" : ".5");
}

std::pair<std::string, std::string> random_bounds(Random& random) {
  if (random.one_in(10)) return {random.pick({"0", "near"}), random.pick({"near", "far"})};
  const std::int64_t lower = random.one_in(2) ? 0 : random_bound(random);
  return {spell(lower), spell(lower + random_bound(random))};
}

std::string random_interval(Random& random) {
  if (random.one_in(3)) return "";
  const auto [lower, upper] = random_bounds(random);
  const std::string opening = random.one_in(4) ? "(" : "[";
  if (random.one_in(6)) return opening + lower + ", inf)";
  if (lower == upper) return "[" + lower + ", " + upper + "]";
  return opening + lower + ", " + upper + (random.one_in(4) ? ")" : "]");
}

std::string random_time(Random& random) {
  if (random.one_in(3)) return "";
  const auto [lower, upper] = random_bounds(random);
  const std::string unit =
      upper != "near" && upper != "far" && random.one_in(2) ? " time units" : "";
  return random.pick({" within " + upper + unit, " after " + upper + unit,
                      " between " + lower + " and " + upper + unit});
}

/// `$plain` has no temporal operator, `$past` does not look ahead, and `$any` is any formula.
Grammar temporal_grammar() {
  Grammar grammar;
  grammar.compute("in", random_interval);
  grammar.compute("time", random_time);
  grammar.compute("bound", [](Random& random) { return spell(random_bound(random)); });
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
  return grammar;
}

std::string temporal_constants(Random& random) {
  const std::int64_t near = random.between(1, 6);
  const std::int64_t far = random.between(7, 140);
  return "const near = " + std::to_string(near) + ";\nconst far = " + std::to_string(far) + ";\n";
}

void add_sentences(Grammar& grammar, bool future_scopes) {
  const std::string odd = future_scopes ? "{$any}" : "{$past}";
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
}

constexpr std::string_view kValueDeclarations = R"(field i: int;
field j: int hold;
field f: float;
field g: float hold;
field c: bool hold;
field tiny: i8;
field byte: u8 hold;
field wide: u32;
field single: f32;
field mode: enum(a, ab, "1");
field gear: enum(b, a, NA) hold;
field word: string;
field label: string hold;
const limit = $literal;
const greeting = "ab";
)";

/// Each undeclared field is used as one kind only, so that its cells can be read whatever is drawn.
Grammar value_grammar() {
  Grammar grammar;
  grammar.add("literal", {"0", "1", "2", "3", "7", "63", "0.5", "0.1", "2.0", "1e308", "3037000500",
                          "9007199254740992", "9007199254740993", "9007199254740992.0",
                          "9223372036854775807", "9223372036854775808.0"});
  grammar.add("number",
              {"x", "x", "y", "y", "i", "i", "j", "f", "g", "$literal", "$literal", "limit",
               "single", "$sized"},
              {"$sized",
               "($number + $number)",
               "($number - $number)",
               "($number * $number)",
               "($number / $number)",
               "($number % $number)",
               "(-$number)",
               "abs($number)",
               "min($number, $number)",
               "max($number, $number)",
               "sqrt($number)",
               "pow($number, $number)",
               "floor($number)",
               "ceil($number)",
               "prev($number)",
               "len($sequence)",
               "$list[$position]",
               "grid[$position][0]",
               "dist($list, $list)",
               "norm($list)"});
  grammar.add("sized",
              {"tiny", "tiny", "byte", "wide", "0", "3", "(-1)", "2000000000", "3037000500", "j"},
              {"($sized + $sized)", "($sized - $sized)", "($sized * $sized)", "($sized % $sized)",
               "(-$sized)", "abs($sized)", "min($sized, $sized)", "max($sized, $sized)",
               "floor($sized)", "prev($sized)", "len($declared)"});
  grammar.add("choice", {"mode", "gear"}, {"mode", "prev($choice)"});
  grammar.add("typed", {"($sized $compares $sized)", "($sized % 3 $compares 1)",
                        "($sized in [0, 1, $sized])", "has(tiny + $sized)", "(tiny and $sized > 0)",
                        "($choice $equals \"a\")", "($choice $compares $choice)",
                        "($choice $equals $declared)", "has($choice)", "($choice in [\"a\"])"});
  grammar.add("position", {"0", "0", "1", "2", "i", "x"});
  grammar.add("list", {"u", "v"}, {"u", "v", "[$number, $number]", "prev($list)"});
  grammar.add("item", {"mixed[$position]", "mixed[0].a"});
  grammar.add("quoted", {"\"a\"", "\"ab\"", "\"b\"", "\"NA\"", "\"1\"", "\"\xC3\xA9\"", "\"\"",
                         "\"a longer piece of text\"", "greeting"});
  grammar.add("declared", {"word", "word", "label"}, {"word", "prev($declared)"});
  grammar.add("text", {"$declared", "name", "$quoted", "$quoted"});
  grammar.add("sequence", {"$list", "$declared", "words[$position]"});
  grammar.add("loose", {"one", "other", "prev(one)"});
  grammar.add("equals", {"==", "!="});
  grammar.add("compares", {"==", "!=", "<", "<=", ">", ">="});

  // Comparing two unrelated numbers hides an error in the last digit, which a remainder shows.
  grammar.add("numeric",
              {"($number $compares $number)", "($number $compares $number)",
               "($number % 2 $compares 0)", "($number % 3 $compares 1)", "has(j + $number)",
               "($number in $list)", "($number in [1, 2.0, $literal])", "($list $equals $list)"});
  grammar.add("textual", {"($declared $compares $text)", "(name $equals $quoted)", "has($declared)",
                          "contains($declared, $text)", "starts_with($text, $text)",
                          "ends_with($text, $text)", "($text in [$quoted, $quoted])"});
  grammar.add("untyped", {"($loose $equals $loose)", "has($loose)", "($item $equals $item)",
                          "($item $equals $loose)", "(words[$position] $compares $quoted)",
                          "(flags[$position] $equals true)", "flags[$position]", "has($item)",
                          "(mixed[$position] in mixed)", "contains(words[0], words[1])",
                          "($quoted in words)", "(mixed $equals prev(mixed))"});
  grammar.add("boolean", {"b", "c", "prev(b)", "(b $equals c)", "(c $equals true)",
                          "prev($numeric)", "($numeric $equals c)"});
  grammar.add("condition", {"$numeric", "$numeric", "$numeric", "$numeric", "$typed", "$typed",
                            "$typed", "$textual", "$untyped", "$boolean"});
  grammar.add("body", {"$condition", "$condition", "$condition", "(not $condition)",
                       "($condition or $condition)", "($condition <-> $condition)"});
  return grammar;
}

std::string properties(const Grammar& grammar, const std::string& keyword, const std::string& body,
                       const SpecOptions& options, Random& random) {
  std::string text;
  for (int i = 0; i < options.properties; ++i) {
    const auto depth = static_cast<int>(random.between(1, options.depth));
    text += keyword + " P" + std::to_string(i) + ": " + grammar.expand(body, depth, random) + "\n";
  }
  return text;
}

}  // namespace

std::string random_formulas(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = temporal_grammar();
  std::string text = temporal_constants(random);
  for (const std::string name : {"shared0", "shared1"}) {
    text += "let " + name + " = " + grammar.expand("$any", 1, random) + ";\n";
    grammar.add("any", {"$atom", "$atom", name});
  }
  grammar.add("formula", {"always ($any)", "always ($any)", "always ($atom -> $any)", "$any"});
  return text + properties(grammar, "formula", "$formula;", options, random);
}

std::string random_sentences(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = temporal_grammar();
  add_sentences(grammar, options.future_scopes);
  const std::string text = temporal_constants(random);
  return text + properties(grammar, "require", "$scope, $pattern.", options, random);
}

std::string random_expressions(std::uint64_t seed, const SpecOptions& options) {
  Random random(seed);
  Grammar grammar = value_grammar();
  std::string text = grammar.expand(kValueDeclarations, 0, random);
  text += grammar.expand("let shared = $number;\n", 1, random);
  grammar.add("number", {"shared"});
  return text + properties(grammar, "formula", "always ($body);", options, random);
}

}  // namespace vigil::testing
