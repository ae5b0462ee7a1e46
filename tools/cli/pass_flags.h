// The flags that choose the optimiser's passes, which every command that compiles shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "command_line.h"
#include "vigil/passes/driver.h"
#include "vigil/trace/options.h"

namespace vigil::cli {

struct PassFlags {
  std::optional<int> level;
  std::vector<std::string> passes;  ///< As typed: each has names with commas between, as the next.
  std::vector<std::string> without;
  std::vector<std::string> plugins;
  std::string profile;
  std::size_t budget = passes::Context().budget;
  bool validates = false;

  /// Whether machine code is tuned depends on this, even with `--passes`.
  [[nodiscard]] int optimisation() const { return level.value_or(2); }
};

void add_flags(Command command, PassFlags& flags);
void add_validate_flag(Command command, PassFlags& flags);

/// The name of one that was given, other than `-O` and `--budget`; or null.
const char* flag_in_use(const PassFlags& flags);

/// Throws UsageError if `output` is the profile or a plug-in.
void protect_inputs(const PassFlags& flags, const std::string& output);

/// What a command was given to compile.
enum class Input : std::uint8_t { Specification, Automata };

/// All that the flags may name, in the order in which `-O2` runs them. It loads the plug-ins.
std::vector<passes::Pass> known_passes(const PassFlags& flags);

/// Throws UsageError for an unknown name, and for a named pass that cannot run where it stands.
/// `reading` says how the trace of `--profile` is written.
passes::Pipeline pipeline_of(const PassFlags& flags, passes::Target target,
                             Input input = Input::Specification,
                             const trace::ReadOptions& reading = {});

}  // namespace vigil::cli
