#include "vigil/monitor/verdict.h"

#include <cstdint>

#include "support/catch.h"

namespace vigil {
namespace {

using Relation = ShareBound::Relation;

TEST_CASE("a share is compared with its bound exactly") {
  __extension__ using Wide = __int128;
  constexpr std::int64_t kOne = ShareBound::kOne;
  int wrong = 0;
  for (const std::int64_t scale : {std::int64_t{1}, kOne + 7, kOne * 1'000'000}) {
    for (std::int64_t decided = scale; decided <= 21 * scale; decided += scale) {
      for (std::int64_t held = 0; held <= decided; held += scale) {
        for (const std::int64_t bound :
             {0, 1, 333'333'333, 333'333'334, 950'000'000, 1'000'000'000}) {
          const Wide excess = Wide{held} * kOne - Wide{bound} * decided;
          wrong += ShareBound{Relation::Below, bound}.admits(held, decided) != (excess < 0);
          wrong += ShareBound{Relation::AtMost, bound}.admits(held, decided) != (excess <= 0);
          wrong += ShareBound{Relation::AtLeast, bound}.admits(held, decided) != (excess >= 0);
          wrong += ShareBound{Relation::Above, bound}.admits(held, decided) != (excess > 0);
        }
      }
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a violation outweighs what is pending or lost") {
  CHECK(verdict_on({}, nullptr) == Verdict::Holds);
  CHECK(verdict_on({.pending = 1}, nullptr) == Verdict::Inconclusive);
  CHECK(verdict_on({.lossy = true}, nullptr) == Verdict::Inconclusive);
  CHECK(verdict_on({.violations = 1, .pending = 1, .lossy = true}, nullptr) == Verdict::Violated);
}

TEST_CASE("a probability bound is judged on the obligations that are decided") {
  const ShareBound most{Relation::AtLeast, 750'000'000};
  CHECK(verdict_on({.violations = 1, .pending = 5, .triggers = 9}, &most) == Verdict::Holds);
  CHECK(verdict_on({.violations = 1, .pending = 6, .triggers = 9}, &most) == Verdict::Violated);
  CHECK(verdict_on({}, &most) == Verdict::Holds);
  CHECK(verdict_on({.pending = 2, .triggers = 2}, &most) == Verdict::Inconclusive);
  CHECK(verdict_on({.violations = 2, .triggers = 2, .lossy = true}, &most) ==
        Verdict::Inconclusive);
}

}  // namespace
}  // namespace vigil
