// Lets a condition that chooses rows serve a schema other than the one it was compiled for.
#pragma once

#include <span>

#include "vigil/trace/options.h"
#include "vigil/trace/schema.h"

namespace vigil::mine {

/// If `reading` has such a condition, adds the fields that it reads to the end of the schema, and
/// points it at them. `own` are the fields of the schema that it was compiled for.
void move_filter(std::span<const trace::FieldRequest> own, trace::Schema& schema,
                 trace::ReadOptions& reading);

}  // namespace vigil::mine
