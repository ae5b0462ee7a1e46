// The level between logic and automata: each property as formulas over the whole trace.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "vigil/automata/claims/streams.h"
#include "vigil/automata/construct/obligation.h"
#include "vigil/automata/module.h"
#include "vigil/logic/spec.h"

namespace vigil::automata {

struct Options {
  Detail detail = Detail::Count;
  /// A property with a probability counts its triggers and its violations regardless.
  bool count_triggers = true;
  bool explains = false;  ///< Whether a violation comes with clues and readings, or notes.
  /// Whether notes tell why a claim holds, too. Every claim then has Strategy::Kind::Tables.
  bool explains_all = false;
};

/// What one property asks of a trace.
struct Duty {
  /// None for a claim that is judged from tables.
  std::optional<Obligation> obligation;
  std::optional<Stream> stream;  ///< For a claim that became formulas.
  /// If not 0, what looks ahead with no time bound becomes one deterministic automaton, wherever
  /// that takes no more locations than this.
  std::size_t deterministic_within = 0;
  /// Whether what looks ahead blames Cause::Later, as it did before a pass left one operator of it.
  bool blames_later = false;
  /// Whether rows that Foresight settles are kept from the automata.
  bool foresees = false;
};

struct Obligations {
  /// Reports are worded from its properties, so a pass adds to its graph and changes nothing else.
  logic::Spec spec;
  Options options;
  std::vector<Duty> duties;  ///< By property.
  /// Formulas that do not look ahead, which Module::common works out once for all properties.
  std::vector<logic::NodeId> shared;
};

/// A probability needs the count, whatever the options say.
Detail detail_of(const logic::Property& property, const Options& options);

/// Removes scopes, and chooses each claim's strategy, which it writes into the property.
Obligations obligations_of(logic::Spec spec, const Options& options = {});

}  // namespace vigil::automata
