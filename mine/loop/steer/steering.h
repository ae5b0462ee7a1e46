#pragma once

#include <cstdint>

namespace vigil::mine {

/// How a rig's inputs are chosen.
enum class Steering : std::uint8_t { Guided, Random };

}  // namespace vigil::mine
