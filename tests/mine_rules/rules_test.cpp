#include <algorithm>
#include <cmath>

#include "mine_rules/sheet.h"
#include "support/catch.h"
#include "support/seeds.h"
#include "vigil/mine_rules/boundary.h"

namespace vigil::testing {
namespace {

using Texts = std::vector<std::string>;

template <class MakeRow>
Sheet sheet_of(Texts fields, int rows, std::uint64_t seed, MakeRow make_row) {
  Random random(seed);
  Sheet sheet{std::move(fields)};
  for (int i = 0; i < rows; ++i) sheet.rows.push_back(make_row(random));
  return sheet;
}

/// Where a is 1 and x is in (20, 75], b is 0.
Sheet with_a_range(std::uint64_t seed, int one_anomaly_in = 0) {
  return sheet_of({"a", "x", "b"}, 4000, seed, [&](Random& random) {
    std::vector row{roll(random, 2), 100 * fraction(random), roll(random, 3)};
    const bool is_anomaly = one_anomaly_in > 0 && random.one_in(one_anomaly_in);
    if (row[0] == 1 && row[1] > 20 && row[1] <= 75) row[2] = is_anomaly ? 1 : 0;
    return row;
  });
}

TEST_CASE("samples agree on a range, at its round boundaries") {
  for (std::uint64_t seed = 0; seed < seeds(10); ++seed) {
    CAPTURE(seed);
    CHECK(with_a_range(seed).mined() == Texts{"a=1 x>20 x<=75 -> b=0"});
  }
}

TEST_CASE("a lower confidence finds the rule behind a few anomalies") {
  for (std::uint64_t seed = 0; seed < seeds(10); ++seed) {
    CAPTURE(seed);
    const Sheet sheet = with_a_range(seed, 50);
    CHECK(sheet.mined({.min_confidence = 0.95}) == Texts{"a=1 x>20 x<=75 -> b=0"});
  }
}

TEST_CASE("a threshold between whole numbers is exact, however far out it lies") {
  const Sheet sheet = sheet_of({"x", "y", "b"}, 30'000, 1, [](Random& random) {
    std::vector row{roll(random, 999), roll(random, 99), roll(random, 3)};
    if (row[0] >= 987 && row[1] <= 62) row[2] = 0;
    return row;
  });
  CHECK(sheet.mined() == Texts{"x>=987 y<=62 -> b=0"});
}

TEST_CASE("the last of a number's many values is a condition only if no other gives as much") {
  const auto counter = [](bool is_only_way) {
    return sheet_of({"a", "x", "b"}, 20'000, 1, [&](Random& random) {
      std::vector row{roll(random, 1), roll(random, 49), roll(random, 2)};
      if (is_only_way && row[0] == 1) row[2] = 1 + roll(random, 1);
      if (row[0] == 1 && row[1] == 49) row[2] = 0;
      return row;
    });
  };
  CHECK(counter(true).mined({.targets = {"b"}}) == Texts{"a=1 x=49 -> b=0"});
  CHECK(counter(false).mined({.targets = {"b"}}).empty());
}

TEST_CASE("a number is concluded as a range, a bound or a value") {
  const Sheet sheet = sheet_of({"a", "x"}, 5000, 1, [](Random& random) {
    const double a = roll(random, 3);
    const double u = fraction(random);
    return std::vector{a, a == 0 ? 30 + 20 * u : a == 1 ? 60 * u : a == 2 ? 7 : 100 * u};
  });
  CHECK(sheet.mined({.targets = {"x"}}) ==
        Texts{"a=0 -> x>=30 x<=50", "a=1 -> x<=60", "a=2 -> x=7"});
}

TEST_CASE("the extremes of overlapping clouds, and numbers that follow others, give no threshold") {
  for (std::uint64_t seed = 0; seed < seeds(3); ++seed) {
    const Sheet sheet = sheet_of({"a", "x", "y", "z"}, 5000, seed, [](Random& random) {
      const double a = roll(random, 1);
      const double y = fraction(random);
      return std::vector{a, 3 * a + gaussian(random), y, 2 * y};
    });
    CHECK(sheet.mined().empty());
  }
}

