#include "vigil/refine/search/peak.h"

#include <algorithm>
#include <map>
#include <utility>

namespace vigil::refine::seek {
namespace {

class Peaks {
 public:
  Peaks(const logic::Graph& graph, std::function<Trend(logic::NodeId)> of,
        std::function<Trend(logic::IntervalId)> width)
      : graph_(graph), of_(std::move(of)), width_(std::move(width)) {}

  /// Whether it rises and then falls; or if not `peak`, falls and then rises.
  bool turns_once(logic::NodeId id, bool peak) {
    if (of_(id) != Trend::Mixed) return true;
    const std::pair key(id, peak);
    if (const auto known = turns_.find(key); known != turns_.end()) return known->second;
    const bool turns = shows_one_turn(graph_[id], peak);
    return turns_[key] = turns;
  }

 private:
  bool shows_one_turn(const logic::Node& node, bool peak) {
    const auto is_flat = [&](std::size_t i) { return of_(node.operands[i]) == Trend::Flat; };
    const auto turns = [&](std::size_t i, bool way) { return turns_once(node.operands[i], way); };
    const auto all_turn = [&](bool may_be_many) {
      const auto moves = [&](logic::NodeId id) { return of_(id) != Trend::Flat; };
      return (may_be_many || std::ranges::count_if(node.operands, moves) == 1) &&
             std::ranges::all_of(node.operands,
                                 [&](logic::NodeId id) { return turns_once(id, peak); });
    };
    const auto exceeds = [&](std::size_t more, std::size_t less) {
      return (is_flat(less) && turns(more, peak)) || (is_flat(more) && turns(less, !peak));
    };
    const auto meets_once = [&] {
      const Trend gap = of_(node.operands[0]) | -of_(node.operands[1]);
      return gap != Trend::Mixed;
    };
    using logic::Op;
    switch (node.op) {
      case Op::Not:
      case Op::Negate: return turns(0, !peak);
      case Op::Whole: return turns(0, peak);
      case Op::And:
      case Op::Min: return all_turn(peak);
      case Op::Or:
      case Op::Max: return all_turn(!peak);
      case Op::Abs: return !peak && of_(node.operands[0]) != Trend::Mixed;
      case Op::Less:
      case Op::LessEqual: return exceeds(1, 0);
      case Op::Greater:
      case Op::GreaterEqual: return exceeds(0, 1);
      case Op::Equal: return peak && meets_once();
      case Op::NotEqual: return !peak && meets_once();
      case Op::Until:
      case Op::Since:
        return !peak && is_flat(0) && turns(1, peak) &&
               width_(std::get<logic::Timing>(node.detail).interval) == Trend::Flat;
      default: return false;
    }
  }

  const logic::Graph& graph_;
  std::function<Trend(logic::NodeId)> of_;
  std::function<Trend(logic::IntervalId)> width_;
  std::map<std::pair<logic::NodeId, bool>, bool> turns_;
};

}  // namespace

bool is_peaked(const logic::Graph& graph, logic::NodeId formula,
               std::function<Trend(logic::NodeId)> of,
               std::function<Trend(logic::IntervalId)> width) {
  return Peaks(graph, std::move(of), std::move(width)).turns_once(formula, true);
}

}  // namespace vigil::refine::seek
