#include "vigil/mine_rules/tally.h"

#include <algorithm>
#include <cmath>

namespace vigil::mine::rules {
namespace {

constexpr std::uint32_t kMostInAByte = 255;
constexpr std::size_t kFetchAhead = 8;

}  // namespace

Tally::Tally(const Sample& sample, std::span<const Item> conclusions, double confidence)
    : sample_(sample), confidence_(confidence), missed_(sample.rows) {
  std::size_t cells = 0;
  for (const std::vector<Term>& bins : sample.bins) {
    first_cell.push_back(std::exchange(cells, cells + bins.size()));
  }
  rows.resize(cells);
  failed.resize(cells);
  if (confidence < 1) counters_.resize(cells);
  for (std::size_t byte = 0; byte < spread_.size(); ++byte) {
    for_each_bit(byte, [&](std::size_t bit) { spread_[byte] |= std::uint64_t{1} << 8 * bit; });
  }

  std::vector<Mask> met(cells);
  for (std::size_t i = 0; i < conclusions.size(); ++i) {
    const Item& item = conclusions[i];
    for (std::size_t bin = item.first; bin <= item.last; ++bin) {
      met[first_cell[item.term.variable] + bin] |= Mask{1} << i;
    }
  }
  for (std::size_t row = 0; row < sample.rows; ++row) {
    Mask mask = 0;
    for (std::size_t v = conclusions.front().term.variable; v <= conclusions.back().term.variable;
         ++v) {
      mask |= met[first_cell[v] + sample.row(row)[v]];
    }
    missed_[row] = ~mask;
  }
}

void Tally::count(std::span<const RowNumber> sampled) {
  std::ranges::fill(rows, 0);
  std::ranges::fill(failed, 0);
  if (confidence_ < 1)
    count_with_exceptions(sampled);
  else
    count_exactly(sampled);
  count_misses(sampled);
}

Tally::Counters Tally::counters_of(Mask mask) const {
  Counters counters;
  for (std::uint64_t& word : counters) {
    word = spread_[static_cast<std::uint8_t>(mask)];
    mask >>= 8;
  }
  return counters;
}

void Tally::count_misses(std::span<const RowNumber> sampled) {
  misses.fill(0);
  for (std::size_t begin = 0; begin < sampled.size(); begin += kMostInAByte) {
    Counters sums{};
    for (std::size_t at = begin; at < std::min(begin + kMostInAByte, sampled.size()); ++at) {
      const Counters one = counters_of(missed_[sampled[at]]);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += one[i];
    }
    for (std::size_t i = 0; i < kMaskBits; ++i) misses[i] += sums[i / 8] >> i % 8 * 8 & 255;
  }
}

void Tally::count_exactly(std::span<const RowNumber> sampled) {
  const std::span<const std::size_t> firsts = first_cell;
  Mask* const masks = failed.data();
  std::uint32_t* const counts = rows.data();
  for (std::size_t at = 0; at < sampled.size(); ++at) {
    const RowNumber ahead = sampled[std::min(at + kFetchAhead, sampled.size() - 1)];
    __builtin_prefetch(sample_.row(ahead));
    __builtin_prefetch(&missed_[ahead]);
    const std::uint8_t* const bins = sample_.row(sampled[at]);
    const Mask mask = missed_[sampled[at]];
    for (std::size_t v = 0; v < firsts.size(); ++v) {
      const std::size_t cell = firsts[v] + bins[v];
      masks[cell] |= mask;
      ++counts[cell];
    }
  }
}

void Tally::count_with_exceptions(std::span<const RowNumber> sampled) {
  std::ranges::fill(counters_, Counters{});
  for (const RowNumber row : sampled) {
    const std::uint8_t* const bins = sample_.row(row);
    const Counters one = counters_of(missed_[row]);
    for (std::size_t v = 0; v < first_cell.size(); ++v) {
      const std::size_t cell = first_cell[v] + bins[v];
      if (rows[cell]++ >= kMostInAByte) continue;
      for (std::size_t i = 0; i < one.size(); ++i) counters_[cell][i] += one[i];
    }
  }
  for (std::size_t cell = 0; cell < rows.size(); ++cell) {
    if (rows[cell] == 0) continue;
    // The cell is a sample, and may by chance have more than its share of exceptions.
    const double expected = (1 - confidence_) * std::min(rows[cell], kMostInAByte);
    const auto allowed = static_cast<std::uint64_t>(expected + 1.5 * std::sqrt(expected));
    for (std::size_t i = kMaskBits; i-- > 0;) {
      const bool fails = (counters_[cell][i / 8] >> i % 8 * 8 & 255) > allowed;
      failed[cell] = failed[cell] << 1 | (fails ? 1 : 0);
    }
  }
}

}  // namespace vigil::mine::rules
