// The graph of states and actions that have been seen, and short ways through it.
//
// A way through it may join pieces of different runs, which is sound only if the rig has no noise
// and hides no state. So an edge that has ever led to two states is not used, and nor is the whole
// chart if many have.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <unordered_map>
#include <vector>

#include "vigil/mine_loop/steer/grid.h"

namespace vigil::mine {

class Chart {
 public:
  using Node = std::uint32_t;
  static constexpr Node kNowhere = std::numeric_limits<Node>::max();

  struct Edge {
    Node from = kNowhere;
    Node to = kNowhere;
    std::uint64_t action = 0;  ///< Its cell.
    std::uint32_t run = 0;     ///< A step that took it.
    std::uint32_t step = 0;
    bool is_sure = true;
  };
  using Way = std::vector<Edge>;

  /// Adds it if it is new.
  Node node_at(const Spot& spot, const Sight& situation);
  void add_start(Node node);
  void add_edge(const Edge& edge);

  [[nodiscard]] bool is_trusted() const { return surprises_ * 10 <= repeats_; }
  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] Node start() const { return start_; }
  [[nodiscard]] const std::vector<Edge>& edges_from(Node node) const { return places_[node].edges; }
  [[nodiscard]] const Sight& situation_of(Node node) const { return places_[node].situation; }
  [[nodiscard]] const Edge* edge_from(Node node, std::uint64_t action) const;
  /// The states that differ from this one on the given axis alone, and itself.
  [[nodiscard]] const std::vector<Node>& siblings(Node node, std::size_t axis) const;

  /// From the start.
  std::optional<Way> way_to(Node goal);
  /// Looks only near `from`, and for a way of under `limit` steps.
  [[nodiscard]] std::optional<Way> short_cut(Node from, Node goal, std::size_t limit) const;

 private:
  struct Place {
    Sight situation = {};
    std::vector<Edge> edges = {};
    std::vector<std::uint64_t> lines = {};  ///< For each axis, its key in `lines_`.
    Edge arrival = {};                      ///< The last edge of a short way from the start.
    bool is_reached = false;
  };

  void find_ways();

  std::vector<Place> places_;
  std::unordered_map<std::uint64_t, Node> nodes_;
  std::unordered_map<std::uint64_t, std::vector<Node>> lines_;
  std::unordered_map<std::uint64_t, std::size_t> edges_;  ///< Where each is among its place's.
  Node start_ = kNowhere;
  std::size_t repeats_ = 0;
  std::size_t surprises_ = 0;

  std::size_t next_search_ = 0;  ///< The number of edges at which `find_ways` is due.
};

}  // namespace vigil::mine
