// The search against a model of the toy programs that shares nothing with it: no runner, no
// monitor, and plain recursion over every alternative.
#include <algorithm>
#include <array>
#include <random>

#include "explore/rig.h"
#include "support/seeds.h"

namespace vigil::explore {
namespace {

struct Rule {
  const char* text;
  /// On the events so far, and whether they are all.
  bool (*is_broken)(const std::string&, bool);
};

constexpr std::array<Rule, 5> kRules{{
    {"", [](const std::string&, bool) { return false; }},
    {kResponse,
     [](const std::string& events, bool is_whole) {
       const std::size_t last = events.find_last_of("ab");
       return is_whole && last != std::string::npos && events[last] == 'a';
     }},
    {R"(formula R: always not ("a" and previous "b");)",
     [](const std::string& events, bool) { return events.find("ba") != std::string::npos; }},
    {R"(time rows; formula R: always ("c" -> eventually[1, 2] "a");)",
     [](const std::string& events, bool is_whole) {
       for (std::size_t i = 0; i < events.size(); ++i) {
         // With an open end, a deadline is missed only once time has passed it.
         const bool is_due = is_whole || i + 3 < events.size();
         if (events[i] == 'c' && is_due && events.substr(i + 1, 2).find('a') == std::string::npos) {
           return true;
         }
       }
       return false;
     }},
    {"property R: b preceded_by a;",
     [](const std::string& events, bool) { return events.find('b') < events.find('a'); }},
}};

struct Model {
  struct World {
    std::vector<std::size_t> at;
    std::vector<int> wants;  ///< A mutex, or -1.
    std::vector<bool> ended;
    std::array<int, 2> owner{-1, -1};
    int count = 0;
    std::string events = {};
    std::uint32_t steps = 0;
    std::uint32_t preemptions = 0;
  };

  std::vector<std::string> programs;
  const Rule& rule;
  Bounds bounds;
  std::int64_t paths = 0;
  std::int64_t assumed = 0;
  std::int64_t cut = 0;
  bool skips_preemption = false;
  std::uint32_t shortest = UINT32_MAX;

  void start() {
    const std::size_t n = programs.size();
    schedule({std::vector<std::size_t>(n), std::vector<int>(n, -1), std::vector<bool>(n)}, -1);
  }

  void look(const World& world, bool is_whole, bool is_fault) {
    if (is_fault || rule.is_broken(world.events, is_whole))
      shortest = std::min(shortest, world.steps);
  }

  void end(const World& world, bool is_whole, bool is_fault) {
    ++paths;
    look(world, is_whole, is_fault);
  }

  bool take_step(World& world) {
    look(world, false, false);
    if (world.steps++ < bounds.steps) return true;
    ++paths;
    ++cut;
    return false;
  }

  void schedule(World world, int current) {
    std::vector<int> ready;
    for (int task = 0; task < std::ssize(programs); ++task) {
      const int mutex = world.wants[task];
      if (!world.ended[task] && (mutex < 0 || world.owner[mutex] < 0)) ready.push_back(task);
    }
    const bool is_done = std::ranges::count(world.ended, false) == 0;
    if (ready.empty()) return end(world, is_done, !is_done);
    if (!take_step(world)) return;
    for (const int task : ready) {
      World next = world;
      if (task != current && std::ranges::count(ready, current) > 0) ++next.preemptions;
      if (next.preemptions > bounds.preemptions.value_or(UINT32_MAX)) {
        skips_preemption = true;
        continue;
      }
      if (next.wants[task] >= 0) next.owner[std::exchange(next.wants[task], -1)] = task;
      go_on(next, task);
    }
  }

  void choose(World world, int task, int count) {
    if (!take_step(world)) return;
    for (int value = 0; value < count; ++value) {
      World next = world;
      if (value == count - 1) ++next.at[task];
      go_on(next, task);
    }
  }

