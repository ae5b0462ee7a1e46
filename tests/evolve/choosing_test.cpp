#include <bit>
#include <limits>
#include <optional>

#include "evolve/menus.h"
#include "support/catch.h"
#include "support/seeds.h"
#include "vigil/configure/chooser.h"
#include "vigil/configure/losers.h"

namespace vigil::testing {
namespace {

using configure::Fault;
using configure::Selection;

/// Its members fail together, unless one of the menders is there too.
struct Interaction {
  Mask members = 0;
  Mask menders = 0;
  bool lasting = false;

  [[nodiscard]] bool hits(Mask mask) const {
    return (mask & members) == members && (mask & menders) == 0;
  }
};

struct World {
  configure::Menu menu;
  configure::Goal goal;
  std::vector<configure::Resource> resources;
  Mask unfit = 0;
  std::vector<Interaction> interactions;

  [[nodiscard]] bool fits(const Selection& selection) const {
    return std::ranges::none_of(selection,
                                [&](auto item) { return item < 32 && unfit >> item & 1; }) &&
           std::ranges::all_of(resources, [&](const configure::Resource& resource) {
             features::Amount sum;
             for (const std::size_t item : selection) sum = sum + resource.uses[item];
             return sum <= resource.available;
           });
  }

  [[nodiscard]] bool is_valid(Mask mask) const {
    return fits(selection_of(mask)) &&
           std::ranges::none_of(interactions, [&](auto& one) { return one.hits(mask); });
  }
};

class WorldJudge final : public configure::Judge {
 public:
  explicit WorldJudge(const World& world) : world_(world) {}

  std::optional<Fault> screen(const Selection& selection) override {
    return world_.fits(selection) ? std::nullopt : std::optional(Fault{selection, true, 0});
  }
  std::optional<Fault> examine(const Selection& selection) override {
    ++checks;
    for (std::size_t index = 0; index < world_.interactions.size(); ++index) {
      const Interaction& one = world_.interactions[index];
      if (!one.hits(mask_of(selection))) continue;
      return Fault{one.lasting ? selection_of(one.members) : selection, one.lasting, index};
    }
    return std::nullopt;
  }
  std::optional<Fault> retry(const Selection& part, const Fault&) override { return examine(part); }
  [[nodiscard]] bool are_alike(const Fault& one, const Fault& other) const override {
    return one.note == other.note;
  }
  [[nodiscard]] bool is_out_of_time() const override { return checks >= most_checks; }

  int checks = 0;
  int most_checks = std::numeric_limits<int>::max();

