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

bool is_past_mending(const Objection& objection) {
  return objection.kind == Objection::Kind::Excludes || objection.others.empty();
}

/// Adds the one of `options` that can go with `bound`, if there is just one. If there is none, it
/// says why.
std::string narrow(const Menu& menu, const Selection& options, std::set<std::size_t>& bound) {
  Selection viable;
  std::set<std::string> clashes;
  for (const std::size_t option : options) {
    if (bound.contains(option)) return {};
    Selection trial(bound.begin(), bound.end());
    trial.insert(std::ranges::lower_bound(trial, option), option);
    const std::vector<Objection> found = objections(menu, trial);
    const auto fatal = std::ranges::find_if(found, is_past_mending);
    if (fatal == found.end()) {
      viable.push_back(option);
    } else {
      clashes.insert(describe(menu, *fatal));
    }
  }
  if (viable.size() == 1) bound.insert(viable.front());
  return viable.empty() ? fmt::format("{}", fmt::join(clashes, "; ")) : "";
}

/// Why an item is in no candidate: follows the needs and wants that leave no choice.
std::string objection_to(const Menu& menu, const Goal& goal, std::size_t item) {
  std::set<std::size_t> bound(goal.kept.begin(), goal.kept.end());
  bound.insert(item);
  for (std::size_t before = 0; before < bound.size();) {
    before = bound.size();
    std::vector<Selection> demands;
    for (const Objection& objection : objections(menu, {bound.begin(), bound.end()})) {
      if (is_past_mending(objection)) return describe(menu, objection);
      demands.push_back(objection.others);
    }
    for (const std::string& want : goal.wants) {
      demands.push_back(serving(menu, want));
      if (demands.back().empty()) return fmt::format("no feature provides {}", want);
    }
    for (const Selection& options : demands) {
      if (std::string why = narrow(menu, options, bound); !why.empty()) return why;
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
