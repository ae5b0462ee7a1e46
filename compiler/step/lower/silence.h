// When a network may fail while no row comes.
#pragma once

#include <optional>
#include <vector>

#include "vigil/step/annex.h"
#include "vigil/step/lower/edges.h"

namespace vigil::step {

/// Gathers a unit's Deadline, stage by stage.
class Silence {
 public:
  explicit Silence(const automata::Network& network);

  /// What follows is about the stage at this position.
  void enter(std::size_t stage) { matters_ = stages_that_matter_[stage]; }
  /// Its Idle edges are taken when time passes, for as long as `follows_clock` holds.
  void add(const Edges& edges, const Machine& machine, const Expr& follows_clock);
  /// The stage has something to do at once if this holds.
  void add_ready(Expr ready);
  /// A key's trace ends at this time. Requires a unit with a Rest.
  void add_end(const Unit& unit, Expr time);

  std::optional<Deadline> deadline() &&;

 private:
  void add_time(Expr time);

  std::vector<bool> stages_that_matter_;
  bool matters_ = false;
  std::optional<Deadline> deadline_;
};

}  // namespace vigil::step