 private:
  const World& world_;
};

World random_world(Random& random) {
  World world;
  world.menu = random_menu(random);
  const std::int64_t size = std::ssize(world.menu);
  const auto one = [&] { return 1U << random.between(0, size - 1); };
  for (auto count = random.between(0, 4); count > 0; --count) {
    world.goal.wants.push_back(world.menu[random.between(0, size - 1)].provides.front());
  }
  world.goal.running = selection_of(static_cast<Mask>(random.between(0, (1 << size) - 1)));
  if (random.one_in(6)) world.goal.kept = selection_of(one());
  if (random.one_in(6)) world.goal.barred = selection_of(one());
  if (random.one_in(4)) world.unfit = one();
  for (auto count = random.between(0, 3); count > 0; --count) {
    configure::Resource& resource = world.resources.emplace_back();
    resource.available = {random.between(0, 30)};
    for (auto item = size; item > 0; --item) resource.uses.push_back({random.between(0, 8)});
  }
  for (auto count = random.between(0, 5); count > 0; --count) {
    Interaction& interaction = world.interactions.emplace_back();
    interaction.members = one();
    if (!random.one_in(3)) interaction.members |= one();
    interaction.lasting = random.one_in(3);
    if (!interaction.lasting) interaction.menders = one() & ~interaction.members;
  }
  return world;
}

std::vector<Mask> candidates_of(const World& world) {
  std::vector<bool> serving = permitted_masks(world.menu);
  std::vector<Mask> wanted;
  wanted.reserve(world.goal.wants.size() + world.goal.kept.size());
  for (const std::string& want : world.goal.wants) wanted.push_back(suppliers_of(world.menu, want));
  for (const std::size_t item : world.goal.kept) wanted.push_back(1U << item);
  std::vector<Mask> minimal;
  for (Mask mask = 0; mask < serving.size(); ++mask) {
    if (serving[mask] && std::ranges::all_of(wanted, [&](Mask any) { return any & mask; }) &&
        std::ranges::none_of(minimal, [&](Mask part) { return (part & mask) == part; })) {
      minimal.push_back(mask);
    }
  }
  std::erase_if(minimal, [&](Mask mask) { return mask & mask_of(world.goal.barred); });
  return minimal;
}

/// Rank, and then fewest changes.
std::pair<std::int64_t, int> merit_of(const World& world, Mask mask) {
  return {rank_of(world.menu, selection_of(mask)),
          -std::popcount(mask ^ mask_of(world.goal.running))};
}

std::optional<Mask> best_of(const World& world, const std::vector<Mask>& candidates) {
  std::optional<Mask> best;
  for (const Mask mask : candidates) {
    if (!world.is_valid(mask)) continue;
    if (!best || merit_of(world, mask) > merit_of(world, *best)) best = mask;
  }
  return best;
}

/// Each of ten wants has three providers, of ranks 3, 2 and 1.
World wide_world() {
  World world;
  for (int want = 0; want < 10; ++want) {
    world.goal.wants.push_back("w" + std::to_string(want));
    for (int rank = 3; rank > 0; --rank) {
      const std::string name = "F" + std::to_string(world.menu.size());
      world.menu.push_back({name, rank, {world.goal.wants.back()}, {}, {}, {}});
    }
  }
  return world;
}

}  // namespace

TEST_CASE("the search gives the best candidates of brute force, in order") {
  for (std::uint64_t seed = 0; seed < seeds(1000); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const World world = random_world(random);
    WorldJudge judge(world);
    configure::Query query =
        configure::Chooser(world.menu, world.resources, judge, 0).fitting(world.goal);
    query.count = random.pick({1, 2, 1000});
    if (random.one_in(4)) query.above = random.between(-2, 12);
    if (random.one_in(4)) query.through = random.between(0, std::ssize(world.menu) - 1);

    std::vector<Mask> candidates = candidates_of(world);
    std::erase_if(candidates, [&](Mask mask) {
      return !world.fits(selection_of(mask)) || merit_of(world, mask).first <= query.above ||
             (query.through && (mask >> *query.through & 1U) == 0);
    });
    std::ranges::sort(candidates, std::greater(), [&](Mask mask) { return merit_of(world, mask); });
    const configure::Found found = search(world.menu, query);
    REQUIRE(found.complete);
    REQUIRE(found.best.size() == std::min(candidates.size(), query.count));
    for (std::size_t place = 0; place < found.best.size(); ++place) {
      REQUIRE(std::ranges::count(found.best, found.best[place]) == 1);
      REQUIRE(std::ranges::count(candidates, mask_of(found.best[place])) == 1);
      REQUIRE(merit_of(world, mask_of(found.best[place])) == merit_of(world, candidates[place]));
    }
  }
}

TEST_CASE("a choice is valid, is the best if it says so, and gives true reasons") {
  int inexact = 0;
  for (std::uint64_t seed = 0; seed < seeds(1000); ++seed) {
    Random random(seed);
    const World world = random_world(random);
    const std::vector<Mask> candidates = candidates_of(world);
    const std::optional<Mask> best = best_of(world, candidates);
    for (const std::size_t patience : {0, 1000}) {
      CAPTURE(seed, patience);
      WorldJudge judge(world);
      configure::Chooser chooser(world.menu, world.resources, judge, patience);
      const configure::Choice choice = chooser.choose(world.goal);
      inexact += choice.exact ? 0 : 1;
      REQUIRE((choice.exact || patience == 0));
      if (choice.exact) REQUIRE(choice.chosen.has_value() == best.has_value());
      if (choice.chosen) {
        const Mask mask = mask_of(*choice.chosen);
        REQUIRE(world.is_valid(mask));
        REQUIRE(std::ranges::count(candidates, mask) == 1);
        if (choice.exact) REQUIRE(merit_of(world, mask).first == merit_of(world, *best).first);
        if (patience > 0) REQUIRE(merit_of(world, mask) == merit_of(world, *best));
      }
      const Selection all = selection_of((1U << world.menu.size()) - 1);
      const configure::Losers losers = losers_of(world.menu, chooser, world.goal, choice, all);
      std::vector<Mask> listed;
      for (const configure::Loser& loser : losers.list) {
        const Mask mask = mask_of(loser.selection);
        if (loser.fault) {
          listed.push_back(mask);
          REQUIRE(std::ranges::includes(loser.selection, loser.fault->culprits));
          REQUIRE(!world.is_valid(mask_of(loser.fault->culprits)));
        } else {
          REQUIRE(std::ranges::none_of(candidates, [&](Mask other) { return other & mask; }));
        }
      }
      for (const Mask mask : candidates) {
        if (choice.chosen && merit_of(world, mask).first <= rank_of(world.menu, *choice.chosen)) {
          continue;
        }
        REQUIRE((losers.more || std::ranges::count(listed, mask) == 1));
      }
    }
  }
  CHECK(inexact > 0);
}

TEST_CASE("the order of the menu does not settle a tie") {
  for (std::uint64_t seed = 0; seed < seeds(300); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    World world = random_world(random);
    configure::Query query;
    query.goal.wants = world.goal.wants;
    const auto winner = [&] {
      const configure::Found found = search(world.menu, query);
      return names_of(world.menu, found.best.empty() ? Selection{} : found.best.front());
    };
    const std::vector<std::string> forwards = winner();
    std::ranges::reverse(world.menu);
    REQUIRE(winner() == forwards);
  }
}

TEST_CASE("a failing pair that thousands of candidates share costs few checks") {
  World world = wide_world();
  world.menu[0].rank = world.menu[3].rank = 100;
  const bool lasting = GENERATE(false, true);
  world.interactions = {{.members = 0b1001, .lasting = lasting}};
  WorldJudge judge(world);
  configure::Chooser chooser(world.menu, {}, judge, 5);
  const configure::Choice choice = chooser.choose(world.goal);
  CHECK(rank_of(world.menu, choice.chosen.value_or(Selection{})) == 100 + 2 + 8 * 3);
  CHECK(choice.exact == lasting);
  CHECK(judge.checks <= (lasting ? 2 : 25));
}

TEST_CASE("a feature that fails without its driver is not blamed for a fault of the driver") {
  World world;
  world.menu = {{"View", 0, {}, {"driver"}, {}, {}},
                {"Other", 0, {}, {}, {}, {}},
                {"Bad", 1, {"driver"}, {}, {}, {}},
                {"Good", 0, {"driver"}, {}, {}, {}}};
  world.goal.wants = {"View", "Other"};
  world.interactions = {{.members = 0b0001, .menders = 0b1000}};
  WorldJudge judge(world);
  CHECK(configure::Chooser(world.menu, {}, judge, 0).choose(world.goal).chosen ==
        Selection{0, 1, 3});
}

TEST_CASE("what runs is checked, though it contains suspects") {
  World world = wide_world();
  world.menu[0].rank = world.menu[3].rank = 100;
  world.interactions = {{.members = 0b1001, .menders = 1U << 29}};
  world.goal.running = {0, 3, 6, 9, 12, 15, 18, 21, 24, 29};
  WorldJudge judge(world);
  CHECK(configure::Chooser(world.menu, {}, judge, 0).choose(world.goal).chosen ==
        world.goal.running);
}

TEST_CASE("a choice that runs out of time claims nothing") {
  World world = wide_world();
  world.interactions = {{}};
  WorldJudge judge(world);
  judge.most_checks = 20;
  const configure::Choice choice = configure::Chooser(world.menu, {}, judge, 0).choose(world.goal);
  CHECK(!choice.chosen);
  CHECK(choice.gave_up);
  CHECK(!choice.exact);
}

}  // namespace vigil::testing
