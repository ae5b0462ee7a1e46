// The fixed side of a comparison: its value, and where it can be edited.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "vigil/logic/spec.h"

namespace vigil::view {

struct Threshold {
  double value = 0;
  std::string constant = {};
  std::optional<Span> digits = std::nullopt;
};

/// Whether it or a part of it has an operator that passes the test.
bool has_op(const logic::Graph& graph, logic::NodeId id, bool (*test)(logic::Op));

/// Whether it may differ from one row to another.
bool varies(const logic::Graph& graph, logic::NodeId id);

/// Of an operand that does not vary. Nothing unless it is a finite number.
std::optional<Threshold> threshold_of(const logic::Spec& spec, const logic::Property& property,
                                      logic::NodeId comparison, std::size_t side);

}  // namespace vigil::view
