// Random menus, and the definitions of docs/evolution.md on bit masks, slow and obvious.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "support/random_numbers.h"
#include "vigil/configure/menu.h"

namespace vigil::testing {

using Mask = unsigned;

inline configure::Selection selection_of(Mask mask) {
  configure::Selection selection;
  for (std::size_t item = 0; (mask >> item) != 0; ++item) {
    if ((mask >> item & 1U) != 0) selection.push_back(item);
  }
  return selection;
}

inline Mask mask_of(const configure::Selection& selection) {
  Mask mask = 0;
  for (const std::size_t item : selection) mask |= 1U << item;
  return mask;
}

inline std::string random_service(Random& random) {
  return "s" + std::to_string(random.between(0, 4));
}

inline configure::Menu random_menu(Random& random) {
  configure::Menu menu(random.between(1, 10));
  const auto any_name = [&] {
    if (!random.one_in(4)) return random_service(random);
    return "F" + std::to_string(random.between(0, std::ssize(menu) - 1));
  };
  const std::int64_t least = random.pick({0, 0, -3});
  const std::int64_t most = random.pick({0, 2, 9, 1'000'000'000});
  for (std::size_t place = 0; place < menu.size(); ++place) {
    configure::Item& item = menu[place];
    item.name = "F" + std::to_string(place);
    item.rank = random.between(least, most);
    do {
      item.provides.push_back(random_service(random));
    } while (random.one_in(3));
    while (random.one_in(4)) item.needs.push_back(any_name());
    if (random.one_in(6)) item.excludes.push_back(any_name());
  }
  return menu;
}

inline Mask suppliers_of(const configure::Menu& menu, const std::string& name) {
  Mask mask = 0;
  for (std::size_t item = 0; item < menu.size(); ++item) {
    if (menu[item].name == name || std::ranges::count(menu[item].provides, name) > 0) {
      mask |= 1U << item;
    }
  }
  return mask;
}

/// For each mask, whether it is permitted.
inline std::vector<bool> permitted_masks(const configure::Menu& menu) {
  std::vector<bool> permitted(std::size_t{1} << menu.size(), true);
  for (std::size_t item = 0; item < menu.size(); ++item) {
    const auto insist = [&](const std::string& name, bool present) {
      const Mask others = suppliers_of(menu, name) & ~(1U << item);
      for (Mask mask = 0; mask < permitted.size(); ++mask) {
        if ((mask >> item & 1U) != 0 && ((mask & others) != 0) != present) permitted[mask] = false;
      }
    };
    for (const std::string& name : menu[item].needs) insist(name, true);
    for (const std::string& name : menu[item].excludes) insist(name, false);
  }
  return permitted;
}

}  // namespace vigil::testing
