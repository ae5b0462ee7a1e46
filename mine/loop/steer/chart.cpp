#include "vigil/mine_loop/steer/chart.h"

#include <algorithm>

namespace vigil::mine {

Chart::Node Chart::node_at(const Spot& spot, const Sight& situation) {
  const auto [known, is_new] = nodes_.try_emplace(spot.state, static_cast<Node>(places_.size()));
  if (!is_new) return known->second;
  Place& place = places_.emplace_back();
  place.situation = situation;
  std::uint64_t all = 0;
  for (const std::uint64_t cell : spot.fine) all += cell;
  for (const std::uint64_t cell : spot.fine) {
    place.lines.push_back(all - cell);
    lines_[all - cell].push_back(known->second);
  }
  return known->second;
}

void Chart::add_start(Node node) {
  if (start_ == kNowhere) start_ = node;
  if (start_ != node) surprises_ += 10;  // It spoils every way of that run.
  places_[start_].is_reached = true;
}

const Chart::Edge* Chart::edge_from(Node node, std::uint64_t action) const {
  const auto found = edges_.find(hash_of(node, action));
  return found == edges_.end() ? nullptr : &places_[node].edges.at(found->second);
}

void Chart::add_edge(const Edge& edge) {
  std::vector<Edge>& edges = places_[edge.from].edges;
  const auto [position, is_new] = edges_.try_emplace(hash_of(edge.from, edge.action), edges.size());
  if (is_new) {
    edges.push_back(edge);
    if (places_[edge.from].is_reached && !places_[edge.to].is_reached) {
      places_[edge.to].arrival = edge;
      places_[edge.to].is_reached = true;
    }
    return;
  }
  Edge& known = edges.at(position->second);
  ++repeats_;
  if (known.to == edge.to) return;
  ++surprises_;
  if (known.is_sure) next_search_ = 0;
  known.is_sure = false;
}

const std::vector<Chart::Node>& Chart::siblings(Node node, std::size_t axis) const {
  return lines_.at(places_[node].lines[axis]);
}

void Chart::find_ways() {
  for (Place& place : places_) place.is_reached = false;
  places_[start_].is_reached = true;
  std::vector<Node> queue{start_};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Edge& edge : places_[queue[next]].edges) {
      if (!edge.is_sure || places_[edge.to].is_reached) continue;
      places_[edge.to].arrival = edge;
      places_[edge.to].is_reached = true;
      queue.push_back(edge.to);
    }
  }
  next_search_ = edges_.size() + edges_.size() / 64 + 1;
}

std::optional<Chart::Way> Chart::way_to(Node goal) {
  if (edges_.size() >= next_search_) find_ways();
  if (!places_[goal].is_reached) return std::nullopt;
  Way way;
  for (Node node = goal; node != start_; node = way.back().from) {
    way.push_back(places_[node].arrival);
  }
  std::ranges::reverse(way);
  return way;
}

std::optional<Chart::Way> Chart::short_cut(Node from, Node goal, std::size_t limit) const {
  constexpr std::size_t kMostNodes = 400;
  std::vector<bool> is_seen(places_.size());
  is_seen[from] = true;
  struct Visit {
    Node node;
    const Edge* by;
    std::size_t previous;
    std::size_t depth;
  };
  std::vector<Visit> queue{{from, nullptr, 0, 0}};
  for (std::size_t next = 0; next < queue.size() && queue[next].depth < limit; ++next) {
    const Visit visit = queue[next];
    if (visit.node == goal) {
      Way way;
      for (std::size_t at = next; at != 0; at = queue[at].previous) way.push_back(*queue[at].by);
      std::ranges::reverse(way);
      return way;
    }
    if (next > kMostNodes) continue;
    for (const Edge& edge : places_[visit.node].edges) {
      if (!edge.is_sure || is_seen[edge.to]) continue;
      is_seen[edge.to] = true;
      queue.push_back({edge.to, &edge, next, visit.depth + 1});
    }
  }
  return std::nullopt;
}

}  // namespace vigil::mine
