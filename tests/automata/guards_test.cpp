#include "vigil/automata/guards.h"

#include <unistd.h>

#include <bitset>
#include <cstdio>
#include <thread>
#include <vector>

#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/seeds.h"

namespace vigil::automata {
namespace {

using Op = Term::Op;
using testing::Random;

constexpr int kWires = 6;
using Truths = std::bitset<1 << kWires>;

Term wire(std::int64_t number) { return {Op::Wire, Sort::Flag, number}; }

Term random_term(Random& random, int depth) {
  if (depth == 0) return wire(random.between(0, kWires - 1));
  const Term a = random_term(random, depth - 1);
  const Term b = random_term(random, depth - 1);
  switch (random.between(0, 4)) {
    case 0: return a & b;
    case 1: return a | b;
    case 2: return a & !b;
    case 3: return equal(a, b);
    default: return select(a, b, random_term(random, depth - 1));
  }
}

Truths truths_of(const Term& term) {
  const auto operand = [&](std::size_t i) { return truths_of(term.operands[i]); };
  Truths truths;
  switch (term.op) {
    case Op::Constant: return term.is(true) ? ~truths : truths;
    case Op::Not: return ~operand(0);
    case Op::And: return operand(0) & operand(1);
    case Op::Or: return operand(0) | operand(1);
    case Op::Equal: return ~(operand(0) ^ operand(1));
    case Op::Select: return (operand(0) & operand(1)) | (~operand(0) & operand(2));
    default: break;
  }
  for (std::size_t i = 0; i < truths.size(); ++i) truths[i] = (i >> term.value & 1) != 0;
  return truths;
}

/// Whether two numbers are equal. Its nodes double with each bit, since one number comes first.
Guard same_numbers(std::size_t bits, std::size_t first = 0) {
  Guard same(true);
  for (std::size_t i = first; i < first + bits; ++i) {
    same = same & !(Guard::variable(i) ^ Guard::variable(bits + i));
  }
  return same;
}

TEST_CASE("a guard's term agrees with it wherever that matters") {
  for (std::uint64_t seed = 0; seed < testing::seeds(200); ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    const Term term = random_term(random, 3);
    const Term care = random_term(random, 1);
    Guards guards;
    const Guard guard = guards.of(term);
    REQUIRE(truths_of(guards.term_of(guard)) == truths_of(term));
    REQUIRE(guards.of(guards.term_of(guard)) == guard);
    const Truths differs = truths_of(guards.term_of(guard, guards.of(care))) ^ truths_of(term);
    REQUIRE((differs & truths_of(care)).none());
    REQUIRE(guard.implies(guards.of(care)) == (truths_of(term) & ~truths_of(care)).none());
  }
}

TEST_CASE("a guard's term is short") {
  Guards guards;
  const Term a = wire(0);
  const Term b = wire(1);
  const Term c = wire(2);
  CHECK(guards.term_of(guards.of((a & b) | (a & !b))) == a);
  CHECK(guards.term_of(guards.of((a & b) | (a & c))) == (a & (b | c)));
  CHECK(guards.term_of(guards.of(a & b), guards.of(a)) == b);
}

TEST_CASE("a variable of a guard can be fixed or replaced") {
  const Guards guards;
  const Guard a = Guard::variable(0);
  const Guard b = Guard::variable(7);
  const Guard c = Guard::variable(300);
  const Guard guard = (a & b) | c;
  CHECK(guard.support() == std::vector<std::size_t>{0, 7, 300});
  CHECK(guard.top() == 0);
  CHECK(guard.given(0, true) == (b | c));
  CHECK(guard.given(300, false) == (a & b));
  CHECK(guard.given(3, false) == guard);
  CHECK(guard.with(7, !a) == c);
}

TEST_CASE("a guard that is over the budget leaves the others whole, and nothing is printed") {
  std::FILE* printed = std::tmpfile();
  std::fflush(nullptr);
  const int out = dup(STDOUT_FILENO);
  dup2(fileno(printed), STDOUT_FILENO);

  const Guards guards;
  const Guard kept = same_numbers(8);
  CHECK_THROWS_AS(same_numbers(20), OverBudget);
  CHECK_THROWS_AS(Guard::variable(100'000), OverBudget);
  CHECK_THROWS_AS(cover_between(same_numbers(10), same_numbers(10)), OverBudget);
  CHECK(same_numbers(8) == kept);
  CHECK(cover_between(kept, kept).size() == 256);

  std::fflush(nullptr);
  dup2(out, STDOUT_FILENO);
  close(out);
  CHECK(lseek(fileno(printed), 0, SEEK_END) == 0);
  std::fclose(printed);
}

TEST_CASE("threads take turns with guards") {
  std::vector<std::size_t> cubes(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(cubes.size());
    for (std::size_t& total : cubes) {
      threads.emplace_back([&total] {
        for (std::size_t first = 0; first < 20; ++first) {
          const Guards guards;
          const Guard same = same_numbers(6, first);
          total += cover_between(same, same).size();
        }
      });
    }
  }
  CHECK(cubes == std::vector<std::size_t>(4, 20 * 64));
}

}  // namespace
}  // namespace vigil::automata
