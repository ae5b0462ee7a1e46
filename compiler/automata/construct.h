// From logic to automata.
#pragma once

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

/// Builds one network for each property, whatever its shape.
Module construct(logic::Spec spec, const Options& options = {});

}  // namespace vigil::automata
