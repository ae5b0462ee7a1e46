// A configuration is permitted if its features' needs are met and none excludes another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "vigil/configure/menu.h"

namespace vigil::configure {

struct Objection {
  enum class Kind : std::uint8_t { Needs, Excludes };
  Kind kind = Kind::Needs;
  std::size_t item = 0;
  std::string name;  ///< What it needs or excludes.
  /// Needs: the items of the menu that would meet it. Excludes: the selected ones that break it.
  Selection others;
};

/// Empty if `selection` is permitted.
std::vector<Objection> objections(const Menu& menu, const Selection& selection);

/// Such as "Graph needs driver, which Serial or Usb would provide".
std::string describe(const Menu& menu, const Objection& objection);

/// Visits each permitted selection but the empty one, smaller ones first and then in the order of
/// the menu, until `visit` returns false. Returns whether it came to the end.
bool each_permitted(const Menu& menu, const std::function<bool(const Selection&)>& visit);

/// The largest part of `selection` in which every need is met.
Selection self_sufficient(const Menu& menu, Selection selection);

}  // namespace vigil::configure
