// The messages between vigil and a rig, as docs/mine-run.md gives them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/mine_loop/rig/rig.h"

namespace vigil::mine {

inline constexpr int kProtocolVersion = 1;

/// From the rig's first line. Throws RigFailure.
std::vector<Input> read_declaration(std::string_view line);

/// Each ends with a line break.
std::string reset_message(std::uint32_t seed);
std::string step_message(const std::vector<Input>& inputs, const Action& action);

/// Throws RigFailure.
Answer read_answer(std::string_view line, const std::vector<Input>& inputs, const Action& action);

}  // namespace vigil::mine
