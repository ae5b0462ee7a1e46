// A rig that is a command.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "vigil/mine_loop/rig/rig.h"

namespace vigil::mine {

/// Starts the command and reads its declaration. It has `timeout` for each line, and to exit. Its
/// process group is ended with the rig, or as soon as it fails. Throws RigFailure or Cancelled.
std::unique_ptr<Rig> start_rig(const std::string& command, std::chrono::milliseconds timeout,
                               std::function<bool()> is_cancelled = {});

}  // namespace vigil::mine
