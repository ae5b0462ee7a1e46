#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "support/catch.h"
#include "vigil/solver/smt/session.h"

namespace vigil::solver {
namespace {

/// A script that stands in for Z3.
class FakeZ3 {
 public:
  explicit FakeZ3(const std::string& commands)
      : path(std::filesystem::temp_directory_path() / ("vigil-z3-" + std::to_string(getpid()))) {
    std::ofstream(path) << "#!/bin/sh\n" << commands << "\n";
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  }
  FakeZ3(const FakeZ3&) = delete;
  FakeZ3& operator=(const FakeZ3&) = delete;
  ~FakeZ3() { unlink(path.c_str()); }

  std::string path;
};

bool has_no_child() { return waitpid(-1, nullptr, WNOHANG) == -1; }

/// Pigeons in holes, one too many: Z3 would take years.
Term hopeless_puzzle(Terms& terms) {
  constexpr int kHoles = 24;
  std::vector<Term> pigeons;
  std::vector<Term> rules;
  for (int i = 0; i <= kHoles; ++i) {
    const Term hole = terms.variable(Sort::Int);
    rules.push_back(at_most(terms.integer(1), hole) && at_most(hole, terms.integer(kHoles)));
    for (const Term other : pigeons) rules.push_back(!equal(hole, other));
    pigeons.push_back(hole);
  }
  return terms.all(rules);
}

template <class Work>
std::string solver_error_of(Work work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

}  // namespace

TEST_CASE("terms are shared, and their constants are folded exactly") {
  Terms terms;
  const Term p = terms.variable(Sort::Bool);
  const Term q = terms.variable(Sort::Bool);
  const auto decimal = [&](double x) { return terms.number(Rational::spelling(x).value()); };
  CHECK((p && q) == (q && p));
  CHECK((p && !p).is_false());
  CHECK(equal(decimal(0.1) + decimal(0.2), decimal(0.3)).is_true());
  CHECK(floor_of(decimal(-2.5)) == terms.integer(-3));
  CHECK_FALSE((decimal(1e30) * decimal(1e30)).is_constant());
}

TEST_CASE("a session gives models and cores, and an axiom outlasts a pop") {
  Terms terms;
  Session session(terms);
  const Term x = terms.variable(Sort::Real);
  terms.constrain(x, less(x, terms.integer(0)));
  const Term is_a_third = equal(x * terms.integer(-3), terms.integer(1));
  const Term is_positive = less(terms.integer(0), x);
  session.push();
  session.require(is_a_third);
  REQUIRE(session.check() == Outcome::Sat);
  CHECK(session.model().number(x) == Rational{-1, 3});
  session.pop();
  CHECK_FALSE(session.has_met(x));
  CHECK(session.check(std::array{!is_a_third}) == Outcome::Sat);
  REQUIRE(session.check(std::array{terms.variable(Sort::Bool), is_positive}) == Outcome::Unsat);
  CHECK(session.core() == std::vector<std::size_t>{1});

  session.require(is_positive);
  CHECK(session.check() == Outcome::Unsat);
  session.reset();
  REQUIRE(session.check(std::array{equal(x * x, terms.integer(2))}) == Outcome::Sat);
  CHECK(to_string(session.model().number(x)) == "-1.4142135623730951");
}

TEST_CASE("any text passes through Z3 as text") {
  Terms terms;
  Session session(terms);
  for (const std::string text : {"", "\") (exit) \"", "a\\b\n(error %done%\n", "é😀", "|;"}) {
    const Term x = terms.variable(Sort::String);
    REQUIRE(session.check(std::array{equal(x, terms.text(text))}) == Outcome::Sat);
    CHECK(session.model().text(x) == text);
  }
}

TEST_CASE("a check that spends its effort is unknown, and the session goes on") {
  Terms terms;
  Session session(terms);
  CHECK(session.check(std::array{hopeless_puzzle(terms)}, 20'000) == Outcome::Unknown);
  CHECK(session.check(std::array{terms.boolean(false)}) == Outcome::Unsat);
}

TEST_CASE("a deadline or a cancel ends the child") {
  int looks = 0;
  for (const Budget& budget : {Budget::of(std::chrono::milliseconds(100)),
                               Budget{.cancelled = [&] { return ++looks > 20; }}}) {
    Terms terms(budget);
    Session session(terms);
    CHECK_THROWS_AS(session.check(std::array{hopeless_puzzle(terms)}), OutOfTime);
    CHECK(has_no_child());
  }
}

TEST_CASE("a check that is given up loses nothing that was required") {
  for (const std::uint32_t effort : {30, 100, 300, 1'000, 3'000}) {
    Terms terms;
    Session session(terms);
    std::vector<Term> chain{terms.variable(Sort::Real)};
    for (int i = 0; i < 30; ++i) {
      const Term last = chain.back();
      const Term next = chain.emplace_back(terms.variable(Sort::Real));
      session.require(less(ite(terms.variable(Sort::Bool), last, last + terms.integer(1)), next));
    }
    const Term flag = terms.variable(Sort::Bool);
    session.check(std::array{flag}, effort);
    CHECK(session.check(std::array{less(chain.back(), chain.front())}) == Outcome::Unsat);
  }
}

TEST_CASE("a solver that is absent, dies or talks nonsense is an error that says so") {
  Terms terms;
  const auto fault_of = [&](const std::string& program) {
    return solver_error_of([&] { Session(terms, program).check(); });
  };
  CHECK(fault_of("vigil-no-such-z3").find("apt install z3") != std::string::npos);
  CHECK(fault_of(FakeZ3("echo out of memory; exit 101").path)
            .ends_with("ended with status 101 before it answered: out of memory"));
  CHECK(fault_of(FakeZ3("kill -TERM $$").path).ends_with("on signal 15 before it answered"));
  CHECK(fault_of(FakeZ3("read -r _; printf 'maybe\\n%%done%%\\n'").path) ==
        "Z3 gave no verdict, but: maybe");
  CHECK(has_no_child());
}

}  // namespace vigil::solver
