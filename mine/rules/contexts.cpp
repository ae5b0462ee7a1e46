#include "vigil/mine_rules/contexts.h"

#include <algorithm>

namespace vigil::mine::rules {

bool may_join(const Space& space, const Sample& sample, const Context& context,
              std::uint32_t index) {
  const Variable& added = space.variables[index];
  return std::ranges::none_of(context, [&](std::uint32_t item) {
    const Variable& other = space.of(sample.items[item].term);
    if (&other == &added) return true;
    if (!space.has_inputs || other.is_previous() == added.is_previous()) return false;
    return !(added.is_previous() ? other : added).is_input;
  });
}

std::vector<Context> extend(const Space& space, const Sample& sample,
                            const std::vector<Context>& contexts, std::size_t most) {
  std::vector<double> share;
  share.reserve(sample.items.size());
  for (const Bits& rows : sample.rows_of_item) {
    share.push_back(static_cast<double>(rows.count()) / static_cast<double>(sample.rows));
  }
  const auto weight = [&](const Context& context) {
    double product = 1;
    for (const std::uint32_t item : context) product *= share[item];
    return product;
  };
  std::vector<Context> longer;
  const auto cut = [&] {
    std::ranges::sort(longer, [&](const Context& a, const Context& b) {
      return weight(a) != weight(b) ? weight(a) > weight(b) : a < b;
    });
    longer.resize(most);
  };
  for (const Context& context : contexts) {
    for (std::uint32_t item = context.empty() ? 0 : context.back() + 1; item < share.size();
         ++item) {
      if (!may_join(space, sample, context, sample.items[item].term.variable)) continue;
      longer.emplace_back(context).push_back(item);
    }
    if (longer.size() > 2 * most) cut();
  }
  if (longer.size() > most) cut();
  return longer;
}

}  // namespace vigil::mine::rules
