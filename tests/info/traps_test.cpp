// Each trap is found where it applies, and nowhere else.
#include <string>

#include "info/describing.h"
#include "support/catch.h"

namespace vigil::testing {
namespace {

std::string traps_in(const std::string& text) {
  std::string names;
  for (const info::Warning& warning : description_of(text).warnings) {
    names += (names.empty() ? "" : " ") + warning.trap;
  }
  return names;
}

std::string traps(const std::string& sentence) { return traps_in("require A: " + sentence + "."); }

TEST_CASE("plain requirements earn no warning") {
  CHECK(traps("if {'request'} then in response {'reply'} within 5s").empty());
  CHECK(traps("if {p} then it must be the case that {s} has occurred").empty());
  CHECK(traps("After {armed} until {idle}, it is never the case that {x > 3}").empty());
  CHECK(traps("once {p} it remains so for at most 5s").empty());
  CHECK(traps_in("formula A per id: always (p -> eventually[0, 5s] s);").empty());
}

TEST_CASE("runs differ from rows, unless none is allowed or none can be long") {
  CHECK(traps("{'retry'} holds at most 3 times") == "runs-not-rows");
  CHECK(traps("{p} holds on at most 3 rows").empty());
  CHECK(traps("{p} holds at most 0 times").empty());
  CHECK(traps("{rise(p)} holds at most 3 times").empty());
  CHECK(traps("{fall(p) and q} holds at most 3 times").empty());
}

TEST_CASE("an exact time needs a row, unless the clock counts rows") {
  CHECK(traps("{p} holds after 5s") == "exact-time");
  CHECK(traps_in("formula A: always (p -> once[1s, 1000ms] s);") == "exact-time");
  CHECK(traps_in("time rows; require A: {p} holds after 5.").empty());
  CHECK(traps("if {p} then in response {s} within 0").empty());
}

TEST_CASE("a level opens many stretches, which matters to some patterns") {
  CHECK(traps("After {q}, {p} eventually holds within 5s") == "scope-level");
  CHECK(traps("After {q} until {r}, {p} eventually holds") == "scope-level");
  CHECK(traps("After {q} until {r}, if {p} then it must be the case that {s}") == "scope-level");
  CHECK(traps("After {q}, {p} eventually holds").empty());
  CHECK(traps("After {q}, it is never the case that {p} after 5s").empty());
  CHECK(traps("After {rise(q)}, {p} eventually holds within 5s").empty());
  CHECK(traps("After {x != prev(x)}, {p} eventually holds within 5s").empty());
  CHECK(traps_in("event kind; require A: After {'go' or 'on'}, {p} eventually within 5s.").empty());
  CHECK(traps("After {state = 'on'}, {p} eventually holds within 5s") == "scope-level");
}

TEST_CASE("a trigger's own row can meet or break its obligation") {
  CHECK(traps("if {'ping'} then in response {'ping'} within 5s") == "own-row");
  CHECK(traps("if {x = 4} then in response {x > 3}") == "own-row");
  CHECK(traps("if {x = 4} then in response {x > 4}").empty());
  CHECK(traps("if {p} then in response {p} between 1 and 5s").empty());
  CHECK(traps_in("formula A: always (p and q -> once p);") == "own-row");
  CHECK(traps_in("formula A: always (p -> strictly eventually p);").empty());
  CHECK(traps("if {p} then in response {s} without {p} in between") == "own-row-forbidden");
}

TEST_CASE("a trigger that is a level counts once a row") {
  CHECK(traps("if {x > 90} then in response {s} within 5s") == "trigger-level");
  CHECK(traps("if {p} then in response {s} with a probability at least 0.9") == "trigger-level");
  CHECK(traps("if {rise(x > 90)} then in response {s} within 5s").empty());
  CHECK(traps("if {'order' and x > 90} then in response {s} within 5s").empty());
}

TEST_CASE("some requirements ask less than they seem to") {
  CHECK(traps("if {p} then in response {s} after 5s") == "no-deadline");
  CHECK(traps("if {p} then in response {s} followed by {q} after 5s") == "no-deadline");
  CHECK(traps("Before {r}, it is never the case that {p}") == "scope-unclosed");
  CHECK(traps("After {q} until {q}, it is never the case that {p}") == "scope-never-opens");
  CHECK(traps("After {'q'} until {r}, {r} eventually holds") == "answer-closes-scope");
  CHECK(traps("{p} holds in the long run") == "last-row");
  CHECK(traps("{p} holds repeatedly") == "last-row");
  CHECK(traps_in("formula A: always eventually p;") == "last-row");
  CHECK(traps("{p} holds repeatedly every 5s").empty());
  CHECK(traps("{p} holds in the long run with a probability at least 0.9").empty());
  CHECK(traps("once {p} it remains so for at least 5s") == "first-run");
  CHECK(traps("{p} eventually holds with a probability at least 0.9") == "share-of-one");
}

TEST_CASE("a warning points into its own property") {
  const std::string text = "require A: {p} after 5s.\nrequire B: After {p}, {q} after 5s.";
  const std::vector<info::Warning> warnings = description_of(text).warnings;
  REQUIRE(warnings.size() == 2);
  for (const info::Warning& warning : warnings) {
    CHECK(warning.diagnostic.span->begin > text.find("B:"));
  }
}

}  // namespace
}  // namespace vigil::testing
