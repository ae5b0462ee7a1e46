#include "vigil/configure/losers.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "vigil/configure/permitted.h"

namespace vigil::configure {
namespace {

constexpr std::size_t kLosersListed = 5;
/// An explanation needs a good example, not the best one.
constexpr std::uint64_t kNodesPerExample = 2'000;

/// Ranked by how little they ask of the context.
Menu ranked_by_thrift(Menu menu, const Query& fitting) {
  constexpr double kWhole = 1e6;
  for (std::size_t item = 0; item < menu.size(); ++item) {
    double cost = std::ranges::count(fitting.conflicts, Selection{item}) > 0 ? 100 : 0;
    for (const Resource& resource : fitting.resources) {
      const double part = static_cast<double>(resource.uses[item].billionths) /
                          std::max(1.0, static_cast<double>(resource.available.billionths));
      cost += std::min(part, 100.0);
    }
    menu[item].rank = -static_cast<std::int64_t>(cost * kWhole);
  }
  return menu;
}

/// Why an item is in no candidate: follows the needs and wants that leave no choice.
std::string objection_to(const Menu& menu, const Goal& goal, std::size_t item) {
  std::set<std::size_t> bound(goal.kept.begin(), goal.kept.end());
  bound.insert(item);
  for (const std::string& want : goal.wants) {
    const auto serving = [&](const Item& other) { return serves(other, want); };
    const auto count = std::ranges::count_if(menu, serving);
    if (count == 0) return fmt::format("no feature provides {}", want);
    if (count > 1) continue;
    bound.insert(static_cast<std::size_t>(std::ranges::find_if(menu, serving) - menu.begin()));
  }
  for (std::size_t before = 0; before < bound.size();) {
    before = bound.size();
    for (const Objection& objection : objections(menu, {bound.begin(), bound.end()})) {
      if (objection.kind == Objection::Kind::Excludes || objection.others.empty()) {
        return describe(menu, objection);
      }
      if (objection.others.size() == 1) bound.insert(objection.others.front());
    }
  }
  Query query;
  query.goal = goal;
  query.goal.kept.insert(std::ranges::lower_bound(query.goal.kept, item), item);
  query.most_nodes = kNodesPerExample;
  if (!search(menu, query).best.empty()) {
    return fmt::format("{} would add nothing to the features that it must go with",
                       menu[item].name);
  }
  return fmt::format(
      "each way to serve the wants with {} leaves a need unmet or breaks an "
      "exclusion",
      menu[item].name);
}

void add_contenders(const Menu& menu, Chooser& chooser, const Goal& goal,
                    const Selection& contenders, std::set<Selection>& selections, Losers& losers) {
  Query fitting = chooser.fitting(goal);
  const Menu thrifty = ranked_by_thrift(menu, fitting);
  Query permitted;
  permitted.goal = goal;
  fitting.most_nodes = permitted.most_nodes = kNodesPerExample;
  for (const std::size_t item : contenders) {
    fitting.through = permitted.through = item;
    Found found = search(menu, fitting);
    if (found.best.empty()) found = search(thrifty, permitted);
    if (!found.best.empty()) {
      selections.insert(found.best.front());
    } else if (found.complete) {
      losers.list.push_back({{item}, std::nullopt, objection_to(menu, goal, item)});
    }
  }
}

}  // namespace

Losers losers_of(const Menu& menu, Chooser& chooser, const Goal& goal, const Choice& choice,
                 const Selection& contenders) {
  Query query;
  query.goal = goal;
  if (choice.chosen) query.above = rank_of(menu, *choice.chosen);
  query.count = kLosersListed + 1;
  query.most_nodes = 25 * kNodesPerExample;
  const Found found = search(menu, query);

  Losers losers;
  const std::vector<Selection> failed = chooser.failed();
  std::set<Selection> selections(failed.begin(), failed.end());
  for (std::size_t index = 0; index < std::min(found.best.size(), kLosersListed); ++index) {
    selections.insert(found.best[index]);
  }
  if (!choice.chosen) add_contenders(menu, chooser, goal, contenders, selections, losers);
  losers.more = !found.complete || found.best.size() > kLosersListed;
  for (const Selection& selection : selections) {
    if (std::optional<Fault> fault = chooser.known_fault(selection)) {
      losers.list.push_back({selection, std::move(fault), {}});
    }
  }
  std::ranges::sort(losers.list, [&](const Loser& a, const Loser& b) {
    const Score first = score_of(menu, a.selection, goal.running);
    const Score second = score_of(menu, b.selection, goal.running);
    if (a.fault.has_value() != b.fault.has_value()) return a.fault.has_value();
    if (first != second) return first > second;
    return names_of(menu, a.selection) < names_of(menu, b.selection);
  });
  return losers;
}

}  // namespace vigil::configure
