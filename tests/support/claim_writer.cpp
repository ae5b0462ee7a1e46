#include "support/claim_writer.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace vigil::testing {
namespace {

/// `@` is a variable of the event, and `#` any that is bound. Each undeclared field is used as one
/// kind only, so that its cells can be read whatever is drawn.
void add_conditions(Grammar& grammar) {
  grammar.add("small", {"0", "1", "1", "2", "2", "3", "1.5", "limit"});
  grammar.add("order", {"<", "<=", ">", ">=", "!="});
  grammar.add("number", {"n", "n", "n", "m", "m", "i", "held", "pos.n"});
  grammar.add("key", {"k", "k", "k", "j", "pos.at.k"});
  grammar.add("filter", {"@.$number $order $small", "@.$number $order $small", "@.n != $small",
                         "@.$number == $small", "@.n $order @.m", "@.k == @.j", "@.flag",
                         "not @.flag", "has(@.m)", "@.mode != \"idle\"", "@.name != word",
                         "@.n in [0, 2]", "len(@.ns) > @.ns[0]", "matches(@.name, '^a')",
                         "lower(@.name) == \"ab\"", "@.parts[0].n $order $small"});
  grammar.add("equality", {"@.k == #.k",
                           "@.k == #.k",
                           "#.k == @.k",
                           "@.j == #.j",
                           "@.$key == #.$key",
                           "@.n == #.n",
                           "@.$number == #.$number",
                           "@.n + 1 == #.n",
                           "@.n == #.m - #.n",
                           "@.n % 2 == #.i % 2",
                           "@.n + #.n == @.m",
                           "@.i == #.i",
                           "@.mode == #.mode",
                           "@.name == #.name",
                           "@.mode == #.name",
                           "@.flag == #.flag",
                           "@.ns == #.ns",
                           "@.ns[0] == #.n",
                           "[@.n, @.m] == [#.m, #.n]",
                           "lower(@.name) == lower(#.name)",
                           "extract(@.name, '^(.)') == #.name"});
  grammar.add("row", {"$equality", "$equality", "$equality", "$equality", "$equality", "$relation",
                      "$relation"});
  grammar.add("relation", {"@.$number $order #.$number", "@.$number $order #.$number", "@.k != #.k",
                           "@.n in #.ns", "@.k in #.ks", "dist(@.point, #.point) <= $small",
                           "starts_with(@.name, #.name)", "#.$number $order $small"});
  grammar.add("numberitem", {"@.$number == #", "# == @.n + 1", "@.n $order #", "# $order $small"});
  grammar.add("keyitem", {"@.$key == #", "# == @.k", "@.k != #"});
  grammar.add("recorditem", {"@.k == #.k", "#.n == @.n", "@.n $order #.n", "#.n $order $small"});
}

}  // namespace

ClaimWriter::ClaimWriter(Random& random) : random_(random) {
  add_conditions(grammar_);
  grammar_.add("type", {"A", "A", "A", "B", "B", "B", "C", "C", "D"});
  grammar_.add("which", {"first", "last", "each", "each"});
  grammar_.add("count", {"", "", "0 ", "1 ", "2 ", "2 ", "3 "});
  grammar_.add("delay", {"0", "1", "2", "2.5", "3", "5", "8", "20", "70", "soon"});
  grammar_.add("within", {"", "", "within $delay "});
  grammar_.add("connective", {"and", "and", "or", "implies", "implies", "equiv"});
}

std::string ClaimWriter::claim(const Bound& bound, int depth, int power) {
  if (!named_.empty() && random_.one_in(10)) {
    const Named named = random_.pick(named_);
    if (named.power <= power) return named.name;
  }
  if (depth == 0) return pattern(bound, power);
  const std::int64_t form = random_.between(0, 9);
  if (form < 5 && power > 1) return scope(bound, depth, power);
  if (form < 7 && !bound.empty()) return quantifier(bound, depth, power);
  if (form < 7 && power > 1) return scope(bound, depth, power);
  const std::string left = "(" + claim(bound, depth - 1, power) + ")";
  if (random_.one_in(5)) return "not " + left;
  const std::string connective = expand(" $connective (");
  return left + connective + claim(bound, depth - 1, power) + ")";
}

