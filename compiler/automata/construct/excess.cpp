#include "vigil/automata/construct/excess.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "vigil/automata/construct/ages.h"

namespace vigil::automata {
namespace {

/// Whether it is `first_row`, under which there is only ever one stretch.
bool holds_once(const logic::Graph& graph, logic::NodeId id) {
  const logic::Node& node = graph[id];
  if (node.op == logic::Op::And) {
    return std::ranges::any_of(node.operands, [&](auto part) { return holds_once(graph, part); });
  }
  if (node.op != logic::Op::Not) return false;
  const logic::Node& previous = graph[node.operands[0]];
  const auto* timing = std::get_if<logic::Timing>(&previous.detail);
  if (previous.op != logic::Op::Since || timing->interval != logic::kUntimed) return false;
  const auto* subject = std::get_if<logic::Literal>(&graph[previous.operands[1]].detail);
  return subject != nullptr && *subject == logic::Literal(true);
}

class ExcessBuilder {
 public:
  ExcessBuilder(Builder& builder, const logic::Node& node, std::span<const Term> operands)
      : builder_(builder),
        ages_(builder.graph(), std::get<logic::Timing>(node.detail).interval),
        first_(operands[0]),
        later_(operands[1]),
        opens_(operands[2]),
        goes_on_(operands[3]),
        most_(std::get<std::int64_t>(
            std::get<logic::Literal>(builder.graph()[node.operands[4]].detail))),
        total_(builder.add_register("counted", Sort::Count, Role::Scratch)) {
    const bool single = holds_once(builder.graph(), node.operands[2]);
    const Extent one{.kind = Extent::Kind::Fixed, .entries = 1};
    Extent few = one;
    if (!single && ages_.ends()) few.entries = std::min<std::int64_t>(most_, INT64_MAX - 3) + 3;
    counting_ = builder.add_queue({"counting", {{"base", Sort::Count}, {"time", Sort::Time}}}, few);
    if (ages_.starts_now()) return;
    early_ = builder.add_queue({"early", {{"time", Sort::Time}}},
                               single ? one : Extent{Extent::Kind::Ripening, ages_.interval()});
    begins_ = builder.add_register("begins", Sort::Flag, Role::Scratch);
    opened_ = builder.add_register("opened", Sort::Time, Role::Scratch);
  }

  std::vector<Automaton> build() && {
    std::vector<Automaton> automata{count_row()};
    if (early_) {
      automata.push_back(ripen());
    } else {
      begins_ = opens_ & ages_.reaches_now();
    }
    automata.push_back(admit());
    // With `n` above 0, a stretch cannot be in excess on its first row.
    const Term truth = most_ == 0 ? (later_ & has_entries(counting_)) | (first_ & begins_)
                                  : later_ & has_entries(counting_) & has_enough(count(0));
    automata.back().outputs = {{builder_.add_wire("excess"), truth}};
    return automata;
  }

 private:
  [[nodiscard]] Term has_enough(Term position) const {
    return less(count(most_), total_ - builder_.cell(counting_, std::move(position), 0));
  }

  Automaton count_row() {
    Automaton automaton = stateless("count");
    const Term any = has_entries(counting_);
    add_loop(automaton, Phase::Idle, any & ages_.too_old(builder_.oldest(counting_, 1)),
             {Pop{counting_}});
    add_loop(automaton, Phase::Peek, any & !goes_on_, {Clear{counting_}});
    Actions take{Assign{total_, total_ + select(later_, count(1), count(0))}};
    if (early_) {
      const Term waits = has_entries(*early_);
      add_loop(automaton, Phase::Idle, waits & ages_.too_old(builder_.oldest(*early_, 0)),
               {Pop{*early_}});
      add_loop(automaton, Phase::Peek, waits & !goes_on_, {Clear{*early_}});
      take.emplace_back(Assign{begins_, flag(false)});
    }
    add_loop(automaton, Phase::Take, flag(true), take);
    return automaton;
  }

  /// Of the stretches whose interval begins on one row, the latest lasts longest.
  Automaton ripen() {
    Automaton automaton = stateless("ripen");
    const Term oldest = builder_.oldest(*early_, 0);
    add_loop(automaton, Phase::Peek, has_entries(*early_) & ages_.old_enough(oldest),
             {Assign{begins_, flag(true)}, Assign{opened_, oldest}, Pop{*early_}});
    add_loop(automaton, Phase::Take, opens_ & ages_.admits_now(),
             {Assign{begins_, flag(true)}, Assign{opened_, now()}});
    add_loop(automaton, Phase::Take, opens_, {Push{*early_, {now()}}});
    return automaton;
  }

  Automaton admit() {
    Automaton automaton = stateless("excess");
    const Term base = total_ - select(first_, count(1), count(0));
    const Term any = has_entries(counting_);
    add_loop(automaton, Phase::Peek, begins_ & any & at_most(base, builder_.newest(counting_, 0)),
             {Pop{counting_, true}});
    if (ages_.ends()) {
      add_loop(automaton, Phase::Peek, less(count(1), size(counting_)) & has_enough(count(1)),
               {Pop{counting_}});
    }
    // With no end to the interval, the stretch that has counted most always will have.
    add_loop(automaton, Phase::Take, ages_.ends() ? begins_ : begins_ & !any,
             {Push{counting_, {base, opened_}}});
    return automaton;
  }

  Builder& builder_;
  Ages ages_;
  Term first_;
  Term later_;
  Term opens_;
  Term goes_on_;
  std::int64_t most_;
  Term total_;
  QueueId counting_{};
  std::optional<QueueId> early_;
  Term begins_;          ///< Whether some stretch's interval begins on this row.
  Term opened_ = now();  ///< When the latest of them opened.
};

}  // namespace

std::vector<Automaton> excess_automata(Builder& builder, const logic::Node& node,
                                       std::span<const Term> operands) {
  return ExcessBuilder(builder, node, operands).build();
}

}  // namespace vigil::automata
