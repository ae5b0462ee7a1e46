// Random traces with random rules planted in them, against the reference evaluator and against a
// miner that tries every conjunction on every row.
#include <algorithm>
#include <bitset>
#include <cmath>

#include "mine_rules/sheet.h"
#include "support/catch.h"
#include "support/seeds.h"
#include "vigil/mine_rules/chance.h"

namespace vigil::testing {
namespace {

constexpr std::size_t kRows = 1500;
constexpr std::size_t kCategories = 4;  // They come first, and then x.
constexpr int kTop = 11;                // Of x.
using Rows = std::bitset<kRows>;

struct Atom {
  std::size_t field = 0;
  std::size_t lag = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] bool holds(const Sheet& sheet, std::size_t row) const {
    return row >= lag && low <= sheet.rows[row - lag][field] &&
           sheet.rows[row - lag][field] <= high;
  }
  [[nodiscard]] Rows rows(const Sheet& sheet) const {
    Rows found;
    for (std::size_t row = 0; row < kRows; ++row) found[row] = holds(sheet, row);
    return found;
  }
};

std::vector<Atom> all_atoms() {
  std::vector<Atom> atoms;
  for (const std::size_t lag : {0, 1}) {
    for (std::size_t field = 0; field < kCategories; ++field) {
      for (const double value : {0, 1, 2}) atoms.push_back({field, lag, value, value});
    }
    for (int cut = 0; cut < kTop; ++cut) {
      atoms.insert(atoms.end(),
                   {{kCategories, lag, 0, 1. * cut}, {kCategories, lag, cut + 1., kTop}});
    }
  }
  return atoms;
}

/// Two random rules settle d. With `is_rough`, there are gaps, anomalies, a key and a bounded
/// number.
Sheet planted(std::uint64_t seed, bool is_rough) {
  Random random(seed);
  std::vector<Atom> atoms = all_atoms();
  std::erase_if(atoms, [](const Atom& it) { return it.field == 3 && it.lag == 0; });
  std::vector<std::vector<Atom>> premises(2);
  for (std::vector<Atom>& premise : premises) {
    for (auto n = random.between(1, 3); n > 0; --n) premise.push_back(random.pick(atoms));
  }
  Sheet sheet{{"a", "b", "c", "d", "x", "y", is_rough && seed % 2 == 0 ? "key" : "k"}};
  for (std::size_t at = 0; at < kRows; ++at) {
    std::vector<double>& row = sheet.rows.emplace_back(
        std::vector{roll(random, 2), roll(random, 2), roll(random, 2), roll(random, 2),
                    roll(random, kTop), 0., static_cast<double>(at / 100 % 3)});
    for (std::size_t i = 0; i < premises.size(); ++i) {
      const auto holds = [&](const Atom& atom) { return atom.holds(sheet, at); };
      if (std::ranges::all_of(premises[i], holds)) row[3] = static_cast<double>(i);
    }
    if (!is_rough) continue;
    row[5] = fraction(random) * (row[3] == 0 ? 1 : 3) - 2;
    if (random.one_in(10)) row[random.pick({0, 4, 6})] = NAN;
    if (seed % 3 == 0 && random.one_in(50))
      row[random.pick({3, 5})] = random.pick({2., std::nan("")});
  }
  return sheet;
}

Rows premise_of(const Sheet& sheet, const mine::Rule& rule) {
  Rows rows = ~Rows();
  for (const mine::Conditions* part : {&rule.when, &rule.with}) {
    for (const mine::Condition& it : *part) {
      const double value = it.value.number();
      const std::size_t field = std::ranges::find(sheet.fields, it.field) - sheet.fields.begin();
      Atom atom{field, part == &rule.when && rule.form == mine::Form::NextRow, value, value};
      if (it.test == mine::Test::AtMost || it.test == mine::Test::Below) atom.low = 0;
      if (it.test == mine::Test::AtLeast || it.test == mine::Test::Above) atom.high = kTop;
      if (it.test == mine::Test::Below) atom.high -= 0.5;
      if (it.test == mine::Test::Above) atom.low += 0.5;
      rows &= atom.rows(sheet);
    }
  }
  return rows;
}

/// The rows of all conjunctions of up to three atoms that imply `hits`, each by a wide margin over
/// its generalisations.
Rows explained_by_brute_force(const std::vector<Rows>& atoms, const Rows& hits) {
  const auto is_clear = [&](const Rows& cover, const Rows& wider) {
    const std::size_t count = cover.count();
    return mine::rules::log_fisher(wider.count(), count, (wider & hits).count(), count) < -45;
  };
  Rows explained;
  const auto consider = [&](const Rows& cover, std::initializer_list<Rows> widers) {
    if (std::ranges::all_of(widers, [&](const Rows& it) { return is_clear(cover, it); })) {
      explained |= cover;
    }
  };
  const Rows misses = ~hits;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    if ((atoms[i] & misses).none()) consider(atoms[i], {~Rows()});
    for (std::size_t j = 0; j < i; ++j) {
      const Rows pair = atoms[i] & atoms[j];
      const Rows wrong = pair & misses;
      if (wrong.none()) consider(pair, {atoms[i], atoms[j]});
      for (std::size_t k = 0; k < j && wrong.any(); ++k) {
        if ((wrong & atoms[k]).any()) continue;
        consider(pair & atoms[k], {pair, atoms[i] & atoms[k], atoms[j] & atoms[k]});
      }
    }
  }
  return explained;
}

