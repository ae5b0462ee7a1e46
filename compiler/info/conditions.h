// What the form of a condition tells of it. Each test is false where it cannot tell.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::info {

/// Without its Op::Whole.
logic::NodeId bare(const logic::Graph& graph, logic::NodeId id);

/// The nodes and all beneath them.
std::set<logic::NodeId> parts_of(const logic::Graph& graph, std::vector<logic::NodeId> roots);

/// The operands of a chain of `op`, each once and from the left.
std::vector<logic::NodeId> terms_of(const logic::Graph& graph, logic::NodeId id, logic::Op op);

bool is_constant(const logic::Graph& graph, logic::NodeId id, bool truth);

/// The `a` of `previous a`, with no interval.
std::optional<logic::NodeId> previous_of(const logic::Graph& graph, logic::NodeId id);

/// Whether it compares the event field with a string.
bool is_event_test(const logic::Spec& spec, logic::NodeId id);

/// Whether it is never true on two rows running, as `rise(a)` is not.
bool is_edge(const logic::Graph& graph, logic::NodeId id);

/// Whether it stands for something that happens, rather than a state: an edge or an event test.
bool is_occurrence(const logic::Spec& spec, logic::NodeId id);

/// Whether `b` is true on every row where `a` is.
bool implies(const logic::Graph& graph, logic::NodeId a, logic::NodeId b);

/// Whether both compare one value with a number, and some value satisfies them both.
bool overlap(const logic::Spec& spec, logic::NodeId a, logic::NodeId b);

}  // namespace vigil::info
