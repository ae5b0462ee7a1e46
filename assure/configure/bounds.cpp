#include "vigil/configure/bounds.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace vigil::configure {
namespace {

constexpr double kRoundingMargin = 1e-11;

double roughly(features::Amount amount) { return static_cast<double>(amount.billionths); }

/// See Note [Ceilings]. `tell` gets each item that counts, and the part of it that does.
template <class Tell>
double ceiling_of(const std::vector<double>& weights, const Outlook& outlook, Tell tell) {
  double sum = 0;
  for (std::size_t index = 0; index < outlook.gaps.size(); ++index) {
    const Outlook::Gap& gap = outlook.gaps[index];
    double most = index < outlook.open ? -std::numeric_limits<double>::infinity() : 0;
    std::size_t heaviest = gap.end;
    for (std::size_t at = gap.begin; at < gap.end; ++at) {
      const double whole = weights[outlook.items[at]];
      const double weight = whole < 0 ? whole * outlook.share[at] : whole;
      if (weight > most) {
        most = weight;
        heaviest = at;
      }
    }
    if (heaviest != gap.end) tell(outlook.items[heaviest], most < 0 ? outlook.share[heaviest] : 1);
    sum += most;
  }
  return sum;
}

double ceiling_of(const std::vector<double>& weights, const Outlook& outlook) {
  return ceiling_of(weights, outlook, [](std::size_t, double) {});
}

}  // namespace

Bounds::Bounds(const Menu& menu, const Query& query, const Partial& root, const Outlook& outlook)
    : scale_(2 * static_cast<double>(menu.size()) + 1) {
  for (std::size_t item = 0; item < menu.size(); ++item) {
    rank_.push_back(static_cast<double>(menu[item].rank));
    nearness_.push_back(std::ranges::binary_search(query.goal.running, item) ? 1 : -1);
    both_.push_back(rank_.back() * scale_ + nearness_.back());
    slack_ += (std::abs(rank_.back()) + 1) * kRoundingMargin;
  }
  for (const Resource& resource : query.resources) {
    Weights& thrift = thrift_.emplace_back();
    for (const features::Amount use : resource.uses) thrift.push_back(-roughly(use));
  }
  set_prices(root, outlook);
}

void Bounds::charge(const std::vector<double>& prices) {
  prices_ = prices;
  priced_ = rank_;
  for (std::size_t resource = 0; resource < prices.size(); ++resource) {
    for (std::size_t item = 0; item < priced_.size(); ++item) {
      priced_[item] += prices[resource] * thrift_[resource][item];
    }
  }
}

void Bounds::set_prices(const Partial& root, const Outlook& outlook) {
  std::vector<double> prices(thrift_.size());
  std::vector<double> best = prices;
  double lowest = std::numeric_limits<double>::infinity();
  // Steps are in ranks for the whole of a resource.
  double step = 1;
  for (const double rank : rank_) step += std::abs(rank) / 2;
  for (int round = 0; round < 300 && !prices.empty(); ++round, step *= 0.97) {
    charge(prices);
    if (const double ceiling = priced_ceiling(root, outlook); ceiling < lowest) {
      lowest = ceiling;
      best = prices;
    }
    std::vector<double> excess(prices.size());
    ceiling_of(priced_, outlook, [&](std::size_t item, double part) {
      for (std::size_t r = 0; r < prices.size(); ++r) excess[r] -= part * thrift_[r][item];
    });
    double length = 0;
    for (std::size_t r = 0; r < prices.size(); ++r) {
      const double left = roughly(root.left(r));
      excess[r] = left > 0 ? excess[r] / left - 1 : 0;
      if (prices[r] == 0) excess[r] = std::max(excess[r], 0.0);
      length += excess[r] * excess[r];
    }
    if (length == 0) break;
    for (std::size_t r = 0; r < prices.size(); ++r) {
      if (excess[r] == 0) continue;
      prices[r] += step * excess[r] / std::sqrt(length) / roughly(root.left(r));
      prices[r] = std::max(prices[r], 0.0);
    }
  }
  charge(best);
}

double Bounds::priced_ceiling(const Partial& partial, const Outlook& outlook) const {
  double left = 0;
  for (std::size_t resource = 0; resource < prices_.size(); ++resource) {
    left += prices_[resource] * roughly(partial.left(resource));
  }
  return ceiling_of(priced_, outlook) + left * (1 + kRoundingMargin * scale_);
}

bool Bounds::may_fit(const Partial& partial, const Outlook& outlook) const {
  for (std::size_t resource = 0; resource < thrift_.size(); ++resource) {
    const double least = -ceiling_of(thrift_[resource], outlook);
    if (least * (1 - kRoundingMargin) > roughly(partial.left(resource))) return false;
  }
  return true;
}

bool Bounds::may_beat(Score mark, Score score, const Partial& partial,
                      const Outlook& outlook) const {
  const double rank = static_cast<double>(mark.rank) - static_cast<double>(score.rank);
  const auto nearness = static_cast<double>(mark.nearness - score.nearness);
  double most = ceiling_of(rank_, outlook);
  if (!prices_.empty()) most = std::min(most, priced_ceiling(partial, outlook));
  most += slack_;
  if (most < rank) return false;
  if (most >= rank + 1) return true;
  return ceiling_of(nearness_, outlook) + slack_ >= nearness + 1 &&
         ceiling_of(both_, outlook) + slack_ * scale_ >= rank * scale_ + nearness + 1;
}

}  // namespace vigil::configure
