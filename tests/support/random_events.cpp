#include <array>
#include <set>
#include <string>
#include <utility>

#include "support/random_grammar.h"
#include "support/random_numbers.h"
#include "support/random_trace.h"
#include "support/time_column.h"

namespace vigil::testing {
namespace {

/// A few groups of keys. Those of one group are equal, or could be mistaken for each other.
Grammar::Choices some_keys(Random& random) {
  const std::array<Grammar::Choices, 13> groups{{
      {"1", "2"},
      {"2", "3"},
      {R"("a")", R"("b")"},
      {"1", "1.0", "true", R"("1")", R"("1x")"},
      {"0", "-0.0", "false", R"("")"},
      {"2", "2.0", "2.5", "25e-1"},
      {R"("null")", R"("NA")", "null", "1"},
      {R"("a,b")", R"("a")", R"("b,a")", R"("a\"")"},
      {"[1,2]", "[1.0,2]", "[true,2]", R"("[1,2]")", R"("1,2")"},
      {"[]", "[null]", "[[]]", R"(["a,b"])", R"(["a","b"])"},
      {R"({"a":1})", R"({"a":1.0})", R"(["a",1])"},
      {"9007199254740992", "9007199254740993", "9007199254740992.0", "1e19"},
      {R"("a-key-that-is-far-longer-1")", R"("a-key-that-is-far-longer-2")"},
  }};
  Grammar::Choices keys = random.pick(groups);
  while (random.one_in(3)) {
    for (const std::string& key : random.pick(groups)) keys.push_back(key);
  }
  return keys;
}

Grammar value_choices(Random& random) {
  Grammar grammar;
  // So that a trace may lack a type, or be mostly of one.
  grammar.add("type", random.pick<Grammar::Choices>({{"A", "B", "C"},
                                                     {"A", "B", "C", "D"},
                                                     {"A", "A", "B", "B", "C", "C", "D"},
                                                     {"A", "A", "A", "A", "B", "C"},
                                                     {"A", "B", "B", "B", "B", "C", "D"},
                                                     {"A", "B"}}));
  const Grammar::Choices keys = some_keys(random);
  grammar.add("key", keys);
  grammar.add("second", random.one_in(2) ? keys : some_keys(random));
  grammar.add("int", {"0", "1", "1", "2", "2", "3"});
  grammar.add("number", {"$int", "$int", "$int", "$int", "$int.0", "1.5"});
  grammar.add("bool", {"true", "true", "false"});
  grammar.add("mode", {R"("idle")", R"("a")", R"("ab")"});
  grammar.add("name", {R"("a")", R"("a")", R"("ab")", R"("AB")", R"("1")", R"("null")"});
  grammar.add("numbers", {"[]", "[$number]", "[$int,$int]", "[$int,$number,$int]", "[null,$int]"});
  grammar.add("keys", {"[]", "[$key]", "[$key,$key]"});
  grammar.add("part", {R"({"k":$key,"n":$number,"ns":$numbers})", R"({"n":$int,"k":$key})", "{}"});
  grammar.add("parts", {"[]", "[$part]", "[$part,$part]", "[$part,null]"});
  return grammar;
}

constexpr std::array<std::pair<const char*, const char*>, 13> kFields{{
    {"k", "$key"},
    {"j", "$second"},
    {"n", "$number"},
    {"m", "$number"},
    {"i", "$int"},
    {"flag", "$bool"},
    {"mode", "$mode"},
    {"name", "$name"},
    {"ns", "$numbers"},
    {"ks", "$keys"},
    {"parts", "$parts"},
    {"point", "[$int,$number]"},
    {"pos", R"({"n":$number,"at":{"k":$key}})"},
}};

}  // namespace

std::string random_events(std::uint64_t seed, const TraceOptions& options) {
  Random random(seed ^ kTraceStream);
  TimeColumn time(options.clock, random);
  const Grammar grammar = value_choices(random);
  const int gap_odds = random.pick({5, 12, 1000});

  std::set<std::string> seen;
  std::string text;
  for (std::int64_t row = 0; row < options.rows; ++row) {
    const std::string type = grammar.expand("$type", 0, random);
    const bool is_first = seen.insert(type).second;
    const std::string now = time.next_cell(random);
    text += (now.empty() ? "{" : R"({"time":)" + now) + R"("event":")" + type + '"';
    for (const auto& [name, rule] : kFields) {
      const bool has_gap = !is_first && random.one_in(gap_odds);
      if (has_gap && random.one_in(2)) continue;
      text += ",\"" + std::string(name) + "\":";
      text += has_gap ? "null" : grammar.expand(rule, 0, random);
    }
    if (random.one_in(3)) text += grammar.expand(R"(,"held":$int)", 0, random);
    text += "}\n";
  }
  return text;
}

}  // namespace vigil::testing