  void go_on(World world, int task) {
    while (world.at[task] < programs[task].size()) {
      const char letter = programs[task][world.at[task]++];
      if (letter == 'y') return schedule(world, task);
      if (letter == '?' || letter == '!') return choose(world, task, letter == '?' ? 2 : 3);
      if ((letter == 'L' || letter == 'M') && world.owner[letter - 'L'] != task) {
        world.wants[task] = letter - 'L';
        return schedule(world, task);
      }
      if ((letter == 'l' || letter == 'm') && world.owner[letter - 'l'] == task) {
        world.owner[letter - 'l'] = -1;
      }
      if (letter == 'T' && world.count == 2) return end(world, false, true);
      if (letter == 'S' && world.count == 1) {
        ++assumed;
        return end(world, false, false);
      }
      if (letter >= 'a' && letter <= 'c') world.events += letter;
      if (letter == '+') ++world.count;
      if (letter == '=') world.at[task] += world.count % 2;
    }
    std::ranges::replace(world.owner, task, -1);
    world.ended[task] = true;
    schedule(world, -1);
  }
};

std::vector<std::string> random_programs(std::mt19937& dice) {
  const std::array<std::string, 20> parts{"a", "a",  "b",     "b",     "c", "y", "y",
                                          "y", "?",  "!",     "ab",    "+", "=", "T",
                                          "S", "+y", "LaMlm", "MbLml", "L", "l"};
  std::vector<std::string> programs(1 + dice() % 3);
  for (std::string& program : programs) {
    for (auto n = 1 + dice() % (9 / programs.size()); n > 0; --n)
      program += parts[dice() % parts.size()];
  }
  return programs;
}

}  // namespace

TEST_CASE("the search agrees with brute force on random programs") {
  const auto seeds = static_cast<int>(testing::seeds(150));
  std::array<int, 4> verdicts{};
  for (int seed = 0; seed < seeds; ++seed) {
    std::mt19937 dice(seed);
    Model model{
        random_programs(dice), kRules[dice() % kRules.size()], {.time = std::chrono::hours(1)}};
    model.bounds.steps = dice() % 3 == 0 ? 1 + dice() % 8 : 14;
    if (dice() % 4 == 0) model.bounds.preemptions = dice() % 3;
    if (dice() % 3 == 0) model.bounds.waiting = dice() % 4;
    model.start();

    const logic::Spec spec = spec_from(model.rule.text);
    const Result result = explore(spec, toys(model.programs), model.bounds);
    CAPTURE(seed, model.programs, model.rule.text, words(result));
    ++verdicts.at(static_cast<std::size_t>(result.verdict));
    if (model.shortest != UINT32_MAX) {
      REQUIRE(result.verdict == Result::Verdict::Fails);
      CHECK(result.trail.value().steps.size() == model.shortest);
      CHECK((result.is_shortest || model.skips_preemption));
      const Result again = replay(spec, toys(model.programs), result.trail.value().token);
      CHECK(summary_of(again) == summary_of(result));
      CHECK(again.trail.value().json_lines == result.trail.value().json_lines);
      if (result.is_shortest && model.skips_preemption) {
        Model free{model.programs, model.rule, {.steps = model.shortest}};
        free.start();
        CHECK(free.shortest == model.shortest);
      }
      continue;
    }
    REQUIRE(!result.finding);
    CHECK(result.paths == model.paths);
    CHECK(result.assumed == model.assumed);
    CHECK(result.cut == model.cut);
    std::vector<Bound> cut_by;
    if (model.cut > 0) cut_by.push_back(Bound::Steps);
    if (model.skips_preemption) cut_by.push_back(Bound::Preemptions);
    CHECK(result.cut_by == cut_by);
    CHECK((result.verdict == Result::Verdict::Holds) ==
          (cut_by.empty() && model.assumed < model.paths));
  }
  CHECK(verdicts[0] > seeds / 10);
  CHECK(verdicts[1] > seeds / 10);
  CHECK(verdicts[2] > seeds / 20);
}

TEST_CASE("a search that runs out of paths claims no more than it has shown") {
  for (int seed = 0; seed < 40; ++seed) {
    std::mt19937 dice(seed);
    Model model{random_programs(dice), kRules[0], {.steps = 12}};
    model.start();
    const auto most = static_cast<std::int64_t>(1 + dice() % 12);
    const Result result = explore({}, toys(model.programs), {.steps = 12, .paths = most});
    CAPTURE(seed, model.programs, words(result));
    CHECK(result.paths <= most);
    if (!result.finding) CHECK(result.paths == std::min(most, model.paths));
    if (!result.finding) CHECK(result.is_complete() == (model.paths <= most && model.cut == 0));
    if (!result.cut_by.empty()) CHECK(result.covered < model.shortest);
    if (result.is_shortest) CHECK(result.trail.value().steps.size() == model.shortest);
  }
}

}  // namespace vigil::explore
