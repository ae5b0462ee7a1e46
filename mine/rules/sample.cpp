#include "vigil/mine_rules/sample.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace vigil::mine::rules {
namespace {

constexpr std::size_t kFewestRowsOfItem = 3;

/// Places `begin` to `end` of a variable.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
  [[nodiscard]] std::size_t size() const { return end - begin; }
};

std::vector<Stretch> levels_of(const Variable& variable, std::size_t most) {
  std::vector<Stretch> levels;
  for (std::size_t at = 0; at < variable.order.size() && levels.size() <= most;
       at = levels.back().end) {
    levels.push_back({at, variable.end_of(variable.level(at))});
  }
  return levels;
}

std::vector<Stretch> category_bins(const Variable& variable) {
  constexpr std::size_t kMostCategories = 255;
  std::vector<Stretch> bins = levels_of(variable, variable.order.size());
  std::ranges::sort(bins, [](const Stretch& a, const Stretch& b) {
    return std::pair(b.size(), a.begin) < std::pair(a.size(), b.begin);
  });
  bins.resize(std::min(bins.size(), kMostCategories));
  return bins;
}

/// Of equal sizes, but for ties, and for narrower ones at both ends.
std::vector<Stretch> number_bins(const Variable& variable, std::size_t equal_bins) {
  std::vector<Stretch> bins = levels_of(variable, 2 * equal_bins);
  if (bins.size() <= 2 * equal_bins) return bins;
  const std::size_t size = variable.order.size();
  std::vector<std::size_t> places;
  for (std::size_t i = 1; i < equal_bins; ++i) places.push_back(size * i / equal_bins);
  for (std::size_t tail = size / equal_bins / 4; tail >= 16; tail /= 4) {
    places.insert(places.end(), {tail, size - tail});
  }
  std::vector<std::size_t> ends{size};
  for (const std::size_t place : places) {
    const Stretch tie{variable.begin_of(variable.level(place)),
                      variable.end_of(variable.level(place))};
    ends.push_back(tie.end);
    if (tie.begin > 0 && tie.size() > size / equal_bins) ends.push_back(tie.begin);
  }
  std::ranges::sort(ends);
  bins.clear();
  for (std::size_t begin = 0; const std::size_t end : ends) {
    if (end > begin) bins.push_back({std::exchange(begin, end), end});
  }
  return bins;
}

void add_once(std::vector<Item>& items, const Item& item) {
  if (std::ranges::count(items, item.term, &Item::term) == 0) items.push_back(item);
}

void add_items(Sample& sample, std::uint32_t index, const Variable& variable,
               const std::vector<Stretch>& bins) {
  const auto last = static_cast<std::uint32_t>(bins.size());
  if (!variable.is_number()) {
    for (std::uint32_t bin = 1; bin <= last && bins[bin - 1].size() >= kFewestRowsOfItem; ++bin) {
      sample.items.push_back(sample.item(index, bin, bin));
      if (variable.is_target && last > 1) sample.conclusions.push_back(sample.items.back());
    }
    return;
  }
  if (last < 2) return;
  const std::size_t size = variable.order.size();
  for (const std::size_t tail : {size / 2, size / 7, size / 40}) {
    std::uint32_t low_end = 1;
    while (low_end + 1 < last && bins[low_end].end <= tail) ++low_end;
    std::uint32_t high_start = last;
    while (high_start > 2 && size - bins[high_start - 2].begin <= tail) --high_start;
    add_once(sample.items, sample.item(index, 1, low_end));
    add_once(sample.items, sample.item(index, high_start, last));
    if (!variable.is_target) continue;
    add_once(sample.conclusions, sample.item(index, low_end + 1, last));
    add_once(sample.conclusions, sample.item(index, 1, high_start - 1));
  }
}

}  // namespace

Sample::Sample(const Space& space, const Options& options)
    : rows(space.rows), bins(space.variables.size()), cells(rows * bins.size()) {
  std::vector<RowNumber> shuffled(rows);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  std::mt19937_64 engine(options.seed);
  for (std::size_t i = rows; i > 1; --i) std::swap(shuffled[i - 1], shuffled[engine() % i]);

  // A bin that may have exceptions needs more rows, to show their rate.
  const std::size_t equal_bins = options.min_confidence < 1 ? 12 : 96;
  std::vector<std::uint8_t> in_order(rows);
  std::vector<std::uint8_t> column(rows);
  for (std::uint32_t index = 0; index < bins.size(); ++index) {
    const Variable& variable = space.variables[index];
    const std::vector<Stretch> stretches =
        variable.is_number() ? number_bins(variable, equal_bins) : category_bins(variable);
    std::ranges::fill(in_order, 0);
    bins[index].emplace_back();
    for (const auto [begin, end] : stretches) {
      const auto bin = static_cast<std::uint8_t>(bins[index].size());
      for (std::size_t at = begin; at < end; ++at) in_order[variable.order[at]] = bin;
      bins[index].push_back({index, variable.level(begin), variable.level(end - 1)});
    }
    if (variable.is_number()) {
      bins[index][1].low = -kEndless;
      bins[index].back().high = kEndless;
    }
    for (std::size_t at = 0; at < rows; ++at) {
      cells[at * bins.size() + index] = column[at] = in_order[shuffled[at]];
    }
    add_items(*this, index, variable, stretches);
    while (rows_of_item.size() < items.size()) {
      const Item& item = items[rows_of_item.size()];
      rows_of_item.push_back(Bits::where(column, item.first, item.last));
    }
  }
}

}  // namespace vigil::mine::rules
