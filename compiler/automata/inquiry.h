// The part of the automata IR that keeps events in tables, and finds a claim's matches in them.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/claims.h"

namespace vigil::automata {

/// The rows of one type on which a condition holds. Neither formula has a variable.
struct Selection {
  logic::NodeId type;
  logic::NodeId condition;  ///< It is asked only of the rows of that type.

  bool operator==(const Selection&) const = default;
};

/// Has an entry for each row that it selects: the row's number and time, and some values on it.
struct Table {
  std::string name;
  Selection rows;
  std::vector<logic::NodeId> columns = {};
  std::vector<std::vector<std::size_t>> indices = {};  ///< Each finds entries by some columns.
  bool operator==(const Table&) const = default;
};

/// Binds a variable to each of some rows in turn.
struct Lookup {
  logic::VariableId variable;
  Selection rows;
  std::optional<std::size_t> table = std::nullopt;  ///< With none, it is the row being read.
  /// If present, the entries whose columns in this index equal `key`, which has values of the
  /// variables that are bound already.
  std::optional<std::size_t> index = std::nullopt;
  std::vector<logic::NodeId> key = {};
  logic::NodeId rest = {};  ///< What must hold besides, with this variable bound too.
  bool operator==(const Lookup&) const = default;
};

/// Nested look-ups, the outermost first.
using Join = std::vector<Lookup>;

struct Inquiry {
  logic::ClaimId root;
  logic::Strategy::Kind strategy;  ///< Not Automata.
  bool takes_notes = false;
  std::vector<Table> tables = {};
  /// An entry is of no use once its age has left this.
  logic::IntervalId window = logic::kUntimed;
  /// A claim has one for each event. But an Absence has one for each member, which comes first and
  /// takes the match's last row. And with Waiting, every event but the root's first is joined from
  /// the row being read to the instances that wait.
  std::map<logic::ClaimId, std::vector<Join>> joins = {};
  bool operator==(const Inquiry&) const = default;
};

}  // namespace vigil::automata