TEST_CASE("edges are per key, with the input on the row that it changes, and a lamp hides none") {
  std::vector<double> states(5);
  const Sheet sheet = sheet_of({"key", "push", "state", "lamp"}, 3000, 1, [&](Random& random) {
    const auto key = random.between(0, 4);
    const double push = roll(random, 1);
    const double state = states[key] = std::fmod(states[key] + push, 3);
    return std::vector{static_cast<double>(key), push, state, state == 2 ? 1. : 0.};
  });
  CHECK(sheet.mined({.inputs = {"push"}}) ==
        Texts{"lamp=1 -> state=2", "state=0 ; -> lamp=0", "state=0 ; push=0 -> state=0",
              "state=0 ; push=1 -> state=1", "state=1 ; push=0 -> state=1",
              "state=1 ; push=1 -> state=2", "state=2 -> lamp=1", "state=2 ; push=0 -> state=2",
              "state=2 ; push=1 -> state=0"});
  CHECK(sheet.rules({.forms = {mine::Form::NextRow}}).at(0).key == Texts{"key"});
}

TEST_CASE("what a chain implies is left out") {
  const Sheet sheet = sheet_of({"a", "b", "c"}, 3000, 1, [](Random& random) {
    std::vector row{roll(random, 3), roll(random, 3), roll(random, 3)};
    if (row[0] == 1) row[1] = 2;
    if (row[1] == 2) row[2] = 3;
    return row;
  });
  CHECK(sheet.mined() == Texts{"a=1 -> b=2", "b=2 -> c=3"});
}

TEST_CASE("a chain may run backwards through a flag, whatever the order of the columns") {
  for (const bool is_reversed : {false, true}) {
    bool had_fault = false;
    Sheet sheet = sheet_of({"fault", "state", "motor"}, 4000, 1, [&](Random& random) {
      const double state = had_fault ? 3 : roll(random, 3);
      had_fault = random.one_in(3);
      return std::vector{had_fault ? 1. : 0., state, state == 0 ? 1. : 0.};
    });
    if (is_reversed) {
      std::ranges::reverse(sheet.fields);
      for (std::vector<double>& row : sheet.rows) std::ranges::reverse(row);
    }
    const Texts rules = sheet.mined();
    CHECK(std::ranges::count(rules, "fault=1 ; -> state=3") == 1);
    CHECK(std::ranges::count(rules, "fault=1 ; -> motor=0") == 0);
  }
}

TEST_CASE("each measure has a bound") {
  const Sheet sheet = with_a_range(1);
  const mine::Measures measures = sheet.rules().at(0).measures;
  const auto zeros = std::ranges::count(sheet.rows, 0, [](const auto& row) { return row[2]; });
  const double base = static_cast<double>(zeros) / 4000;
  CHECK(std::abs(measures.lift - 1 / base) < 1e-9);
  CHECK(std::abs(measures.leverage - static_cast<double>(measures.support) * (1 - base) / 4000) <
        1e-9);
  CHECK(sheet.rules({.min_support = measures.support}).size() == 1);
  CHECK(sheet.rules({.min_support = measures.support + 1}).empty());
  CHECK(sheet.rules({.min_lift = measures.lift + 0.01}).empty());
  CHECK(sheet.rules({.min_leverage = measures.leverage + 0.01}).empty());
  CHECK(sheet.rules({.max_conditions = 1}).empty());
}

TEST_CASE("a rule that is seen too seldom is a candidate, with the gaps around its thresholds") {
  Sheet sheet = with_a_range(1);
  sheet.rows.resize(160);
  const auto candidates = mine::mine_candidates(sheet.table(), {});
  const auto found = std::ranges::find_if(candidates, [](const mine::Candidate& it) {
    return brief(it.rule).starts_with("a=1 x>") && brief(it.rule).ends_with("-> b=0");
  });
  REQUIRE(found != candidates.end());
  CHECK(!found->is_established);
  CHECK(found->maturity < 1);
  CHECK(found->gaps.at(0).low < 20);
  CHECK(found->gaps.at(0).high > 20);
}

TEST_CASE("tables with next to nothing in them have no rules, and mining can be cancelled") {
  CHECK(Sheet{{"a", "x"}}.rules().empty());
  CHECK(Sheet{{"a", "x"}, {{1, 2}}}.rules().empty());
  CHECK(Sheet{{"a", "x"}, {{NAN, 2}, {NAN, INFINITY}, {NAN, 3}}}.rules().empty());
  CHECK_THROWS_AS(mine::mine_rules(with_a_range(1).table(), {}, {{}, [] { return true; }}),
                  mine::Cancelled);
}

TEST_CASE("the roundest number of a gap") {
  CHECK(mine::rules::roundest(79.3, 80.4) == 80);
  CHECK(mine::rules::roundest(24, 25) == 25);
  CHECK(mine::rules::roundest(37, 36) == 37);
  CHECK(mine::rules::roundest(0.291, 0.312) == 0.3);
  CHECK(mine::rules::roundest(-3, 700) == 0);
  CHECK(mine::rules::roundest(-1520, -1490) == -1500);
}

}  // namespace
}  // namespace vigil::testing
