#include "vigil/change/difference.h"

#include <string>
#include <utility>
#include <vector>

#include "change/checked.h"
#include "vigil/pipeline/plan.h"

namespace vigil::testing {
namespace {

using Texts = std::vector<std::pair<std::string, std::string>>;

bool keeps_a(const std::string& before, const std::string& after) {
  const logic::Spec was = checked(before);
  for (const auto kept : change::difference(was, checked(after)).kept) {
    if (was.properties[kept.before].name == "A") return true;
  }
  return false;
}

TEST_CASE("a property keeps its identity while its meaning stays") {
  for (const auto& [before, after] : Texts{
           {"formula A: always (x > 1);", "# why\nformula A:\n  always ((x) > 1);"},
           {"formula A: always (x > 1);", "const n = 1; let ok = x > n; formula A: always ok;"},
           {"formula A: always (x > 1);", "formula B: always (y < 2); formula A: always (x > 1);"},
           {"formula A: always (x > 1);", "require A: it is always the case that {x > 1}."},
           {"formula A: always eventually[0, 1s] p;", "formula A: always eventually[0, 1000ms] p;"},
           {"formula A: always (x == y);",
            "formula A: always (x == y); formula B: always (x > 1);"},
           {"formula A: always (x == y);", "formula A: always (x == y); formula B: always (x);"},
           {"formula A: always has(x);",
            "formula A: always has(x); formula B: always (x == \"a\");"},
           {"formula A per id: always p;",
            "formula A per id: always p; formula B: always (id > 0);"},
           {"property A: after each Get g, absence_of Put p where p.id == g.id;",
            "property B: absence_of Put q where q.size > 3;"
            "property A: after each Get a, absence_of Put b where b.id == a.id;"},
       }) {
    INFO(before << " to " << after);
    CHECK(keeps_a(before, after));
    CHECK(keeps_a(after, before));
  }
}

TEST_CASE("a property is replaced once its meaning changes") {
  const std::string plain = "formula A: always (x > 1);";
  const std::string never = "it is never the case that {p}";
  for (const auto& [before, after] : Texts{
           {plain, "formula A: always (x > 2);"},
           {plain, "formula A: always (x > 1.0);"},
           {plain, "formula A: always (y > 1);"},
           {plain, "formula A: x > 1;"},
           {plain, "formula A per id: always (x > 1);"},
           {plain, "field x hold;" + plain},
           {"field x: u8;" + plain, "field x: u16;" + plain},
           {"const n = 1; formula A: always (x > n);", "const n = 2; formula A: always (x > n);"},
           {"const d = 1s; formula A: eventually[0, d] p;",
            "const d = 2s; formula A: eventually[0, d] p;"},
           {"formula A: eventually[0, 5] p;", "formula A: eventually[0, 5) p;"},
           {"formula A: eventually[0, 5] p;", "formula A: eventually[0, 5ns] p;"},
           {"formula A per id idle 5: always p;", "formula A per id idle 6: always p;"},
           {"formula A per id until {q}: always p;", "formula A per id until {r}: always p;"},
           {"require A: after {q}, " + never + ".", "require A: before {q}, " + never + "."},
           {"require A: " + never + ".",
            "require A: " + never + " with a probability greater than 0.5."},
           {"require A: it is never the case that {\"x\"}.",
            "event kind; require A: it is never the case that {\"x\"}."},
           {"extern f(int): int; formula A: always (f(x) > 1);",
            "extern f(float): int; formula A: always (f(x) > 1);"},
           {"property A: after each E a, absence_of E b where b.n > a.n;",
            "property A: after each E a, absence_of E b where a.n > b.n;"},
           {"property A: absence_of Get;", "property A: absence_of Put;"},
           {"property A: occurrence_of 2 Get;", "property A: occurrence_of 3 Get;"},
       }) {
    INFO(before << " to " << after);
    CHECK(!keeps_a(before, after));
  }
}

TEST_CASE("a difference places each property") {
  const change::Difference difference =
      change::difference(checked("formula A: always a; formula B: always b; formula C: always c;"),
                         checked("formula C: always x; formula D: always b; formula A: always a;"));
  REQUIRE(difference.kept.size() == 1);
  CHECK((difference.kept[0].before == 0 && difference.kept[0].after == 2));
  REQUIRE(difference.replaced.size() == 1);
  CHECK((difference.replaced[0].before == 2 && difference.replaced[0].after == 0));
  CHECK(difference.added == std::vector<std::size_t>{1});
  CHECK(difference.removed == std::vector<std::size_t>{1});
  CHECK(difference.fresh() == std::vector<std::size_t>{0, 1});
}

TEST_CASE("how the trace is read cannot change") {
  const auto why = [](const std::string& before, const std::string& after) {
    const std::string rest = "property A: absence_of Error;";
    return change::obstacle(checked(before + rest), checked(after + rest)).value_or("");
  };
  CHECK(why("time t in ms;", "time t in ms; formula B: eventually[0, 1s] p;").empty());
  CHECK_THAT(why("time t in ms;", "time t in s;"), Catch::StartsWith("the clock cannot"));
  CHECK_THAT(why("", "time rows;"), Catch::StartsWith("the clock cannot"));
  CHECK_THAT(why("", "lines logfmt;"), Catch::StartsWith("'lines' cannot"));
  CHECK_THAT(why("", "event kind;"), Catch::StartsWith("'event' cannot"));

  const check::Options where{.where = "x > n"};
  CHECK(change::obstacle(checked("const n = 1; formula A: always p;", where),
                         checked("const n = 2; formula A: always p;", where)));
}

TEST_CASE("a kept property clashes with a field that is now of another kind") {
  const std::string a = "formula A: always has(x);";
  const auto running = pipeline::plan_of(checked(a + "formula B: always (x > 1);")).schema.fields;
  CHECK(!change::clashing_field(running, checked(a)));
  CHECK(!change::clashing_field(running, checked(a + "formula C: always (x < 1);")));
  CHECK(change::clashing_field(running, checked(a + "formula C: always (x == \"on\");")));
}

}  // namespace
}  // namespace vigil::testing
