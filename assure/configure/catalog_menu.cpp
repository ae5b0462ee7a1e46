#include "vigil/configure/menu.h"

namespace vigil::configure {

Menu menu_of(const features::Catalog& catalog) {
  Menu menu;
  for (const features::Feature& feature : catalog.features()) {
    Item item{feature.name, feature.rank, feature.provides, feature.needs, feature.excludes, {}};
    for (const std::string& requirement : feature.requirements) {
      item.requirements.push_back(requirement.substr(feature.name.size() + 1));
    }
    menu.push_back(std::move(item));
  }
  return menu;
}

}  // namespace vigil::configure
