// Checks a source for as long as it lasts: all of a live `vigil check` that comes after compiling.
//
// Note [One loop]. One thread reads, checks and reports. A source waits by calling back, and in
// those calls the wall clock fires deadlines, checkpoints are taken and figures are posted. So each
// of them sees the check between two batches, and none needs a lock.
//
// Note [No violation lost]. A checkpoint is taken only after the violations before it have been
// written, and it has those that the handler has yet to finish with. Whatever came after it is
// read, and reported, again.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "vigil/live/bell.h"
#include "vigil/live/checkpoint_file.h"
#include "vigil/live/handler.h"
#include "vigil/live/roster/revising.h"
#include "vigil/live/source.h"
#include "vigil/report/check_all.h"

namespace vigil::live {

struct Saving {
  const CheckpointFile* file;
  std::string automata;  ///< Those of the engine.
  std::chrono::nanoseconds every;
  std::optional<Checkpoint> found = std::nullopt;  ///< To go on from.
};

struct Watching {
  std::string name;  ///< Of the trace.
  OpenSource open;
  bool follows = false;
  bool has_wall_clock = false;
  /// Whether a lull at its start says nothing of the time since the checkpoint.
  bool is_pipe = false;
  std::optional<HandlerOptions> handler = std::nullopt;
  std::optional<std::string> metrics = std::nullopt;  ///< The address.
  std::optional<Saving> saving = std::nullopt;
  const Bell* stop = nullptr;  ///< When it rings, the check ends with its summary.
  /// For `--watch`. The plan is then one for whole rows, and the engine plays no part.
  Revising* revising = nullptr;
};

/// The request's traces play no part. The monitors must name each violation by itself, if any is
/// to be told of before the end. Messages may come on any thread. Throws Refusal.
report::Status watch(const run::Plan& plan, const run::Engine& engine,
                     const report::Request& request, Watching watching,
                     const report::Streams& streams);

}  // namespace vigil::live
