// The JIT back end.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "vigil/jit/cache/cache.h"
#include "vigil/run/monitor.h"
#include "vigil/step/annex.h"
#include "vigil/step/program.h"

namespace vigil::jit {

/// When LLVM optimises the machine code. For the last, see Note [Tuning later].
enum class Tuning : std::uint8_t { Never, AtOnce, Later };

/// Compiles the program once, for any number of monitors. They may run on different threads.
/// `annexes` are those that step::lower gave with it; an engine that makes no monitor needs none.
run::Engine compile(step::Program program, std::vector<step::Annex> annexes, Tuning tuning,
                    std::optional<Cache> cache = std::nullopt);

}  // namespace vigil::jit