std::string ClaimWriter::pattern(Bound bound, int power) {
  if (power == 1 || random_.one_in(2)) {
    const std::string verb = expand(random_.pick({"absence_of ", "occurrence_of $count"}));
    return verb + event(bound, power);
  }
  --power;
  std::string text = event(bound, power);
  ++power;
  const std::string verb = random_.pick({" followed_by ", " preceded_by ", " prevents "});
  text += verb + event(bound, power);
  if (random_.one_in(2)) return text;
  return text + expand(verb == " prevents " ? " for $delay" : " within $delay");
}

std::string ClaimWriter::scope(Bound bound, int depth, int power) {
  const std::string word =
      random_.pick({"after", "after", "before", "before", "given", "between", "since"});
  const bool has_closer = word == "between" || word == "since";
  std::string text = expand(has_closer || word == "given" ? "" : "$within") + word;
  const std::string which = has_closer ? " " : expand(" $which ");
  int left = power - 1;
  text += which + event(bound, left);
  // One match leaves the part as much time as its scope had.
  if (has_closer || which == " each ") power = left + 1;
  if (has_closer) {
    Bound with_closer = bound;
    left = power;
    text += (word == "since" ? " until " : " and ") + event(with_closer, left);
    if (word == "between") bound = with_closer;
  }
  return text + ", " + claim(bound, depth - 1, power);
}

std::string ClaimWriter::quantifier(Bound bound, int depth, int power) {
  const std::size_t source = random_.between(0, std::ssize(bound) - 1);
  Sort sort = Sort::Number;
  std::string list = "[1, 2]";
  if (bound[source] == Sort::Record) list = "@.ns";
  if (bound[source] == Sort::Row) {
    sort = random_.pick({Sort::Number, Sort::Number, Sort::Key, Sort::Record});
    list = random_.pick({"@.ns", "@.ns", "@.ns", "[@.n, @.m]"});
    if (sort != Sort::Number) list = sort == Sort::Key ? "@.ks" : "@.parts";
  }
  std::string text = random_.pick({"forall ", "exists "}) + name_of(bound.size());
  text += " in " + about(list, name_of(source), "") + ", ";
  bound.push_back(sort);
  return text + claim(bound, depth - 1, power);
}

std::string ClaimWriter::event(Bound& bound, int& power) {
  const int members = std::min(power, random_.pick({1, 1, 1, 1, 1, 1, 2, 2, 3}));
  power -= members;
  const std::size_t first_own = bound.size();
  std::string text;
  for (int i = 0; i < members; ++i) {
    text += expand(i == 0 ? "$type" : ", $type");
    if (random_.one_in(8)) continue;
    text += " " + name_of(bound.size());
    bound.push_back(Sort::Row);
  }
  if (members > 1) text = "set(" + text + ")";
  if (bound.size() == first_own || random_.one_in(bound.size() == 1 ? 2 : 6)) return text;
  return "(" + text + " where " + condition(bound, first_own, random_.pick({0, 0, 1, 1, 2})) + ")";
}

std::string ClaimWriter::condition(const Bound& bound, std::size_t first_own, int depth) {
  if (depth > 0) {
    const std::string left = condition(bound, first_own, depth - 1);
    const std::string right = condition(bound, first_own, random_.one_in(2) ? depth - 1 : 0);
    if (random_.one_in(4)) return "(" + left + " or " + right + ")";
    return left + (random_.one_in(8) ? " and not (" + right + ")" : " and " + right);
  }
  const auto last = std::ssize(bound) - 1;
  const std::size_t own = random_.between(static_cast<std::int64_t>(first_own), last);
  if (last == 0 || random_.one_in(5)) return filter(name_of(own));
  std::size_t other = random_.between(0, last - 1);
  if (other >= own) ++other;
  constexpr std::array kRules{"$row", "$numberitem", "$keyitem", "$recorditem"};
  return about(kRules[static_cast<std::size_t>(bound[other])], name_of(own), name_of(other));
}

std::string ClaimWriter::filter(const std::string& own) { return about("$filter", own, ""); }

std::string ClaimWriter::about(std::string_view text, const std::string& own,
                               const std::string& other) {
  std::string result;
  for (const char c : expand(text)) result += c == '@' ? own : c == '#' ? other : std::string(1, c);
  return result;
}

}  // namespace vigil::testing
