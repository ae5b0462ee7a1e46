// What the passes that rewrite formulas have in common.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <vector>

#include "vigil/automata/construct/folder.h"
#include "vigil/automata/obligations.h"

namespace vigil::passes {

/// Must keep a formula's truth on every row, by Kleene's rules too.
using Rewrite = std::function<logic::NodeId(logic::NodeId)>;

/// Rewrites the formulas of one duty, and returns whether any changed. A violation's Cause follows
/// from the shape of `met`, so that stays as it is if the new shape would blame another.
bool rewrite_duty(automata::Obligations& obligations, std::size_t position, const Rewrite& rewrite);

/// The operands of a chain of `op`, from left to right. A long chain keeps some links whole.
std::vector<logic::NodeId> parts_of(const logic::Graph& graph, logic::NodeId chain, logic::Op op);

/// Rewrites each node once, however many formulas share it.
class Rewriter {
 public:
  explicit Rewriter(logic::Graph& graph) : graph_(graph), f_(graph) {}
  virtual ~Rewriter() = default;

  logic::NodeId operator()(logic::NodeId id);

 protected:
  /// Reports read windows, `prev` and calls as they were written, so these stay as they are: a
  /// rewritten one would be worked out twice.
  logic::NodeId with_new_operands(logic::NodeId id);
  /// The inverse of `parts_of`.
  logic::NodeId chain_of(const std::vector<logic::NodeId>& parts, logic::Op op);

  /// Whether it holds a regular expression or a call, whose error would be lost with it.
  bool may_fail(logic::NodeId id);
  /// Whether a temporal operator takes in its own row, whatever the clock and the constants.
  [[nodiscard]] bool includes_own_row(logic::Timing timing) const;
  [[nodiscard]] bool is(logic::NodeId id, bool truth) const;

  logic::Graph& graph_;
  automata::Folder f_;

 private:
  virtual logic::NodeId rewrite(logic::NodeId id) = 0;

  std::map<logic::NodeId, logic::NodeId> done_;
  std::vector<bool> may_fail_;
};

}  // namespace vigil::passes
