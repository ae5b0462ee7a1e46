#include "vigil/step/words/words.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/latches.h"
#include "vigil/step/walk.h"
#include "vigil/step/words/masks.h"
#include "vigil/step/words/outlook.h"
#include "vigil/step/words/rows.h"
#include "vigil/step/words/since.h"

namespace vigil::step {
namespace {

using Op = Expr::Op;

/// Lowers the stages that run ahead.
class Ahead {
 public:
  Ahead(const automata::Network& network, Masks& masks, Function& function)
      : network_(network), masks_(masks), function_(function) {}

  /// One loop gathers the predicates that no sieve gives.
  void add_inputs(const logic::Spec& spec, const Lowered& lowered, Program& program) {
    Block row;
    Predicates predicates = lowered.predicates.nested(function_, row, {}, this_row());
    for (const automata::Stage& stage : network_.stages) {
      const auto* drive = std::get_if<automata::Drive>(&stage);
      if (drive == nullptr || std::holds_alternative<automata::Term>(drive->source)) continue;
      if (const auto* import = std::get_if<automata::Import>(&drive->source)) {
        const Expr& flag = lowered.exports.wires.at(import->wire);
        define(drive->wire, flag.op == Op::Shared
                                ? sifted({static_cast<std::size_t>(flag.id)}, program)
                                : mask_of(Op::Spread, flag));
      } else if (const auto* hint = std::get_if<automata::Foresight>(&drive->source)) {
        define(drive->wire, foreseen(spec, *hint, program));
      } else if (auto mask = sifted(spec, std::get<logic::NodeId>(drive->source), program)) {
        define(drive->wire, std::move(*mask));
      } else {
        const Expr so_far = define(drive->wire, no_rows());
        const Expr truth = lowest_bit(predicates.truth(std::get<logic::NodeId>(drive->source)));
        row.push_back({Assign{so_far, mask_of(Op::Add, mask_of(Op::Add, so_far, so_far), truth)}});
      }
    }
    if (row.empty()) return;
    const Expr left = let(function_, function_.body, "left", rows_in_word());
    row.insert(row.begin(), {{Assign{left, minus(left, count(1))}}, move_to(left)});
    function_.body.push_back(as_long_as(is_positive(left), std::move(row)));
  }

  void add(const automata::Drive& drive) {
    const auto* term = std::get_if<automata::Term>(&drive.source);
    if (term != nullptr) define(drive.wire, masks_.of(*term));
  }

  /// An adder's carry is a latch: a bit that is set in both addends starts it, and one that is set
  /// in either keeps it going. The sum then shows the carry into each bit.
  void add(const Machine& machine, const automata::Latch& latch) {
    const auto named = [&](const char* what, Expr mask) {
      return let(function_, function_.body, machine.automaton->name + what, std::move(mask));
    };
    const auto location = [&](std::int64_t id) {
      return Expr{Op::Integer, Type::Location, id,
                  static_cast<std::uint32_t>(machine.location->id)};
    };
    const Expr enters = named(" enters", masks_.of(latch.enters));
    const Expr stays = named(" stays", masks_.of(latch.stays));
    const Expr carry = lowest_bit(equal(*machine.location, location(1)));
    const Expr sum = mask_of(Op::Add, mask_of(Op::Add, enters, stays), carry);
    const Expr before = named(" before", mask_of(Op::Xor, sum, mask_of(Op::Xor, enters, stays)));
    const Expr after = named(" after", mask_of(Op::Or, enters, mask_of(Op::And, stays, before)));
    function_.body.push_back(
        {Assign{*machine.location,
                pick(bit(after, minus(rows_in_word(), count(1))), location(1), location(0))}});
    for (const bool before_row : {true, false}) {
      for (const automata::Output& output : machine.automaton->outputs) {
        if (output.before_row != before_row) continue;
        define(output.wire, masks_.of(output.value, machine, before_row ? &before : &after));
      }
    }
  }

  void add(const Machine& machine, const automata::Recall& recall, const Lowered& lowered) {
    masks_[machine.automaton->outputs[0].wire] =
        lower_since(recall, machine, masks_, lowered.edges, lowered.unit, function_);
  }

 private:
  static Expr lowest_bit(Expr truth) {
    return mask_of(Op::And, mask_of(Op::Spread, std::move(truth)), integer(Type::Mask, 1));
  }

  Expr define(automata::WireId wire, Expr mask) {
    const std::string& name = network_.wires[automata::index(wire)].name;
    return masks_[wire] = let(function_, function_.body, name, std::move(mask));
  }

  const automata::Network& network_;
  Masks& masks_;
  Function& function_;
};

/// The statements that end the common unit's word.
Block export_masks(const Exports& exports, Masks& masks, Remainder& rest, Function& function) {
  Block block;
  for (const auto& [wire, flag] : exports.wires) {
    if (flag.op != Op::Shared) continue;
    const bool is_ahead = rest.ahead[automata::index(wire)];
    if (!is_ahead) rest.collected[wire] = let(function, function.body, "so far", no_rows());
    block.push_back({Assign{flag, is_ahead ? masks[wire] : rest.collected[wire]}});
  }
  return block;
}

}  // namespace

std::optional<Function> lower_words(const logic::Spec& spec, const automata::Network& network,
                                    const Lowered& lowered, Program& program) {
  std::vector<bool> ahead(network.wires.size());
  const auto needs_words = [&](const automata::Stage& stage) {
    const auto* drive = std::get_if<automata::Drive>(&stage);
    return runs_ahead(spec.graph, network, stage, ahead) &&
           (drive == nullptr || std::holds_alternative<automata::Foresight>(drive->source));
  };
  if (network.per_key || !(network.skips || std::ranges::any_of(network.stages, needs_words)) ||
      !suits_words(spec, network)) {
    return std::nullopt;
  }

  Function function{"words"};
  Masks masks(network, lowered.edges);
  Ahead first(network, masks, function);
  first.add_inputs(spec, lowered, program);
  Remainder rest{.ahead = std::vector<bool>(network.wires.size())};
  auto next_machine = lowered.machines.begin();
  for (const automata::Stage& stage : network.stages) {
    const auto* drive = std::get_if<automata::Drive>(&stage);
    const Machine machine = drive == nullptr ? *next_machine++ : Machine();
    if (!runs_ahead(spec.graph, network, stage, rest.ahead)) {
      rest.stages.push_back(&stage);
      rest.machines.push_back(machine);
    } else if (drive != nullptr) {
      first.add(*drive);
    } else if (const auto latch = latch_of(*machine.automaton, rest.ahead)) {
      first.add(machine, *latch);
    } else {
      first.add(machine, recall_of(spec.graph, network, *machine.automaton).value(), lowered);
    }
  }
  const Block exporting =
      lowered.is_common ? export_masks(lowered.exports, masks, rest, function) : Block();
  lower_rows(network, std::move(rest), lowered, masks, function);
  append(function.body, exporting);
  remove_unused_locals(function);
  return function;
}

}  // namespace vigil::step
