#include "vigil/step/lower/stirring.h"

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "vigil/automata/walk.h"
#include "vigil/step/lower/build.h"
#include "vigil/step/lower/edges.h"
#include "vigil/step/words/masks.h"

namespace vigil::step {
namespace {

/// A disjunction that names each wire once, and that stays shallow however long it grows.
class AnyOf {
 public:
  explicit AnyOf(Function& function) : function_(function) {}

  void add(Expr part) {
    constexpr std::size_t kMostInline = 8;
    if (part.op == Expr::Op::Or) {
      for (Expr& operand : part.operands) add(std::move(operand));
      return;
    }
    if (part.operands.empty() && !leaves_.emplace(part.op, part.id).second) return;
    any_ = either(std::move(any_), std::move(part));
    if (++size_ % kMostInline == 0) any_ = let(function_, function_.body, "stirs", std::move(any_));
  }

  Expr release() && { return std::move(any_); }

 private:
  Function& function_;
  Expr any_ = boolean(false);
  std::size_t size_ = 0;
  std::set<std::pair<Expr::Op, std::int64_t>> leaves_;
};

std::vector<const automata::Drive*> inputs_of(const automata::Network& network,
                                              const automata::Term& term) {
  std::set<automata::WireId> read;
  for_each_part(term, [&](const automata::Term& part) {
    if (part.op == automata::Term::Op::Wire) read.insert(static_cast<automata::WireId>(part.value));
  });
  std::vector<const automata::Drive*> inputs;
  for (const automata::Stage& stage : network.stages) {
    const auto* drive = std::get_if<automata::Drive>(&stage);
    if (drive != nullptr && read.contains(drive->wire)) inputs.push_back(drive);
  }
  return inputs;
}

std::optional<Expr> rows_that_add_to(const logic::Spec& spec, logic::NodeId id, Program& program) {
  const logic::Node& window = spec.graph[id];
  if (window.op == logic::Op::Count) return sifted(spec, window.operands[0], program);
  const auto* field = std::get_if<logic::FieldId>(&spec.graph[window.operands[0]].detail);
  if (field == nullptr) return std::nullopt;
  return sifted({logic::index(*field), Builtin::Has}, program);
}

}  // namespace

Stirring::Stirring(const automata::Module& module, std::span<const logic::Traits> traits,
                   const Exports& exports, std::span<const std::size_t> members)
    : spec_(module.spec), exports_(exports) {
  for (const std::size_t member : members) {
    const automata::Network& network = module.networks[member];
    const auto stirs = network.skips ? automata::stirs_of(spec_, traits, network) : std::nullopt;
    if (!stirs) {
      members_.clear();
      return;
    }
    members_.push_back({network, *stirs, inputs_of(network, stirs->when)});
  }
}

Expr Stirring::on_row(Predicates& predicates, Function& function) const {
  if (members_.empty()) return boolean(true);
  std::map<logic::NodeId, Expr> truths;
  const auto truth_of = [&](logic::NodeId id) {
    if (!truths.contains(id)) truths.emplace(id, predicates.truth(id));
    return truths.at(id);
  };
  AnyOf any(function);
  for (const auto& [network, stirs, inputs] : members_) {
    Unit scratch;
    Edges edges(network, scratch);
    for (const automata::Drive* drive : inputs) {
      const auto* from = std::get_if<automata::Import>(&drive->source);
      edges.drive(drive->wire, from != nullptr ? exports_.wires.at(from->wire)
                                               : truth_of(std::get<logic::NodeId>(drive->source)));
    }
    any.add(edges.lower(stirs.when));
    for (const logic::NodeId id : stirs.windows) {
      const logic::Node& window = spec_.graph[id];
      any.add(window.op == logic::Op::Count ? truth_of(window.operands[0])
                                            : presence(predicates.lower(window.operands[0])));
    }
  }
  return std::move(any).release();
}

std::optional<Expr> Stirring::on_word(Program& program, Function& function) const {
  if (members_.empty()) return std::nullopt;
  const std::size_t sieves = program.sieves.size();
  const auto give_up = [&] {
    program.sieves.resize(sieves);
    return std::nullopt;
  };
  Expr any = no_rows();
  const auto add = [&](Expr rows) {
    any = let(function, function.body, "stirs", mask_of(Expr::Op::Or, any, std::move(rows)));
  };
  for (const auto& [network, stirs, inputs] : members_) {
    Unit scratch;
    const Edges edges(network, scratch);
    Masks masks(network, edges);
    for (const automata::Drive* drive : inputs) {
      const auto* from = std::get_if<automata::Import>(&drive->source);
      std::optional<Expr> rows =
          from != nullptr
              ? sifted({static_cast<std::size_t>(exports_.wires.at(from->wire).id)}, program)
              : sifted(spec_, std::get<logic::NodeId>(drive->source), program);
      if (!rows) return give_up();
      masks[drive->wire] = std::move(*rows);
    }
    add(masks.of(stirs.when));
    for (const logic::NodeId id : stirs.windows) {
      std::optional<Expr> rows = rows_that_add_to(spec_, id, program);
      if (!rows) return give_up();
      add(std::move(*rows));
    }
  }
  return any;
}

}  // namespace vigil::step
