#include "vigil/mine_loop/steer/plots.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace vigil::mine {
namespace {

constexpr std::size_t kEndlessWalk = std::numeric_limits<std::size_t>::max();

/// The part of the chart in which a stretch stays open, and from which it can come to a strike.
class StretchChart {
 public:
  StretchChart(const Aim& aim, const Chart& chart, const History& history) : stops_(chart.size()) {
    const auto strikes = [&](const Chart::Edge& edge) {
      const PastRun& run = history.runs[edge.run];
      return aim.strike.pass(run.sights[edge.step]) && aim.strike.pass(run.actions[edge.step]);
    };
    for (Chart::Node node = 0; node < chart.size(); ++node) {
      for (const Chart::Edge& edge : chart.edges_from(node)) {
        if (!edge.is_sure) continue;
        const PastRun& run = history.runs[edge.run];
        const bool stays_open = aim.age_after(2, run, edge.step) == 3;
        if (aim.age_after(0, run, edge.step) > 0) openings_.push_back(&edge);
        if (stays_open) stops_[edge.to].entries.push_back(&edge);
        if (aim.is_to_close ? !stays_open : strikes(edge)) stops_[node].blow = &edge;
      }
    }
    // A change takes two rows: one without the value, and then the blow.
    is_change_ = std::ranges::count(aim.strike.outputs, Test::Becomes, &Probe::test) > 0;
    for (Stop& stop : stops_) {
      if (stop.blow == nullptr) continue;
      if (!is_change_) stop.soonest = {stop.blow, 1};
      for (const Chart::Edge* edge : stop.entries) {
        if (is_change_ && !strikes(*edge)) stops_[edge->from].soonest = {edge, 1};
      }
    }
    find_soonest();
    if (aim.is_to_stall) find_latest();
  }

  [[nodiscard]] const std::vector<const Chart::Edge*>& openings() const { return openings_; }
  /// Higher is better, and 0 is of no use.
  [[nodiscard]] std::size_t worth(Chart::Node node, bool stalls) const {
    const Stop& stop = stops_[node];
    if (stop.soonest.steps == 0) return 0;
    return stalls ? stop.latest.steps : kEndlessWalk - stop.soonest.steps;
  }

  void walk(Chart::Node node, std::size_t stall, Chart::Way& way) const {
    for (; stall > 0 && stops_[node].latest.steps > 1; --stall) {
      way.push_back(*stops_[node].latest.edge);
      node = way.back().to;
    }
    for (std::size_t left = stops_[node].soonest.steps; left > 0; --left) {
      way.push_back(*stops_[node].soonest.edge);
      node = way.back().to;
    }
    if (is_change_) way.push_back(*stops_[node].blow);
  }

 private:
  struct Turn {
    const Chart::Edge* edge = nullptr;
    std::size_t steps = 0;
  };
  struct Stop {
    std::vector<const Chart::Edge*> entries;
    const Chart::Edge* blow = nullptr;
    Turn soonest;
    Turn latest;
  };

  void find_soonest() {
    for (Chart::Node node = 0; node < stops_.size(); ++node) {
      if (stops_[node].soonest.steps > 0) useful_.push_back(node);
    }
    for (std::size_t next = 0; next < useful_.size(); ++next) {
      const Stop& stop = stops_[useful_[next]];
      for (const Chart::Edge* edge : stop.entries) {
        if (stops_[edge->from].soonest.steps > 0) continue;
        stops_[edge->from].soonest = {edge, stop.soonest.steps + 1};
        useful_.push_back(edge->from);
      }
    }
  }

  /// Peels off the states that lead to no cycle. What is left can stall for ever.
  void find_latest() {
    std::vector<std::size_t> exits(stops_.size());
    for (const Chart::Node node : useful_) {
      stops_[node].latest = {nullptr, 1};
      for (const Chart::Edge* edge : stops_[node].entries) ++exits[edge->from];
    }
    std::vector<Chart::Node> peeled;
    for (const Chart::Node node : useful_) {
      if (exits[node] == 0) peeled.push_back(node);
    }
    for (std::size_t next = 0; next < peeled.size(); ++next) {
      const Stop& stop = stops_[peeled[next]];
      for (const Chart::Edge* edge : stop.entries) {
        Turn& latest = stops_[edge->from].latest;
        if (stop.latest.steps >= latest.steps) latest = {edge, stop.latest.steps + 1};
        if (--exits[edge->from] == 0) peeled.push_back(edge->from);
      }
    }
    for (const Chart::Node node : useful_) {
      if (exits[node] == 0) continue;
      for (const Chart::Edge* edge : stops_[node].entries) {
        stops_[edge->from].latest = {edge, kEndlessWalk};
      }
    }
  }

  std::vector<Stop> stops_;
  bool is_change_ = false;
  std::vector<Chart::Node> useful_;
  std::vector<const Chart::Edge*> openings_;
};

}  // namespace

std::optional<Chart::Way> plot_against(const Aim& aim, Chart& chart, const History& history,
                                       std::size_t stall) {
  const StretchChart stretch(aim, chart, history);
  std::optional<Chart::Way> best;
  std::size_t most = aim.starts_open ? stretch.worth(chart.start(), aim.is_to_stall) : 0;
  if (most > 0) best.emplace();
  for (const Chart::Edge* opening : stretch.openings()) {
    const std::size_t worth = stretch.worth(opening->to, aim.is_to_stall);
    if (worth <= most) continue;
    std::optional<Chart::Way> way = chart.way_to(opening->from);
    if (!way) continue;
    way->push_back(*opening);
    best = std::move(way);
    most = worth;
  }
  if (best) {
    stretch.walk(best->empty() ? chart.start() : best->back().to, aim.is_to_stall ? stall : 0,
                 *best);
  }
  return best;
}

}  // namespace vigil::mine
