// Cuts a specification down to some of its properties.
#pragma once

#include <cstddef>
#include <span>

#include "vigil/logic/spec.h"

namespace vigil::change {

/// These properties, in this order, with just the fields, intervals, claims and functions that they
/// use, all numbered anew. A field is still read as the whole reads it, and the source, the clock
/// and the layout are the whole's. Spec::where is left out, since it belongs to the trace.
/// Requires a specification as it was checked.
logic::Spec only(const logic::Spec& spec, std::span<const std::size_t> properties);

inline logic::Spec only(const logic::Spec& spec, std::size_t property) {
  return only(spec, std::span(&property, 1));
}

}  // namespace vigil::change
