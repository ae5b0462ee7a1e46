// Finds where a property uses a const.
#pragma once

#include <cstddef>
#include <optional>

#include "vigil/refine/search/subject.h"

namespace vigil::refine::seek {

/// As a value, and not as a bound.
bool reads_constant(const logic::Graph& graph, logic::NodeId root, logic::ConstantId constant);

/// Adds what it finds to the subject's roles. `twin` is the subject's text with another value.
std::optional<Use> find_use(Subject& subject, const logic::Spec& twin, std::size_t property);

}  // namespace vigil::refine::seek
