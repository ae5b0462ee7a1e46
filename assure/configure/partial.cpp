#include "vigil/configure/partial.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace vigil::configure {

Partial::Partial(const Menu& menu, const Query& query)
    : resources_(query.resources), roles_(menu.size()), barred_(menu.size()) {
  list_demands(menu, query.goal);
  for (const Resource& resource : resources_) left_.push_back(resource.available);
  for (const std::size_t item : query.goal.barred) bar(item);
  for (const Selection& conflict : query.conflicts) add_conflict(conflict);
  for (std::size_t item = 0; item < menu.size(); ++item) {
    for (const std::string& name : menu[item].excludes) {
      for (std::size_t other = 0; other < menu.size(); ++other) {
        if (other != item && supplies(menu[other], name)) add_conflict({item, other});
      }
    }
  }
  // An item whose needs cannot be met would only loosen the bounds.
  const auto hopeless = [&](std::size_t demand) {
    return std::ranges::none_of(demands_[demand].suppliers,
                                [&](std::size_t supplier) { return is_free(supplier); });
  };
  for (bool again = true; std::exchange(again, false);) {
    for (std::size_t item = 0; item < menu.size(); ++item) {
      if (is_free(item) && std::ranges::any_of(roles_[item].needs, hopeless)) {
        bar(item);
        again = true;
      }
    }
  }
}

void Partial::list_demands(const Menu& menu, const Goal& goal) {
  std::vector<std::size_t> by_name(menu.size());
  std::iota(by_name.begin(), by_name.end(), std::size_t{0});
  std::ranges::sort(by_name, {},
                    [&](std::size_t item) -> const std::string& { return menu[item].name; });

  std::map<std::vector<std::size_t>, std::size_t> known;
  const auto demand_of = [&](auto meets) {
    std::vector<std::size_t> suppliers;
    std::ranges::copy_if(by_name, std::back_inserter(suppliers), meets);
    const auto [entry, fresh] = known.try_emplace(suppliers, demands_.size());
    if (fresh) {
      for (const std::size_t item : suppliers) roles_[item].meets.push_back(entry->second);
      demands_.push_back({.suppliers = std::move(suppliers)});
    }
    return entry->second;
  };
  const auto want = [&](std::size_t demand) {
    demands_[demand].wanted = true;
    demands_[demand].asked = 1;
  };
  for (const std::string& name : goal.wants) {
    want(demand_of([&](std::size_t item) { return serves(menu[item], name); }));
  }
  for (const std::size_t item : by_name) {
    if (std::ranges::binary_search(goal.kept, item)) {
      want(demand_of([&](std::size_t other) { return other == item; }));
    }
    for (const std::string& name : menu[item].needs) {
      const std::size_t demand = demand_of(
          [&](std::size_t other) { return other != item && supplies(menu[other], name); });
      roles_[item].needs.push_back(demand);
    }
  }
}

// When a conflict lacks one item, all of its items are barred: the others are taken anyway.
void Partial::add_conflict(Selection conflict) {
  for (const std::size_t item : conflict) roles_[item].conflicts.push_back(conflicts_.size());
  if (conflict.size() == 1) bar(conflict.front());
  missing_.push_back(conflict.size());
  conflicts_.push_back(std::move(conflict));
}

bool Partial::is_free(std::size_t item) const {
  if (barred_[item] > 0) return false;
  for (std::size_t resource = 0; resource < left_.size(); ++resource) {
    if (resources_[resource].uses[item] > left_[resource]) return false;
  }
  return true;
}

void Partial::take(std::size_t item) {
  taken_.push_back(item);
  bar(item);
  const Role& role = roles_[item];
  for (const std::size_t demand : role.meets) ++demands_[demand].met;
  for (const std::size_t demand : role.needs) ++demands_[demand].asked;
  for (const std::size_t conflict : role.conflicts) {
    if (--missing_[conflict] != 1) continue;
    for (const std::size_t other : conflicts_[conflict]) bar(other);
  }
  for (std::size_t resource = 0; resource < left_.size(); ++resource) {
    left_[resource] = left_[resource] - resources_[resource].uses[item];
  }
}

void Partial::put_back() {
  const std::size_t item = taken_.back();
  taken_.pop_back();
  unbar(item);
  const Role& role = roles_[item];
  for (const std::size_t demand : role.meets) --demands_[demand].met;
  for (const std::size_t demand : role.needs) --demands_[demand].asked;
  for (const std::size_t conflict : role.conflicts) {
    if (missing_[conflict]++ != 1) continue;
    for (const std::size_t other : conflicts_[conflict]) unbar(other);
  }
  for (std::size_t resource = 0; resource < left_.size(); ++resource) {
    left_[resource] = left_[resource] + resources_[resource].uses[item];
  }
}

void Partial::look_ahead(Outlook& outlook) const {
  outlook.gaps.clear();
  outlook.items.clear();
  outlook.share.clear();
  outlook.listed.assign(demands_.size(), 0);
  const auto list = [&](std::size_t demand) {
    if (demands_[demand].met > 0 || outlook.listed[demand] != 0) return;
    outlook.listed[demand] = 1;
    outlook.gaps.push_back({demand, 0, 0});
  };
  for (std::size_t demand = 0; demand < demands_.size(); ++demand) {
    if (demands_[demand].asked > 0) list(demand);
  }
  outlook.open = outlook.gaps.size();
  for (std::size_t gap = 0; gap < outlook.gaps.size(); ++gap) {
    outlook.gaps[gap].begin = outlook.items.size();
    for (const std::size_t item : demands_[outlook.gaps[gap].demand].suppliers) {
      if (!is_free(item)) continue;
      const auto open = std::ranges::count_if(roles_[item].meets, [&](std::size_t demand) {
        return demands_[demand].asked > 0 && demands_[demand].met == 0;
      });
      outlook.items.push_back(item);
      outlook.share.push_back(open > 1 ? 1.0 / static_cast<double>(open) : 1.0);
      for (const std::size_t need : roles_[item].needs) list(need);
    }
    outlook.gaps[gap].end = outlook.items.size();
  }
}

bool Partial::has_passenger(const Outlook& outlook) const {
  const auto may_be_asked = [&](std::size_t demand) {
    return demands_[demand].asked > 0 || std::ranges::any_of(outlook.items, [&](std::size_t item) {
             return std::ranges::count(roles_[item].needs, demand) > 0;
           });
  };
  return std::ranges::any_of(taken_, [&](std::size_t item) {
    return std::ranges::none_of(roles_[item].meets, [&](std::size_t demand) {
      return demands_[demand].met == 1 && may_be_asked(demand);
    });
  });
}

bool Partial::serves_without(std::size_t item) const {
  std::vector<int> met;
  met.reserve(demands_.size());
  for (const Demand& demand : demands_) met.push_back(demand.met);
  std::vector<std::size_t> rest = taken_;
  for (auto gone = std::ranges::find(rest, item); gone != rest.end();) {
    for (const std::size_t demand : roles_[*gone].meets) {
      if (--met[demand] == 0 && demands_[demand].wanted) return false;
    }
    rest.erase(gone);
    gone = std::ranges::find_if(rest, [&](std::size_t other) {
      return std::ranges::any_of(roles_[other].needs,
                                 [&](std::size_t demand) { return met[demand] == 0; });
    });
  }
  return true;
}

bool Partial::is_minimal() const {
  return std::ranges::none_of(taken_, [&](std::size_t item) { return serves_without(item); });
}

}  // namespace vigil::configure
