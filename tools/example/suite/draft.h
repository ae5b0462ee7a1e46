// A copy of a property, to be changed in one place.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::example {

/// One use of a node: the index of a root, then that of an operand for each step down.
using UsePath = std::vector<std::size_t>;
using NodeChange = std::function<logic::NodeId(logic::NodeId)>;

class Draft {
 public:
  /// Changes add nodes to the graph of `spec`, which must outlive this.
  Draft(logic::Spec& spec, std::size_t original);

  /// The formulas that make up its meaning.
  std::vector<logic::NodeId*> roots();
  /// Its intervals that lie outside those formulas.
  std::vector<logic::IntervalId*> intervals();

  /// `change` sees each node, after its operands have been changed.
  void change_all(const NodeChange& change);
  void change_at(const UsePath& path, const NodeChange& change);

  /// Appends it to the specification's properties, and gives its index.
  std::size_t add();

  logic::Property property;
  std::vector<logic::Claim> claims;  ///< Its own: the root first. Parts are indices into this.

 private:
  logic::ClaimId copy(logic::ClaimId id);

  logic::Spec& spec_;
};

}  // namespace vigil::example
