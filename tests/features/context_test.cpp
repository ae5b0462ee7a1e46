#include "vigil/features/context.h"

#include "features/catalogs.h"
#include "vigil/features/fit.h"

namespace vigil::features {
namespace {

using Pairs = std::tuple<std::string, std::string>;
using Triples = std::tuple<std::string, std::string, std::string>;

/// A line for each misfit of all the features.
std::string misfits_in(const std::string& text, const std::string& json,
                       std::string (*word)(const Misfit&, const Catalog&) = describe) {
  const Catalog catalog = sound_catalog({text});
  Context context;
  context.merge_json(json);
  std::string lines;
  for (const Misfit& misfit : check_context(catalog, catalog.all(), context)) {
    lines += (lines.empty() ? "" : "\n") + word(misfit, catalog);
  }
  return lines;
}

TEST_CASE("a context is read from assignments and JSON") {
  for (const auto& [argument, json] : std::vector<Pairs>{
           {"a=1", R"({"a":1})"},
           {" a = -2.5 ", R"({"a":-2.5})"},
           {"a=TRUE", R"({"a":true})"},
           {"a=64MB", R"({"a":"64MB"})"},
           {R"(a="12")", R"({"a":"12"})"},
           {R"(a=[1, "x"])", R"({"a":[1,"x"]})"},
           {R"({"screen": {"width": 800}, "gone": null})", R"({"screen.width":800})"},
       }) {
    Context context;
    context.merge_argument(argument);
    CHECK(to_json(context) == json);
    Context again;
    again.merge_json(json);
    CHECK(again == context);
  }
}

TEST_CASE("a later value replaces, and null erases") {
  Context context;
  context.merge_json(R"({"Free Memory": 1, "screen": {"width": 2}, "screens": 3})");
  context.merge_json(R"({"free_memory": 4, "screen": null})");
  CHECK(to_json(context) == R"({"free_memory":4,"screens":3})");
}

TEST_CASE("what is no context is refused, and changes nothing") {
  for (const auto& [argument, error] : std::vector<Pairs>{
           {"=1", "=1: write NAME=VALUE"},
           {"a=", "a=: the value is missing"},
           {"a==1", "a==1: write NAME=VALUE, with one '='"},
           {"a>=1", "a>=1: a context gives values, and compares none"},
           {"a=1,b=2", "a=1,b=2: give each NAME=VALUE by itself"},
           {"a=1 b=2", "a=1 b=2: give each NAME=VALUE by itself"},
           {"a=[1", "the value of a:1:3: this is not JSON"},
           {"{\"a\": 1,\n}", "--context:2:1: this is not JSON"},
           {R"({"a": 1, "a": 2})", "--context: 'a' is given twice"},
           {R"({"a": 1, "A": 2})", "--context: 'a' is given twice"},
           {R"({"a": 1, "b": [{}]})", "--context: the list 'b' holds an object"},
           {R"({"a": 1e999})", "--context: a number is out of range"},
           {"no-such.json", "cannot read the context no-such.json: No such file"},
       }) {
    Context context;
    CHECK_THROWS_WITH(context.merge_argument(argument), Catch::StartsWith(error));
    CHECK(context.entries().empty());
  }
}

TEST_CASE("amounts add exactly") {
  const std::string text = "feature A { uses cpu 0.1; } feature B { const c = 0.2; uses CPU c; }";
  CHECK(misfits_in(text, R"({"cpu": 0.3})").empty());
  CHECK(misfits_in(text, R"({"cpu": 1e300})").empty());
  CHECK(misfits_in(text, R"({"cpu": 0.299999999})") ==
        "cpu: 0.3 is used (A 0.1, B 0.2) of 0.299999999, which is 0.000000001 too much");
  CHECK(misfits_in(text, R"({"cpus": 1})") ==
        "the context does not give cpu, which A, B need (it gives cpus)");
  CHECK(misfits_in(text, R"({"cpu": "1GHz"})") ==
        R"(cpu is "1GHz" in the context, but A, B need a number)");
  CHECK(misfits_in("feature A { uses n 9007199254740993; }", R"({"n": 9007199254740992})")
            .ends_with("which is 1 too much"));
}

TEST_CASE("a condition says which part fails, and by how much") {
  for (const auto& [when, json, said] : std::vector<Triples>{
           {"w >= 800 and on", R"({"w": 800, "on": true})", ""},
           {"w >= 800 and on", R"({"w": 640, "on": false})",
            "A needs w >= 800, but w is 640, which is 160 below 800\nA needs on, but on is false"},
           {"limit > w", R"({"w": 0.4})",
            "A needs limit > w, but w is 0.4, which is 0.1 above 0.3"},
           {"w > 1", R"({"w": 1})", "A needs w > 1, but w is 1, and must be above that"},
           {"not (w > 1)", R"({"w": 3})", "A needs not (w > 1), but w is 3, which is 2 above 1"},
           {"w == 1 or h != 2", R"({"w": 3, "h": 2})",
            "A needs w == 1 or h != 2, but w is 3, which is 2 from 1; h is 2"},
           {"big", R"({"w": 3, "h": 2})",
            "A needs big, but w * h is 6, which is 4 below 10; w is 3; h is 2"},
           {"false", "{}", "A needs false, which is false"},
           {R"("gps" in parts and len(parts) == 2)", R"({"parts": ["gps", "map"]})", ""},
           {R"(matches(screen.kind, "^p"))", R"({"screen": {"kind": "pda"}})", ""},
           {"{Screen Width > 1}", R"({"screen_width": 2})", ""},
       }) {
    CHECK(misfits_in("const limit = 0.3; let big = w * h >= 10; feature A { when " + when + "; }",
                     json) == said);
  }
}

TEST_CASE("a name that is lacking or of another kind never makes a condition true") {
  for (const auto& [when, json, said] : std::vector<Triples>{
           {"not low", "{}", "the context does not give low, which A needs"},
           {"a or b", R"({"a": true})", "the context does not give b, which A needs"},
           {"x > 1 -> a", R"({"a": false})", "the context does not give x, which A needs"},
           {"not has(x) or x > 1", "{}", ""},
           {"has(x)", "{}", "A needs has(x), which is false"},
           {"not low", R"({"low": "yes"})",
            R"(low is "yes" in the context, but A needs true or false)"},
           {"not low", R"({"low": 0})", ""},
           {"not (x > 1)", R"({"x": "5"})", R"(x is "5" in the context, but A needs a number)"},
           {"not (x < y)", R"({"x": "1", "y": 2})",
            R"(x is "1" in the context, but A needs a number)"},
           {R"(v != "1")", R"({"v": 1})", "v is 1 in the context, but A needs text"},
           {R"(not ("a" in v))", R"({"v": "a"})", R"(v is "a" in the context, but A needs a list)"},
       }) {
    CHECK(misfits_in("feature A { when " + when + "; }", json) == said);
  }
}

TEST_CASE("the context's names are not the trace's fields") {
  CHECK(misfits_in(
            R"(field mode: string; feature A { when mode > 1; formula R: always (mode == "on"); })",
            R"({"mode": 2})")
            .empty());
}

TEST_CASE("a misfit as JSON has its numbers") {
  CHECK(
      misfits_in("feature A { when w > 2 and b; uses m 5; }", R"({"w": 1.5, "m": 4})", to_json) ==
      R"({"kind":"unmet","feature":"A","condition":"w > 2","place":"a.vigil:1:18","values":{"w":1.5},)"
      R"("gaps":[{"subject":"w","value":1.5,"relation":">","bound":2,"distance":0.5}],)"
      R"("text":"A needs w > 2, but w is 1.5, which is 0.5 below 2"})"
      "\n"
      R"({"kind":"unknown","name":"b","features":["A"],)"
      R"("text":"the context does not give b, which A needs"})"
      "\n"
      R"({"kind":"shortage","resource":"m","total":5,"available":4,"excess":1,)"
      R"("users":[{"feature":"A","amount":5}],"text":"m: 5 is used (A 5) of 4, which is 1 too much"})");
}

}  // namespace
}  // namespace vigil::features
