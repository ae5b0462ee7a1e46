// How long `vigil assure --best` takes on fifty features: 48 views, and two probes for them.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>

#include "benchmarks/benchmarks.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

constexpr int kViews = 48;
/// Each more multiplies the paths of a configuration. Views for other wants have no code.
constexpr int kWantsWithCode = 4;

enum class Clash : std::uint8_t {
  None,
  Conflicts,    ///< The best view for each want asks for a mode of its own.
  Interaction,  ///< The best views for two wants share a canvas.
  OneWithAll,   ///< One view that is wanted by name does with all views for another want.
  AllWithAll,   ///< All views for two wants do, and each pair must be tried.
};

struct Shop {
  std::string_view what;
  int wants;
  int percent;  ///< Of the resources that the best views would use.
  Clash clash;
};

struct ShopView {
  std::int64_t rank = 0;
  std::int64_t memory = 0;
  std::int64_t cpu = 0;
  int modes = 0;     ///< Two in a configuration conflict.
  int canvases = 0;  ///< Two in a configuration fail.

  ShopView operator+(const ShopView& other) const {
    return {rank + other.rank, memory + other.memory, cpu + other.cpu, modes + other.modes,
            canvases + other.canvases};
  }
};

/// By want, the best first. What ranks higher uses more, which is the hard kind of knapsack.
using ShopViews = std::vector<std::vector<ShopView>>;

ShopViews views_of(const Shop& shop) {
  Dice dice;
  ShopViews views(shop.wants);
  for (int want = 0; want < shop.wants; ++want) {
    for (int place = 0; place < kViews / shop.wants; ++place) {
      ShopView& view = views[want].emplace_back();
      view.rank = dice.between(10, 100);
      view.memory = 10 * view.rank + dice.between(0, 30);
      view.cpu = 5 * view.rank + dice.between(0, 200);
      view.canvases = shop.clash >= Clash::OneWithAll && want < 2 ? 1 : 0;
    }
    std::ranges::sort(views[want], std::greater(), [](const ShopView& view) {
      return std::tie(view.rank, view.memory, view.cpu);
    });
    ShopView& best = views[want].front();
    best.modes = shop.clash == Clash::Conflicts && want < kWantsWithCode ? 1 : 0;
    if (shop.clash == Clash::Interaction && want < 2) best.canvases = 1;
    // So that every candidate with two such views ranks above every one without.
    if (best.modes + best.canvases > 0) best.rank += 1000;
  }
  return views;
}

std::string entry_of(const ShopView& view, std::size_t want) {
  if (view.modes > 0) return fmt::format("in_mode_{}", want);
  return view.canvases > 0 ? "shared_canvas" : "own_canvas";
}

std::string features_of(const ShopViews& views) {
  std::string text = "time rows;\n";
  for (const auto& [name, rank] : {std::pair("Usb", 1), std::pair("Serial", 0)}) {
    text += fmt::format(R"(feature {} {{
  rank {}; provides probe; implementation "{}" probe;
  formula Plausible: always ("read" -> level >= 50 and level <= 100);
}}
)",
                        name, rank, VIGIL_VIEWS);
  }
  for (std::size_t want = 0; want < views.size(); ++want) {
    for (std::size_t place = 0; place < views[want].size(); ++place) {
      const ShopView& view = views[want][place];
      const std::string name = fmt::format("View{}_{}", want, place);
      text += fmt::format(
          "feature {} {{\n  rank {}; provides w{}; needs probe;\n"
          "  when screen_width >= {}; uses memory {}, cpu {};\n",
          name, view.rank, want, view.cpu, view.memory, view.cpu);
      if (want < kWantsWithCode) {
        text += fmt::format(R"(  implementation "{1}" {2};
  require Shown: if {{"view" and feature == "{0}"}}
    then in response {{"drawn" and feature == "{0}" and foreign == 0}}.
)",
                            name, VIGIL_VIEWS, entry_of(view, want));
      }
      if (view.modes > 0) {
        text +=
            fmt::format(R"(  formula Mode: (eventually "mode") and always ("mode" -> mode == {});
)",
                        want);
      }
      text += "}\n";
    }
  }
  return text;
}

/// By trying all: the best rank of a valid configuration, with the better probe.
std::optional<std::int64_t> best_rank(const ShopViews& views, const ShopView& most,
                                      const ShopView& sum = {}, std::size_t want = 0) {
  if (sum.memory > most.memory || sum.cpu > most.cpu || sum.modes > 1 || sum.canvases > 1) {
    return std::nullopt;
  }
  if (want == views.size()) return sum.rank + 1;
  std::optional<std::int64_t> best;
  for (const ShopView& view : views[want]) {
    best = std::max(best, best_rank(views, most, sum + view, want + 1));
  }
  return best;
}

Result time_choosing(const Settings& settings, const Shop& shop) {
  const ShopViews views = views_of(shop);
  ShopView most;
  for (const std::vector<ShopView>& some : views) most = most + some.front();
  most.memory = most.memory * shop.percent / 100;
  most.cpu = most.cpu * shop.percent / 100;
  const std::optional<std::int64_t> expected = best_rank(views, most);

  std::vector<std::string> command{
      settings.vigil,
      "assure",
      write_file(settings.folder / "fifty.vigil", features_of(views)),
      "--best",
      "--format=json",
      fmt::format(R"(--context={{"memory":{},"cpu":{},"screen_width":1024}})", most.memory,
                  most.cpu)};
  for (int want = 0; want < shop.wants; ++want) command.push_back(fmt::format("--want=w{}", want));
  if (shop.clash == Clash::OneWithAll) command.emplace_back("--want=View0_0");
  bool exact = false;
  const auto once = [&] {
    const Run run = run_program(command, settings.folder);
    if (run.status != (expected ? 0 : 1)) {
      throw std::runtime_error("choosing failed: " + run.errors + run.output);
    }
    const nlohmann::json decision = nlohmann::json::parse(run.output);
    if (decision["rank"] != expected.value_or(0)) {
      throw std::runtime_error("another configuration was chosen: " + run.output);
    }
    exact = decision["exact"].get<bool>();
    return run.cost;
  };
  const Cost cost = take_turns(settings, {once}).front();
  return {std::string(shop.what), cost, exact ? "shown exact" : "right, but not shown exact",
          Target{"under 1 s", cost.seconds < 1}};
}

}  // namespace

std::vector<Result> choosing(const Settings& settings) {
  constexpr std::array kShops{
      Shop{"4 wants, ample resources", 4, 200, Clash::None},
      Shop{"4 wants, tight resources", 4, 60, Clash::None},
      Shop{"16 wants, tight resources", 16, 65, Clash::None},
      Shop{"24 wants, tight resources", 24, 80, Clash::None},
      Shop{"the 4 best views conflict", 4, 200, Clash::Conflicts},
      Shop{"the 2 best views fail together", 4, 200, Clash::Interaction},
      Shop{"nothing fits the resources", 16, 30, Clash::None},
      Shop{"nothing fits: 12 pairs fail together", 4, 200, Clash::OneWithAll},
      Shop{"nothing fits: 144 pairs fail together", 4, 200, Clash::AllWithAll},
  };
  std::vector<Result> results;
  results.reserve(kShops.size());
  for (const Shop& shop : kShops) results.push_back(time_choosing(settings, shop));
  return results;
}

}  // namespace vigil::bench
