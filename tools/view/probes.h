// The specification whose violations are all that a page draws.
//
// Note [Probes]. No operator's meaning is written here. To learn on which rows something is true, a
// property is made up that fails just there, and is compiled like any other: a *probe*. That of a
// scope keeps the scope and demands `false`; that of a signal fails wherever it has a value, which
// comes with the failure as a reading.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/view/predicates.h"

namespace vigil::view {

/// A position among Probes::spec's properties. Where one is left out, it stands for every row.
using ProbeId = std::size_t;

struct Probe {
  bool is_narrowed = false;  ///< Only the failures of the chosen key count.
  bool is_prompt = false;    ///< It fails on the row that is being read, if at all.
  bool lists_keys = false;
  std::optional<std::size_t> signal = std::nullopt;
};

struct Signal {
  std::string label;
  std::optional<std::size_t> field;  ///< If its cells are the values; else they are readings.
  bool has_probe = false;            ///< Without one, it is that field on every row.
};

struct Lane {
  Predicate predicate;
  ProbeId truth = 0;
  std::optional<ProbeId> among = std::nullopt;
  std::optional<ProbeId> lacking = std::nullopt;  ///< False, with a value missing.
  std::optional<std::size_t> signal = std::nullopt;
  std::optional<std::size_t> against = std::nullopt;
};

/// How one property is drawn.
struct Figure {
  ProbeId violated = 0;
  std::optional<ProbeId> triggered = std::nullopt;
  std::optional<ProbeId> inside = std::nullopt;
  std::optional<ProbeId> among = std::nullopt;  ///< For a scope: the rows of the key.
  std::vector<Lane> lanes = {};
  std::size_t left_out = 0;  ///< Predicates past the most that are drawn.
};

struct Probes {
  logic::Spec spec;  ///< It has the fields of the original.
  std::vector<Probe> probes = {};
  std::vector<Signal> signals = {};
  std::vector<Figure> figures = {};  ///< By the original's properties.

  [[nodiscard]] bool has_readings() const;
};

Probes probes_of(const logic::Spec& spec, bool narrows_to_key);

}  // namespace vigil::view
