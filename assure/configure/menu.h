// What there is to configure: features, as far as they bear on which may go together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vigil/features/catalog.h"

namespace vigil::configure {

struct Item {
  std::string name;
  std::int64_t rank = 0;
  std::vector<std::string> provides;
  std::vector<std::string> needs;         ///< Met by another item that provides it or is so named.
  std::vector<std::string> excludes;      ///< Likewise broken by another item.
  std::vector<std::string> requirements;  ///< Names that only a want may use.
};

using Menu = std::vector<Item>;

/// Places in a menu, ascending.
using Selection = features::Configuration;

/// Each item's place is its feature's id.
Menu menu_of(const features::Catalog& catalog);

/// Whether `item` provides `name`, or is so named.
bool supplies(const Item& item, const std::string& name);

/// Whether it supplies `want`, or has a requirement `R` and `want` is `R` or `Item.R`.
bool serves(const Item& item, const std::string& want);

Selection serving(const Menu& menu, const std::string& want);

std::int64_t rank_of(const Menu& menu, const Selection& selection);

/// In alphabetical order.
std::vector<std::string> names_of(const Menu& menu, const Selection& selection);

}  // namespace vigil::configure
