#include "vigil/automata/construct/causes.h"

#include <cstddef>

#include "vigil/automata/construct/folder.h"

namespace vigil::automata {
namespace {

using logic::NodeId;

/// Takes a formula apart as Demands::split does, with formulas where that has terms.
class Splitter {
 public:
  Splitter(logic::Graph& graph, NodeId met)
      : goals_(graph, met, true), f_(graph), causes_{f_.constant(false)} {
    split(goals_.root(), f_.constant(true));
  }

  [[nodiscard]] Causes causes(Detail detail) const {
    const bool are_apart = clauses_ == 1 || detail == Detail::First;
    return are_apart ? causes_ : Causes{causes_.at_once};
  }

 private:
  NodeId unmet(Goal g) { return g.truth ? f_.negation(g.formula) : g.formula; }

  void split(Goal g, NodeId asked) {
    if (goals_.is_known(g)) {
      causes_.at_once = f_.either(causes_.at_once, f_.both(asked, unmet(g)));
    } else if (goals_.is_whole(g)) {
      ++clauses_;
      if (goals_.is_lone({g})) causes_.lone.push_back({asked, g});
    } else if (goals_.is_junction(g, false)) {
      split(goals_.operand(g, 0), asked);
      split(goals_.operand(g, 1), asked);
    } else if (const Goals::Junction any = goals_.flatten(g, true); any.later.size() == 1) {
      for (const Goal part : any.known) asked = f_.both(asked, unmet(part));
      split(any.later[0], asked);
    } else {
      ++clauses_;
    }
  }

  Goals goals_;
  Folder f_;
  Causes causes_;
  std::size_t clauses_ = 0;
};

}  // namespace

Causes causes_of(logic::Graph& graph, logic::NodeId met, Detail detail) {
  return Splitter(graph, met).causes(detail);
}

}  // namespace vigil::automata
