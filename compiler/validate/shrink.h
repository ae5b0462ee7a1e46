// Makes a failing case smaller.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace vigil::validate {

/// Drops runs of items, long ones first, for as long as `still_fails()`, which looks at `items`. In
/// the end no single item can be dropped.
template <class Item, class Test>
void shrink(std::vector<Item>& items, const Test& still_fails) {
  for (std::size_t run = std::max<std::size_t>(items.size() / 2, 1); run > 0;) {
    const std::size_t size_before = items.size();
    for (std::size_t end = items.size(); end > 0;) {
      const std::size_t begin = end - std::min(run, end);
      const std::vector<Item> dropped(items.begin() + begin, items.begin() + end);
      items.erase(items.begin() + begin, items.begin() + end);
      if (!still_fails()) items.insert(items.begin() + begin, dropped.begin(), dropped.end());
      end = begin;
    }
    if (run > 1 || items.size() == size_before) run /= 2;
  }
}

}  // namespace vigil::validate
