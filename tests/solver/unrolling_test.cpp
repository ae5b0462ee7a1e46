#include "vigil/solver/unrolling.h"

#include <array>
#include <cstddef>
#include <string>

#include "solver/recording.h"
#include "support/catch.h"

namespace vigil::solver {
namespace {

/// The first property of a specification, on so many rows.
struct Unrolled {
  Unrolled(const std::string& text, std::size_t rows)
      : spec(checked_spec(text)), trace(terms, spec, rows), unrolling(spec, trace) {}

  bool can_be(Term truth) { return session.check(std::array{truth}) == Outcome::Sat; }
  bool can_fail() { return can_be(!unrolling.holds(0)); }
  bool can_hold() { return can_be(unrolling.holds(0) && unrolling.triggered(0)); }

  logic::Spec spec;
  Terms terms;
  SymbolicTrace trace;
  Unrolling unrolling;
  Session session{terms};
};

void require_shortest(const std::string& text, bool (Unrolled::*can)(), std::size_t rows) {
  CAPTURE(text);
  Unrolled enough(text, rows);
  Unrolled too_few(text, rows - 1);
  CHECK((enough.*can)());
  CHECK_FALSE((too_few.*can)());
  const std::size_t hint = rows_needed(enough.spec, enough.spec.properties[0]);
  CHECK(hint >= rows);
  CHECK(hint <= rows + 4);
}

TEST_CASE("the hint of rows reaches the shortest trace, and goes little further") {
  require_shortest("time rows; formula F: eventually[150, 150] p;", &Unrolled::can_hold, 151);
  require_shortest("formula F: next next next next next p;", &Unrolled::can_hold, 6);
  require_shortest("require R: {p} holds at most 12 times.", &Unrolled::can_fail, 25);
  require_shortest("require R: After {q}, {p} holds on at most 9 rows.", &Unrolled::can_fail, 10);
  require_shortest("const n = 8; formula F: always (count[0, 5](p) <= n);", &Unrolled::can_fail, 9);
  require_shortest("property P: after first A, occurrence_of 7 B;", &Unrolled::can_hold, 8);
}

TEST_CASE("untimed operators, and deadlines past the last row, take terms linear in the rows") {
  const std::string text = GENERATE("formula F: always (p -> (q until (r since s)));",
                                    "require R: Between {q} and {r}, {p} holds at most 2 times.",
                                    "time rows; formula F: always (p -> eventually[0, 9000] q);");
  const auto terms_for = [&](std::size_t rows) {
    Unrolled unrolled(text, rows);
    unrolled.unrolling.holds(0);
    return unrolled.terms.size();
  };
  CHECK(terms_for(1000) < 11 * terms_for(100));
}

TEST_CASE("another key's row lets a silent key's time run out") {
  Unrolled two("require R per node: {beat} holds repeatedly every 5.", 2);
  const Term late = !two.unrolling.holds(0) && !two.unrolling.together(0, 0, 1);
  CHECK(two.can_be(late));
  Unrolled idle("require R per node idle 5: {beat} holds repeatedly every 5.", 2);
  CHECK_FALSE(idle.can_fail());
}

TEST_CASE("a run that is under way when its interval begins is counted") {
  Unrolled four("require R: {p} holds at most 1 times after 5.", 4);
  const logic::NodeId p = four.spec.properties[0].wording.subject.value().node;
  const Term is_under_way = four.unrolling.truth(0, p, 0) && four.unrolling.truth(0, p, 1);
  CHECK(four.can_be(is_under_way && !four.unrolling.holds(0)));
}

TEST_CASE("a stretch opens where Q holds and R does not") {
  Unrolled one("require R: After {x > 1} until {x > 0}, it is never the case that {p}.", 2);
  CHECK_FALSE(one.can_be(one.unrolling.opens(0, 1)));
  CHECK(one.can_be(one.unrolling.closes(0, 1)));
  Unrolled other("require R: After {x > 0} until {x > 1}, it is never the case that {p}.", 2);
  CHECK(other.can_be(other.unrolling.opens(0, 0) && other.unrolling.closes(0, 1)));
}

TEST_CASE("an event is matched only in a segment on which its claim is judged") {
  const std::string text = "property P: not (after first A a, absence_of B b where b.n > a.n);";
  for (const std::size_t rows : {1, 2}) {
    Unrolled unrolled(text, rows);
    logic::ClaimId claim = unrolled.spec.properties[0].claim.value();
    while (!unrolled.spec[claim].parts.empty()) claim = unrolled.spec[claim].parts[0];
    const Term matched = unrolled.unrolling.matched(0, claim, 0);
    CHECK(unrolled.can_be(matched) == (rows == 2));
    CHECK_FALSE(unrolled.can_be(!equal(matched, unrolled.unrolling.holds(0))));
  }
}

}  // namespace
}  // namespace vigil::solver
