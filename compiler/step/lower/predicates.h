// Lowers what is worked out from one row's fields, with the state that `prev`, `hold` and
// windows need.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/step/lower/scalars.h"
#include "vigil/step/lower/windows.h"
#include "vigil/step/program.h"

namespace vigil::step {

/// The function that works an operator out. `on_text` is whether all of its operands are texts.
Builtin builtin_for(logic::Op op, bool on_text);

/// Nodes that are lowered already.
using Known = std::map<logic::NodeId, Operand>;

/// The node for which each of some variables and queues keeps its state.
struct Origins {
  std::map<std::size_t, logic::NodeId> variables;
  std::map<std::size_t, logic::NodeId> queues;
};

class Predicates {
 public:
  Predicates(const logic::Spec& spec, Program& program, Unit& unit)
      : Predicates(spec, program, unit, unit.step, unit.step.body) {}

  /// One that appends to another block, for nodes that need no state, and whose fields and
  /// variables are all `known`. If a tool fails, it names `row`.
  [[nodiscard]] Predicates nested(Function& function, Block& block, Known known, Expr row) const;

  /// Appends what the formula needs to the unit's `step` or the block, and returns the local with
  /// its truth.
  Expr truth(logic::NodeId formula);
  /// The same for a value.
  Operand lower(logic::NodeId id);
  /// Gives the truth of a temporal formula, for the windows that count it.
  void feed(logic::NodeId formula, Expr truth);
  /// Has it take these values in place of working them out. They must outlive it.
  void take(const Known& shared) { shared_ = &shared; }

  [[nodiscard]] bool looks_back() const { return remembers_ || !windows_.empty(); }
  [[nodiscard]] const Windows& windows() const { return windows_; }
  [[nodiscard]] const Origins& origins() const { return origins_; }

  /// Appends the statements that remember this row for the next. Call it last.
  void remember_row();

 private:
  Predicates(const logic::Spec& spec, Program& program, Unit& unit, Function& function,
             Block& block)
      : spec_(spec),
        program_(program),
        unit_(unit),
        function_(function),
        block_(block),
        windows_(spec.graph, unit) {}

  Operand build(logic::NodeId id);
  Operand operate(logic::Op op, logic::Kind result, const std::vector<logic::NodeId>& ids);
  Operand literal(const logic::Literal& value);
  Operand field(logic::FieldId id);
  /// Variables that start missing, and the statements that copy `source` into them.
  Operand remember(const std::string& name, const Operand& source, logic::Kind kind, Block& copy);
  Operand list(const logic::Node& node);
  Operand use(logic::NodeId id, Tool tool);
  Expr named(const std::string& name, Expr value);
  [[nodiscard]] std::string text_of(logic::NodeId id) const;

  const logic::Spec& spec_;
  Program& program_;
  Unit& unit_;
  Function& function_;
  Block& block_;
  Expr row_ = this_row();
  Windows windows_;
  bool remembers_ = false;
  Origins origins_;
  Known lowered_;
  const Known* shared_ = nullptr;
  std::map<logic::NodeId, Block> updates_;
};

}  // namespace vigil::step
