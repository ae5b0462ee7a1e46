#include "vigil/view/room.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace vigil::view {

Room::Room(std::size_t bytes, std::vector<Tenant> tenants)
    : tenants_(std::move(tenants)), listed_(tenants_.size()), least_(bytes / 80), spare_(bytes) {
  std::iota(listed_.begin(), listed_.end(), 0);
  const auto rank = [&](std::size_t i) { return std::pair(!tenants_[i].has_failed, i); };
  std::ranges::sort(listed_, {}, rank);
  for (std::size_t count = 0; count < listed_.size(); ++count) {
    const std::size_t brief = tenants_[listed_[count]].brief;
    if (count > 0 && spare_ < bytes / 2 + brief) {
      listed_.resize(count);
    } else {
      spare_ -= std::min(spare_, brief);
    }
  }
}

std::optional<std::size_t> Room::offer() const {
  if (served_ > 0 && spare_ < least_) return std::nullopt;
  return tenants_[listed_[served_]].brief + std::max(least_, spare_ / (listed_.size() - served_));
}

void Room::take(std::size_t bytes) {
  spare_ += tenants_[listed_[served_++]].brief;
  spare_ -= std::min(spare_, bytes);
}

}  // namespace vigil::view
