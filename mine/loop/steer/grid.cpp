#include "vigil/mine_loop/steer/grid.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>
#include <unordered_map>

namespace vigil::mine {
namespace {

constexpr std::size_t kMostValuesOfAMode = 8;
constexpr double kFineCells = 256;
constexpr std::uint64_t kCellsOfAnInput = 8;

std::uint64_t bits_of_cell(double value) {
  return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0);
}

std::vector<double> thresholds_on(const std::string& field, const std::vector<Rule>& rules) {
  std::set<double> found;
  for (const Rule& rule : rules) {
    for (const Conditions* conditions : {&rule.when, &rule.with, &rule.then}) {
      for (const Condition& condition : *conditions) {
        if (condition.field == field && condition.value.kind == Literal::Kind::Number) {
          found.insert(condition.value.number());
        }
      }
    }
  }
  return {found.begin(), found.end()};
}

/// Each edge is a cell, and so is each gap between two.
template <class Number>
std::size_t place_among(const std::vector<Number>& edges, Number value) {
  const auto next = std::ranges::lower_bound(edges, value);
  const bool is_edge = next != edges.end() && *next == value;
  return 2 * static_cast<std::size_t>(next - edges.begin()) + (is_edge ? 1 : 0);
}

std::optional<Axis> axis_for(const History& history, std::size_t output) {
  if (history.outputs[output].codes.size() == Output::kMostTexts) return std::nullopt;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  bool is_whole = true;
  std::set<double> values;
  for (const PastRun& run : history.runs) {
    for (const Sight& sight : run.sights) {
      const double value = value_in(sight, output);
      if (std::isnan(value)) continue;
      least = std::min(least, value);
      most = std::max(most, value);
      is_whole = is_whole && value == std::floor(value);
      if (values.size() <= kMostValuesOfAMode) values.insert(value);
    }
  }
  Axis axis{.output = output};
  axis.is_number = history.outputs[output].is_number && values.size() > kMostValuesOfAMode;
  if (axis.is_number) {
    const double cells = is_whole ? kFineCells : kFineCells / 4;
    axis.width = std::exp2(std::ceil(std::log2(most / cells - least / cells)));
    if (is_whole) axis.width = std::max(axis.width, 1.0);
  }
  return axis;
}

/// A clock rises on each step. Noise is foretold little better than by chance, whether by its last
/// value alone or with an action.
bool is_clock_or_noise(const History& history, const Axis& axis, const Grid& grid) {
  const auto cell = [&](double value) {
    return bits_of_cell(axis.is_number ? std::floor(value / axis.width / 8) : value);
  };
  std::unordered_map<std::uint64_t, std::size_t> counts;
  std::unordered_map<std::uint64_t, std::uint64_t> sequels;
  std::array<double, 3> guesses = {};
  std::array<double, 3> hits = {};
  double steps = 0;
  double rises = 0;
  for (const PastRun& run : history.runs) {
    for (std::size_t step = 1; step < run.sights.size(); ++step) {
      const double before = value_in(run.sights[step - 1], axis.output);
      const double value = value_in(run.sights[step], axis.output);
      ++steps;
      ++counts[cell(value)];
      if (value > before) ++rises;
      for (std::size_t way = 0; way < hits.size(); ++way) {
        const std::uint64_t action = way < 2 ? grid.cell_of(run.actions[step - way]) : 0;
        const auto [sequel, is_new] = sequels.try_emplace(hash_of(way, cell(before), action));
        if (!is_new) ++guesses[way];
        if (!is_new && sequel->second == cell(value)) ++hits[way];
        sequel->second = cell(value);
      }
    }
  }
  if (steps == 0) return false;
  if (rises == steps) return true;
  std::size_t squares = 0;
  for (const auto& [value, count] : counts) squares += count * count;
  const double by_chance = static_cast<double>(squares) / steps / steps;
  for (std::size_t way = 0; way < hits.size(); ++way) {
    if (hits[way] > guesses[way] * (by_chance + 0.15 * (1 - by_chance))) return false;
  }
  return by_chance < 0.9;
}

}  // namespace

Grid::Grid(const History& history, const std::vector<Rule>& rules) {
  for (const Input& input : history.inputs) {
    const bool is_wide = input.choices.empty() && input.count() > 4 * kCellsOfAnInput;
    strides_.push_back(is_wide ? input.count() / kCellsOfAnInput : 1);
    std::set<std::uint64_t> edges;
    if (is_wide) {
      edges = {0, input.count() - 1};
      for (const double number : thresholds_on(input.name, rules)) {
        edges.insert(input.nearest(number));
      }
    }
    edges_.emplace_back(edges.begin(), edges.end());
  }
  for (std::size_t output = 0; output < history.outputs.size(); ++output) {
    std::optional<Axis> axis = axis_for(history, output);
    if (!axis || is_clock_or_noise(history, *axis, *this)) continue;
    if (axis->is_number) axis->thresholds = thresholds_on(history.outputs[output].name, rules);
    axes_.push_back(std::move(*axis));
  }
}

Spot Grid::spot_of(const Sight& sight) const {
  Spot spot;
  spot.fine.reserve(axes_.size());
  spot.coarse.reserve(axes_.size());
  for (const Axis& axis : axes_) {
    const double value = value_in(sight, axis.output);
    std::uint64_t fine = hash_of(axis.output, bits_of_cell(value));
    std::uint64_t coarse = fine;
    if (axis.is_number && !std::isnan(value)) {
      fine = hash_of(axis.output, bits_of_cell(std::floor(value / axis.width)),
                     place_among(axis.thresholds, value));
      coarse = hash_of(axis.output, bits_of_cell(std::floor(value / axis.width / 8)));
    }
    spot.fine.push_back(fine);
    spot.coarse.push_back(coarse);
    if (!axis.is_number) spot.mode = stir(spot.mode, fine);
    spot.region = stir(spot.region, coarse);
    spot.state = stir(spot.state, fine);
  }
  return spot;
}

std::uint64_t Grid::cell_of(std::size_t input, std::uint64_t value) const {
  return hash_of(input, value / strides_[input], place_among(edges_[input], value));
}

std::uint64_t Grid::cell_of(const Action& action) const {
  std::uint64_t cell = 0;
  for (std::size_t input = 0; input < action.size(); ++input) {
    cell = stir(cell, cell_of(input, action[input]));
  }
  return cell;
}

}  // namespace vigil::mine
