#include <string>
#include <string_view>

#include "support/spec_grammars.h"

namespace vigil::testing {
namespace {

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
const limit = $literal;
const greeting = "ab";
)";

void add_windows(Grammar& grammar) {
  grammar.add("aggregate", {"sum", "sum", "min", "max", "avg"});
  grammar.add("recent", {"[0, 1]", "[0, 3]", "[1, 4)", "$ages", "$ages"});
  grammar.add("sample", {"f", "g", "x", "i", "single", "$sized", "$number"});
  grammar.add("window", {"$aggregate$recent($sample)"});
  grammar.add("number", {}, {"$window", "$window", "$window", "count$recent($numeric)"});
  // A sum that drifts, or is rounded twice, is wrong in its last digits.
  grammar.add("numeric", {"($window % 2 $compares 0)", "($window $compares $window)",
                          "(sum[0, 1](f) $compares f + prev(f))"});
}

void add_text_functions(Grammar& grammar) {
  grammar.add("regex", {"'(a+)b'", "'^(.)'", R"('(?i)(t)\z')", R"('(\w+) (\w+)')", "'(\xC3\xA9)|a'",
                        R"('^(\S*)\z')", "'(b*)'", R"('(,"?)')"});
  grammar.add("digits",
              {R"("12")", R"("+7")", R"("-0.5")", R"("1e3")", R"("5.")", R"(".5e-1")", R"("1e999")",
               R"("9223372036854775808")", R"("+-1")", R"("inf")", R"("0x1")", R"(" 1")", R"("")"});
  grammar.add("number", {"number($digits)", R"((extract(host, '(\d+)') + 0))"});
  grammar.add("declared", {}, {"lower($declared)", "extract($declared, $regex)"});
  grammar.add("textual", {"matches($declared, $regex)", "matches(lower(host), $regex)",
                          "matches(words[$position], $regex)", "(lower(host) $equals host)",
                          "(extract($declared, $regex) $compares $text)"});
}

constexpr std::string_view kExterns = R"(extern halve(n: int): float;
extern reverse(text: string): string;
extern swap(a: any, b: any): list;
let halved = halve(tiny);
let reversed = reverse(word);
)";

void add_externs(Grammar& grammar) {
  grammar.add("number", {"halve(x)", "halve(tiny)"}, {"halve($number)", "halve($sized)"});
  grammar.add("declared", {"reverse(word)"}, {"reverse($declared)"});
  grammar.add("list", {"swap(i, f)"}, {"swap($number, $number)"});
  grammar.add("untyped", {"(swap($loose, $declared)[$position] $equals $loose)"});
  grammar.add("key", {"halved", "reversed", "reversed, halved"});
}

}  // namespace

std::string value_declarations(const SpecOptions& options) {
  return std::string(kValueDeclarations) + std::string(options.externs ? kExterns : "") +
         (options.heapless ? "field label: string;\n" : "field label: string hold;\n");
}

Grammar value_grammar(const SpecOptions& options) {
  // A monitor needs a heap to keep what may be a text or a list.
  const auto earlier = [&](const std::string& value) {
    return options.heapless ? value : "prev(" + value + ")";
  };
  Grammar grammar = timing_grammar();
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
  grammar.add("list", {"u", "v"}, {"u", "v", "[$number, $number]", earlier("$list")});
  grammar.add("item", {"mixed[$position]", "mixed[0].a"});
  grammar.add("quoted", {"\"a\"", "\"ab\"", "\"b\"", "\"NA\"", "\"1\"", "\"\xC3\xA9\"", "\"\"",
                         "\"a longer piece of text\"", "greeting"});
  grammar.add("declared", {"word", "word", "label"}, {"word", earlier("$declared")});
  grammar.add("text", {"$declared", "name", "$quoted", "$quoted"});
  grammar.add("sequence", {"$list", "$declared", "words[$position]"});
  grammar.add("loose", {"one", "other", earlier("one")});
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
                          "($quoted in words)", "(mixed $equals " + earlier("mixed") + ")"});
  grammar.add("boolean", {"b", "c", "prev(b)", "(b $equals c)", "(c $equals true)",
                          "prev($numeric)", "($numeric $equals c)"});
  grammar.add("condition", {"$numeric", "$numeric", "$numeric", "$numeric", "$typed", "$typed",
                            "$typed", "$textual", "$untyped", "$boolean"});
  grammar.add("body", {"$condition", "$condition", "$condition", "(not $condition)",
                       "($condition or $condition)", "($condition <-> $condition)"});
  add_windows(grammar);
  if (!options.heapless) add_text_functions(grammar);
  grammar.add("key", {"i", "f", "b", "u", "mode", "label", "word, tiny"});
  grammar.add("done", {"b", "tiny < 0", "$numeric"});
  if (options.externs) add_externs(grammar);
  return grammar;
}

}  // namespace vigil::testing
