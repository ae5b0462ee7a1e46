#include "vigil/automata/ranges.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

namespace vigil::automata {
namespace {

using Op = Term::Op;

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Doubles have infinities, and are exact for sums of 32-bit integers.
struct Limits {
  double least = -kInfinity;
  double most = kInfinity;
  bool operator==(const Limits&) const = default;
};

Limits exactly(std::int64_t value) {
  if (value < INT32_MIN || value > UINT32_MAX) return {};
  return {static_cast<double>(value), static_cast<double>(value)};
}

Limits hull(Limits a, Limits b) { return {std::min(a.least, b.least), std::max(a.most, b.most)}; }

/// To the next end of an integer type, which is all that matters, and is reached in a few rounds.
Limits widened(Limits bounds) {
  Limits wide;
  for (const double values : {0x1p32, 0x1p31, 0x1p16, 0x1p15, 0x1p8, 0x1p7}) {
    if (bounds.most < values) wide.most = values - 1;
  }
  for (const double least : {-0x1p31, -0x1p15, -0x1p7, 0.0}) {
    if (bounds.least >= least) wide.least = least;
  }
  return wide;
}

class RangeAnalysis {
 public:
  explicit RangeAnalysis(const Network& network) {
    for (const Register& reg : network.registers) {
      always_.push_back(reg.sort == Sort::Count ? widened(exactly(reg.initial)) : Limits());
    }
    while (std::exchange(has_grown_, false)) {
      for (const Stage& stage : network.stages) {
        if (const auto* automaton = std::get_if<Automaton>(&stage)) run(*automaton);
        if (const auto* replay = std::get_if<Replay>(&stage)) {
          for (const Automaton& automaton : replay->automata) run(automaton);
          run(replay->consume, {});
        }
      }
    }
  }

  [[nodiscard]] Limits operator[](std::size_t reg) const { return always_[reg]; }

 private:
  /// What is known of some registers at one point of an edge, beyond what always holds.
  using Known = std::map<std::int64_t, Limits>;

  void run(const Automaton& automaton) {
    // An edge is taken only where those before it are not enabled.
    std::map<std::pair<Phase, LocationId>, Known> otherwise;
    for (const Edge& edge : automaton.edges) {
      Known& before = otherwise[{edge.phase, edge.from}];
      run(edge.actions, given(edge.guard, true, before));
      before = given(edge.guard, false, before);
    }
  }

  void run(const Actions& actions, Known known) {
    for (const Action& action : actions) {
      const auto* assign = std::get_if<Assign>(&action);
      if (assign == nullptr || assign->place.op != Op::Register) continue;
      const Limits value = bounds_of(assign->value, known);
      known[assign->place.value] = value;
      Limits& always = always_[assign->place.value];
      const Limits grown = widened(hull(always, value));
      has_grown_ = has_grown_ || grown != always;
      always = grown;
    }
  }

  [[nodiscard]] Limits bounds_of(const Term& term, const Known& known) const {
    const std::vector<Term>& parts = term.operands;
    if (term.sort != Sort::Count) return {};
    if (term.op == Op::Constant) return exactly(term.value);
    if (term.op == Op::Register) {
      return known.contains(term.value) ? known.at(term.value) : always_[term.value];
    }
    if (term.op == Op::Select) {
      return hull(bounds_of(parts[1], given(parts[0], true, known)),
                  bounds_of(parts[2], given(parts[0], false, known)));
    }
    if (term.op != Op::Add && term.op != Op::Subtract) return {};
    const Limits a = bounds_of(parts[0], known);
    const Limits b = bounds_of(parts[1], known);
    return term.op == Op::Add ? Limits{a.least + b.least, a.most + b.most}
                              : Limits{a.least - b.most, a.most - b.least};
  }

  [[nodiscard]] Known given(const Term& guard, bool truth, Known known) const {
    const std::vector<Term>& parts = guard.operands;
    if (guard.op == Op::Not) return given(parts[0], !truth, std::move(known));
    if (guard.op == (truth ? Op::And : Op::Or)) {
      return given(parts[1], truth, given(parts[0], truth, std::move(known)));
    }
    if (guard.op == Op::Less || guard.op == Op::LessEqual) {
      const bool is_strict = (guard.op == Op::Less) == truth;
      order(parts[truth ? 0 : 1], parts[truth ? 1 : 0], is_strict ? 1 : 0, known);
    } else if (guard.op == Op::Equal && truth) {
      order(parts[0], parts[1], 0, known);
      order(parts[1], parts[0], 0, known);
    }
    return known;
  }

  /// Learns that `low + gap <= high`.
  void order(const Term& low, const Term& high, double gap, Known& known) const {
    const Limits a = bounds_of(low, known);
    const Limits b = bounds_of(high, known);
    if (low.op == Op::Register) known[low.value] = {a.least, std::min(a.most, b.most - gap)};
    if (high.op == Op::Register) known[high.value] = {std::max(b.least, a.least + gap), b.most};
  }

  std::vector<Limits> always_;
  bool has_grown_ = true;
};

}  // namespace

std::vector<std::optional<Range>> narrow_ranges(const Network& network) {
  const RangeAnalysis analysis(network);
  std::vector<std::optional<Range>> ranges(network.registers.size());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const auto [least, most] = analysis[i];
    const bool is_hosts =
        network.registers[i].role == Role::Shared || network.triggers == static_cast<RegisterId>(i);
    if (is_hosts || std::isinf(least) || most >= (least < 0 ? 0x1p31 : 0x1p32)) continue;
    ranges[i] = {static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)};
  }
  return ranges;
}

}  // namespace vigil::automata
