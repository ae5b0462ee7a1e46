// `vigil mine --run`: mining with a rig.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "command_line.h"
#include "vigil/mine_loop/loop.h"
#include "vigil/trace/duration.h"

namespace vigil::cli {

struct RunFlags {
  std::optional<std::string> command;
  mine::LoopOptions loop;
  std::optional<trace::Duration> timeout;
};

void add_flags(Command command, RunFlags& flags);

/// Gives `say` each round and how the loop ended. Ctrl-C ends the loop, and not the program.
mine::LoopResult mine_with_rig(const RunFlags& flags, std::vector<mine::Source> sources,
                               mine::Request request, mine::Progress progress,
                               const std::function<void(const std::string&)>& say);

/// The JSON of the report's `run`.
std::string json_of_run(const RunFlags& flags, const mine::LoopResult& result);

}  // namespace vigil::cli
