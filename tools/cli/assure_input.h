// The flags that every use of `vigil assure` has, and what they name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "command_line.h"
#include "spec_input.h"
#include "vigil/checks/assessor.h"

namespace vigil::cli {

struct AssureInput {
  enum class Format : std::uint8_t { Text, Json, Junit };

  std::vector<std::string> paths;
  std::vector<std::string> features;  ///< Each is a list of names, with commas.
  std::vector<std::string> context;
  SpecFlags spec;
  std::vector<std::string> extern_libraries;

  std::optional<std::uint32_t> max_steps;
  std::optional<std::uint32_t> max_preemptions;
  std::optional<std::int64_t> max_paths;
  std::optional<trace::Duration> timeout;
  std::optional<trace::Duration> hang;
  bool accepts_cut_off = false;
  bool accepts_unimplemented = false;

  Format format = Format::Text;
  std::string output;
};

void add_flags(Command command, AssureInput& input);

// Each of these throws UsageError.

/// Prints the files' errors and warnings. Gives nothing if there was an error.
std::optional<features::Catalog> catalog_of(const AssureInput& input);
features::Context context_of(const AssureInput& input);
checks::Options assessor_options_of(const AssureInput& input);
/// Those that `--features` names, or else all.
features::Configuration chosen_features(const AssureInput& input, const features::Catalog& catalog);

/// Refuses a file to be written that is one of the inputs.
void protect_inputs(const AssureInput& input, const features::Catalog& catalog,
                    const std::string& flag, const std::string& output);

/// The command that checks this configuration as the flags do, quoted for a shell.
std::string command_for(const AssureInput& input, const features::Catalog& catalog,
                        const features::Configuration& configuration);

}  // namespace vigil::cli
