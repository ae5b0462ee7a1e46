// Holds the counts and bounds of mined rules to the reference evaluator.
#include <algorithm>
#include <array>
#include <set>

#include "mine_temporal/log.h"
#include "support/catch.h"
#include "support/random_numbers.h"
#include "support/seeds.h"

namespace vigil::testing {
namespace {

using mine::Form;

/// Requests that overlap, and a step of each that may be lost or late.
void add_exchanges(Log& log, Random& random, bool is_faulty) {
  const std::int64_t least = random.pick({0, 1, 6});
  const std::int64_t ids = random.pick({5, 1000});
  for (std::int64_t time = 0, i = 0; time < 900; time += random.between(2, 22), ++i) {
    const std::string id = "k" + std::to_string(i % ids);
    log.add(time, "ask", id);
    std::int64_t at = time + random.between(least, 9);
    if (is_faulty && random.one_in(40)) at += 70;
    if (!is_faulty || !random.one_in(40)) log.add(at, "grant", id);
    if (random.one_in(2)) log.add(at + random.between(0, 5), "use", id);
    if (is_faulty && random.one_in(30)) log.add(at + 8, "ask", id);
    if (random.one_in(3)) log.add(random.between(0, 900), "noise", random.one_in(2) ? id : "");
  }
}

/// A door that opens and shuts, with work only while it is open, and a rest after each alarm.
void add_door(Log& log, Random& random, bool is_faulty) {
  for (std::int64_t time = 0; time < 900;) {
    const auto add = [&](const char* event) { log.add(time += random.between(0, 3), event, "k"); };
    add("open");
    for (auto left = random.between(0, 4); left > 0; --left) add("work");
    if (!is_faulty || !random.one_in(30)) add("shut");
    for (auto left = random.between(0, 4); left > 0; --left) add("idle");
  }
}

/// Samples of a machine for each key, with a beat.
void add_machines(Log& log, Random& random, bool is_faulty) {
  const std::int64_t machines = log.is_keyed ? 2 : 1;
  for (std::int64_t machine = 0; machine < machines; ++machine) {
    std::int64_t row = 0;
    for (std::int64_t time = 0, turn = machine; time < 900; ++turn) {
      std::int64_t rows = random.between(3, 5);
      if (is_faulty && random.one_in(25)) rows = random.pick({1, 14});
      for (; rows > 0; --rows, ++row, time += random.one_in(9) ? 0 : 2) {
        const bool beats = row % 6 == 0 && !(is_faulty && random.one_in(40));
        const char* const mode = std::array{"cold", "warm", "hot"}[turn % 3];
        log.add(time, beats ? "beat" : "sample", "k" + std::to_string(machine),
                is_faulty && random.one_in(200) ? "" : mode);
      }
    }
  }
}

/// A shot that never comes soon after a warning.
void add_pauses(Log& log, Random& random, bool is_faulty) {
  for (std::int64_t time = 0, quiet = 0; time < 900; ++time) {
    if (random.one_in(14)) {
      log.add(time, "warn", "k");
      quiet = time + 5;
    } else if (random.one_in(2)) {
      const bool shoots = time > quiet ? random.one_in(2) : is_faulty && random.one_in(60);
      log.add(time, shoots ? "shot" : "noise", "k");
    }
  }
}

mine::Rule a_tick_tighter(mine::Rule rule) {
  const bool is_lower = rule.form == Form::MinDuration || rule.form == Form::AbsenceAfter;
  // An absence ends one step of the clock short of the row that it must not reach.
  rule.bound->count += rule.form == Form::AbsenceAfter ? 1'000'000 : is_lower ? 1 : -1;
  rule.least.reset();
  return rule;
}

}  // namespace

TEST_CASE("a mined rule has the reference's violations, and a tighter bound has more") {
  std::set<Form> forms;
  std::set<mine::Excuse> excuses;
  int inexact = 0;
  int lower_bounds = 0;
  for (std::uint64_t seed = 0; seed < seeds(48); ++seed) {
    Random random(seed);
    Log log{.rows = {}, .is_keyed = seed / 4 % 3 != 0};
    const bool is_faulty = seed / 12 % 2 == 1;
    std::array{add_exchanges, add_door, add_machines, add_pauses}[seed % 4](log, random, is_faulty);
    log.cut(random.between(0, 40), 860);
    mine::Options options;
    options.min_confidence = is_faulty ? 0.85 : 1;
    options.margin = random.one_in(4) ? 0.2 : 0;
    options.significance = 100;  // Short logs then give many rules to compare.

    const std::vector<mine::Rule> rules = log.rules(options);
    const auto judged = log.judge(rules);
    std::vector<mine::Rule> tighter;
    for (std::size_t i = 0; i < rules.size(); ++i) {
      const mine::Rule& rule = rules[i];
      INFO("seed " << seed << ": " << log.words({rule}));
      CHECK(judged[i].violations.size() == rule.measures.triggers - rule.measures.support);
      CHECK(judged[i].triggers > 0);
      CHECK(rule.measures.confidence() >= options.min_confidence);
      if (rule.form == Form::Response || rule.form == Form::Precedence) {
        CHECK(static_cast<std::uint64_t>(judged[i].triggers) == rule.measures.triggers);
      }
      if (rule.bound && rule.bound->count > 0 && !rule.seen) tighter.push_back(rule);
      forms.insert(rule.form);
      excuses.insert(rule.excuse);
      inexact += rule.measures.is_exact() ? 0 : 1;
      lower_bounds += rule.least ? 1 : 0;
    }
    std::ranges::transform(tighter, tighter.begin(), a_tick_tighter);
    const auto again = log.judge(tighter);
    for (std::size_t i = 0; i < tighter.size(); ++i) {
      INFO("seed " << seed << ", tightened: " << log.words({tighter[i]}));
      const mine::Measures& measures = tighter[i].measures;
      CHECK(again[i].violations.size() > measures.triggers - measures.support);
    }
  }
  CHECK(forms.size() == 8);
  CHECK(excuses.size() == 4);
  CHECK(inexact > 10);
  CHECK(lower_bounds > 0);
}

}  // namespace vigil::testing
