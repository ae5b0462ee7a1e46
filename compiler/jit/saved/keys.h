// Writes and reads a group's keys, with their timers and states. See Note [The saved state].
#pragma once

#include <span>

#include "vigil/jit/key_group.h"
#include "vigil/jit/saved/parts.h"

namespace vigil::jit::saved {

/// `parts` has those of a key, by property. Time has passed up to `now`.
void write_keys(Writer& out, KeyGroup& group, std::span<const Parts> parts, Ticks now);
/// Requires a group that has read no row, and parts that `match` gave.
void read_keys(Reader& in, KeyGroup& group, std::span<const Parts> parts, Ticks now);

}  // namespace vigil::jit::saved
