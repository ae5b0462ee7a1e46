#include "vigil/configure/menu.h"

#include <algorithm>

namespace vigil::configure {

bool supplies(const Item& item, const std::string& name) {
  return item.name == name || std::ranges::find(item.provides, name) != item.provides.end();
}

bool serves(const Item& item, const std::string& want) {
  return supplies(item, want) ||
         std::ranges::any_of(item.requirements, [&](const std::string& requirement) {
           return want == requirement || want == item.name + "." + requirement;
         });
}

Selection serving(const Menu& menu, const std::string& want) {
  Selection selection;
  for (std::size_t item = 0; item < menu.size(); ++item) {
    if (serves(menu[item], want)) selection.push_back(item);
  }
  return selection;
}

std::int64_t rank_of(const Menu& menu, const Selection& selection) {
  std::int64_t rank = 0;
  for (const std::size_t item : selection) rank += menu[item].rank;
  return rank;
}

std::vector<std::string> names_of(const Menu& menu, const Selection& selection) {
  std::vector<std::string> names;
  names.reserve(selection.size());
  for (const std::size_t item : selection) names.push_back(menu[item].name);
  std::ranges::sort(names);
  return names;
}

}  // namespace vigil::configure
