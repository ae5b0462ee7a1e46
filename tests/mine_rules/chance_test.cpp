#include "vigil/mine_rules/chance.h"

#include <cmath>

#include "mine_rules/sheet.h"
#include "support/catch.h"
#include "support/seeds.h"

namespace vigil::testing {
namespace {

/// Independent columns: fair, skewed, sticky and gappy categories; bell-shaped, heavy-tailed,
/// mostly zero and wandering numbers.
Sheet noise(std::uint64_t seed, int rows, bool has_key) {
  Random random(seed);
  Sheet sheet{{"a", "b", "c", "d", "e", "x", "xx", "y", "z", "zz", has_key ? "key" : "k"}};
  std::vector<double> row(sheet.fields.size());
  for (int i = 0; i < rows; ++i) {
    row[0] = roll(random, 3);
    row[1] = std::floor(-std::log(fraction(random)) / 3);
    if (random.one_in(30)) row[2] = roll(random, 2);
    if (random.one_in(100)) row[3] = roll(random, 1);
    row[4] = random.one_in(2) ? NAN : roll(random, 1);
    row[5] = gaussian(random);
    row[6] = 1 / fraction(random);
    row[7] = random.one_in(10) ? roll(random, 50) : 0;
    row[8] += gaussian(random);
    row[9] += roll(random, 2) - 1;
    row[10] = roll(random, 19);
    sheet.rows.push_back(row);
  }
  return sheet;
}

TEST_CASE("independent columns have no rules, however slowly they change") {
  for (std::uint64_t seed = 0; seed < seeds(8); ++seed) {
    CAPTURE(seed);
    const Sheet sheet = noise(seed, seed % 2 == 0 ? 200 : 3000, seed % 4 == 1);
    CHECK(sheet.mined().empty());
  }
}

TEST_CASE("below confidence 1, no rule joins two independent columns") {
  for (std::uint64_t seed = 0; seed < seeds(2); ++seed) {
    for (const mine::Rule& rule : noise(seed, 2000, false).rules({.min_confidence = 0.9})) {
      CAPTURE(seed, brief(rule));
      CHECK(rule.when.size() + rule.with.size() == 1);
      CHECK(rule.when.at(0).field == rule.then.at(0).field);
    }
  }
}

TEST_CASE("copies of a row are no further evidence") {
  Random random(1);
  const Sheet few = noise(1, 400, false);
  Sheet many{few.fields};
  for (int i = 0; i < 8000; ++i) many.rows.push_back(random.pick(few.rows));
  CHECK(many.mined({.targets = {"a", "b", "e", "x"}}).empty());
}

TEST_CASE("a rare edge is established by visits, and not by a long stay") {
  const auto mined = [](int visits, int stay) {
    Random random(1);
    Sheet sheet{{"a", "b"}};
    for (int visit = 0; visit < visits; ++visit) {
      for (int i = 0; i < 12'000 / visits; ++i) {
        const bool is_there = i < stay;
        if (i % 200 != 0 && i != stay)
          sheet.rows.push_back(sheet.rows.back());
        else
          sheet.rows.push_back({is_there ? 2 : roll(random, 1), is_there ? 0 : roll(random, 3)});
      }
    }
    return sheet.mined({.targets = {"b"}, .forms = {mine::Form::SameRow}});
  };
  CHECK(mined(15, 1) == std::vector<std::string>{"a=2 -> b=0"});
  CHECK(mined(1, 600).empty());
}

TEST_CASE("Fisher's test sums the tail") {
  // Of 8 cups, 4 had the milk first, and the taster picks 4.
  CHECK(std::abs(std::exp(mine::rules::log_fisher(8, 4, 4, 4)) - 1. / 70) < 1e-12);
  CHECK(std::abs(std::exp(mine::rules::log_fisher(8, 4, 4, 3)) - 17. / 70) < 1e-12);
}

TEST_CASE("turns are counted by words as they are row by row") {
  for (std::uint64_t seed = 0; seed < seeds(200); ++seed) {
    Random random(seed);
    const int most = random.pick({1, 2, 10, 200});
    mine::rules::Bits from(700);
    mine::rules::Bits to(700);
    std::size_t turns = 0;
    for (int row = 0, last = 1; row < 700; ++row) {
      const auto kind = static_cast<int>(random.between(0, most));
      if (kind > 1) continue;
      (kind == 0 ? from : to).set(row);
      turns += last == 0 && kind == 1 ? 1 : 0;
      last = kind;
    }
    REQUIRE(from.count_turns_to(to) == turns);
  }
}

}  // namespace
}  // namespace vigil::testing
