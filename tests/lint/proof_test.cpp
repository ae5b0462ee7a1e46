#include "vigil/solver/proof/proof.h"

#include <string>
#include <vector>

#include "lint/trials.h"
#include "pipeline/checking.h"
#include "support/catch.h"
#include "support/seeds.h"

namespace vigil::testing {
namespace {

solver::Proof proof_for(const std::string& text, const solver::Question& question) {
  return solver::Prover(spec_of(text), {}).prove(question);
}

bool proves_implied(const std::string& premises, const std::string& conclusion) {
  const logic::Spec spec = spec_of(premises + " formula Last: " + conclusion + ";");
  solver::Question question{.violated = {spec.properties.size() - 1}};
  for (std::size_t i = 0; i + 1 < spec.properties.size(); ++i) question.hold.push_back(i);
  return solver::Prover(spec, {}).prove(question).is_impossible;
}

std::vector<solver::Question> small_questions(std::size_t properties) {
  std::vector<solver::Question> questions;
  for (std::size_t i = 0; i < properties; ++i) {
    questions.push_back({.violated = {i}});
    questions.push_back({.hold = {i}, .triggered = {i}});
    for (std::size_t j = 0; j < properties; ++j) {
      if (j == i) continue;
      const std::size_t k = (j + 1) % properties;
      questions.push_back({.hold = {j}, .violated = {i}});
      questions.push_back({.hold = {i, j}, .triggered = {i}});
      if (k != i) questions.push_back({.hold = {j, k}, .violated = {i}});
    }
  }
  return questions;
}

}  // namespace

TEST_CASE("no trace that the reference judges contradicts a proof") {
  const Family family = GENERATE(Family::Untimed, Family::Timed, Family::RowClock, Family::Keyed,
                                 Family::Claims, Family::UntimedClaims);
  int proved = 0;
  for (std::uint64_t seed = 0; seed < seeds(4); ++seed) {
    const std::string text = close_knit_spec(seed, family, 6);
    INFO("seed " << seed << "\n" << text);
    const logic::Spec spec = spec_of(text);
    const Trials trials(spec, seed, family);
    solver::Prover prover(spec, {});
    for (const solver::Question& question : small_questions(spec.properties.size())) {
      CAPTURE(question.hold, question.violated, question.triggered);
      const solver::Proof proof = prover.prove(question);
      const std::optional<std::size_t> shortest = trials.shortest(question);
      proved += proof.is_impossible ? 1 : 0;
      if (shortest) REQUIRE_FALSE(proof.is_impossible);
      if (shortest) REQUIRE(proof.rows <= *shortest);
      if (!is_untimed(family) || proof.is_impossible) continue;
      REQUIRE(proof.is_exact);
      if (proof.rows <= Trials::kExhaustiveRows) REQUIRE(shortest == proof.rows);
    }
  }
  CHECK(proved > 0);
}

TEST_CASE("a proof gives the length of a shortest trace, however long") {
  const solver::Proof proof =
      proof_for("require A: {p} holds at most 40 times.", {.violated = {0}});
  CHECK(proof.is_exact);
  CHECK(proof.rows == 81);
}

TEST_CASE("bounds are compared, and added up") {
  const std::string within_5 = "formula A: always (p -> eventually[0, 5s] s);";
  CHECK(proves_implied(within_5, "always (p -> eventually[0, 5000ms] (s or q))"));
  CHECK_FALSE(proves_implied(within_5, "always (p -> eventually[0, 5s) s)"));
  CHECK_FALSE(proves_implied(within_5, "always (p -> eventually[0, 10] s)"));
  CHECK(proves_implied("time t in s;" + within_5, "always (p -> eventually[0, 10] s)"));

  const std::string chain = within_5 + "formula B: always (s -> eventually[1s, 2s] q);";
  CHECK(proves_implied(chain, "always (p -> eventually[1s, 7s] q)"));
  CHECK_FALSE(proves_implied(chain, "always (p -> eventually[1s, 7s) q)"));
  CHECK_FALSE(proves_implied(chain, "always (p -> eventually(1s, 7s] q)"));
}

TEST_CASE("only rows that can be are read") {
  CHECK(proves_implied("formula A: always x > 5;", "always not x < 3"));
  CHECK(proves_implied("formula A: always 'a';", "always not 'b'"));
  CHECK(proves_implied("field m: enum(a, b); formula A: always m != 'a';", "always m == 'b'"));
  CHECK_FALSE(proves_implied("", "always (x > 5 or x <= 5)"));
  CHECK(proof_for("formula A: always (x > 5 or x <= 5);", {.violated = {0}, .complete = true})
            .is_impossible);
}

TEST_CASE("what one symbolic row cannot show is not taken to be impossible") {
  for (const char* condition :
       {"len(xs) > 50", "xs[40] == 1", "time > 5", "x > prev(prev(x))", "count[0, 5](p) > 9",
        "1 in xs and 2 in xs and 3 in xs and 4 in xs and 5 in xs", "held > 1", "len(name) > 12",
        "x > 1 and x < 1.000001", "matches(name, 'a+') and not matches(name, 'b+')"}) {
    CAPTURE(condition);
    const std::string text = "time time; field held: int hold; field name: string; formula A: ";
    CHECK_FALSE(proof_for(text + "eventually (" + condition + ");", {.hold = {0}}).is_impossible);
  }
}

TEST_CASE("shares of the same triggers are compared") {
  const auto spec = [](const std::string& a, const std::string& b, const std::string& per = "") {
    return "require A" + per + ": if {p} then in response {s} within 5 with a probability " + a +
           ". require B" + per + ": if {p} then in response {s} within 9 with a probability " + b +
           ".";
  };
  const solver::Question implied{.hold = {0}, .violated = {1}};
  CHECK(proof_for(spec("at least 90%", "at least 90%"), implied).is_impossible);
  CHECK(proof_for(spec("at least 90%", "at least 80%", " per k"), implied).is_impossible);
  CHECK_FALSE(proof_for(spec("at least 90%", "greater than 0.9"), implied).is_impossible);
  CHECK_FALSE(proof_for(spec("at most 80%", "at most 90%"), implied).is_impossible);

  const solver::Question both{.hold = {0, 1}, .triggered = {0}};
  CHECK(proof_for(spec("at least 50%", "lower than 0.5"), both).is_impossible);
  CHECK_FALSE(proof_for(spec("at least 50%", "at most 50%"), both).is_impossible);
  CHECK_FALSE(proof_for(spec("at least 50%", "lower than 0.5"), {.hold = {0, 1}}).is_impossible);
}

TEST_CASE("a copy of a claim is known, even if no automaton reads it") {
  const std::string spec =
      "property A: absence_of set(P p, Q q) where p.s < q.s and p.s == 'a b';"
      "property B: absence_of set(P p, Q q) where p.s < q.s and p.s == 'a b';"
      "property C: absence_of set(P p, Q q) where p.s < q.s and p.s == 'a  b';";
  CHECK(proof_for(spec, {.hold = {0}, .violated = {1}}).is_impossible);
  CHECK_FALSE(proof_for(spec, {.hold = {0}, .violated = {2}}).is_impossible);
}

TEST_CASE("the budget is heeded while an acceptor is built") {
  const auto looks_while_proving = [](const std::string& text) {
    int looks = 0;
    solver::Prover(spec_of(text), {.cancelled = [&] { return ++looks < 0; }})
        .prove({.violated = {0}});
    return looks;
  };
  // Each state is looked at, and the second of each pair has 80 more.
  CHECK(looks_while_proving("require A: {p} holds on at most 81 rows.") >=
        looks_while_proving("require A: {p} holds on at most 1 rows.") + 80);
  CHECK(looks_while_proving("property A: after last P, occurrence_of 81 Q;") >=
        looks_while_proving("property A: after last P, occurrence_of 1 Q;") + 80);
}

TEST_CASE("a reply within a bound is one that a longer ban forbids") {
  const auto is_vacuous = [](const std::string& ban) {
    return proof_for(
               "property A: P followed_by Q within 5s; property B: P prevents Q for " + ban + ";",
               {.hold = {0, 1}, .triggered = {0}})
        .is_impossible;
  };
  CHECK(is_vacuous("5s"));
  CHECK_FALSE(is_vacuous("4s"));
}

TEST_CASE("a comparison with prev is false on the first row") {
  CHECK(proof_for("formula A: always abs(x - prev(x)) < 5;", {.hold = {0}}).is_impossible);
  CHECK_FALSE(
      proof_for("formula A: always not abs(x - prev(x)) >= 5;", {.hold = {0}}).is_impossible);
  CHECK_FALSE(
      proof_for("formula A: always count[0, 1](x > prev(x)) < 5;", {.hold = {0}}).is_impossible);
}

TEST_CASE("a proof assumes nothing if it can do without") {
  const std::string spec =
      "formula A: always x + y > 5; formula B: always (p -> x + y > 5); formula C: always x > 5 - "
      "y;";
  const solver::Proof plain = proof_for(spec, {.hold = {0}, .violated = {1}});
  CHECK(plain.is_impossible);
  CHECK(plain.assumptions.empty());
  CHECK_FALSE(proof_for(spec, {.hold = {0}, .violated = {2}}).assumptions.empty());
}

TEST_CASE("each key is a trace of its own") {
  const std::string spec =
      "formula A per k: eventually p; formula B per k: always not p; formula C per j: always not p;"
      "formula D: always not p; formula E: not p;";
  CHECK_FALSE(proof_for(spec, {.hold = {0, 1}}).is_impossible);
  CHECK(proof_for(spec, {.hold = {0, 1}, .triggered = {0}}).is_impossible);
  CHECK_FALSE(proof_for(spec, {.hold = {0, 2}, .triggered = {0}}).is_impossible);
  CHECK(proof_for(spec, {.hold = {0, 3}, .triggered = {0}}).is_impossible);
  CHECK_FALSE(proof_for(spec, {.hold = {0, 4}, .triggered = {0}}).is_impossible);
}

}  // namespace vigil::testing
