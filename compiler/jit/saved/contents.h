// Writes and reads what the parts of a unit's state hold. See Note [The saved state].
#pragma once

#include "vigil/jit/saved/parts.h"

namespace vigil::jit::saved {

/// No part may be a Table.
void write(Writer& out, const Parts& parts, const Slot* state);
/// Requires parts that `match` gave, and a state as at the start.
void read(Reader& in, const Parts& parts, Slot* state);

void write_tables(Writer& out, const Parts& tables, const Runner& runner);
/// No entry may come after `last_row`.
void read_tables(Reader& in, const Parts& tables, Runner& runner, RowNumber last_row);

}  // namespace vigil::jit::saved