TEST_CASE("the rules cover all that brute force finds, and need each of their conditions") {
  std::size_t explained = 0;
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const Sheet sheet = planted(seed, false);
    const std::vector<mine::Rule> rules = sheet.rules({.targets = {"d"}});
    CAPTURE(seed, sheet.mined({.targets = {"d"}}));
    std::vector<Rows> atoms;
    for (const Atom& atom : all_atoms()) {
      if (atom.field != 3 || atom.lag == 1) atoms.push_back(atom.rows(sheet));
    }
    for (const double value : {0, 1}) {
      const Rows hits = Atom{3, 0, value, value}.rows(sheet);
      Rows missed = explained_by_brute_force(atoms, hits);
      explained += missed.count();
      for (const mine::Rule& rule : rules) {
        if (rule.then.at(0).value.number() != value) continue;
        missed &= ~premise_of(sheet, rule);
        CHECK((premise_of(sheet, rule) & ~hits).none());
        for (std::size_t i = 0; i < rule.when.size() + rule.with.size(); ++i) {
          mine::Rule wider = rule;
          mine::Conditions& part = i < rule.when.size() ? wider.when : wider.with;
          part.erase(part.begin() +
                     static_cast<int>(i < rule.when.size() ? i : i - rule.when.size()));
          CHECK((premise_of(sheet, wider) & ~hits).any());
        }
      }
      CHECK(missed.count() == 0);
    }
  }
  CHECK(explained > kRows);
}

TEST_CASE("a rule's counts are those of its sentence, by the reference evaluator") {
  std::size_t broken = 0;
  for (std::uint64_t seed = 0; seed < seeds(12); ++seed) {
    const Sheet sheet = planted(seed, true);
    const auto rules = sheet.rules({.min_confidence = seed % 3 == 0 ? 0.9 : 1});
    const std::vector<reference::Judgement> judgements = sheet.judge(rules);
    for (std::size_t i = 0; i < rules.size(); ++i) {
      const mine::Measures& measures = rules[i].measures;
      CAPTURE(seed, brief(rules[i]));
      CHECK(judgements[i].violations.size() == measures.triggers - measures.support);

      broken += measures.is_exact() ? 0 : 1;
    }
  }
  CHECK(broken > 0);
}

}  // namespace
}  // namespace vigil::testing
