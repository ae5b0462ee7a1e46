// `vigil mine --against`
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "spec_input.h"
#include "vigil/against/existing.h"
#include "vigil/report/check_all.h"

namespace vigil::mine {
class Miner;
struct Progress;
struct Rule;
}  // namespace vigil::mine

namespace vigil::cli {

struct MineFlags;

struct AgainstFlags {
  std::optional<std::string> path;
  std::optional<trace::Duration> timeout;
  std::vector<std::string> extern_libraries;
};

void add_flags(Command command, AgainstFlags& flags, SpecFlags& spec);

/// Requires the flag. Prints the specification's errors, and gives nothing if there was one.
std::optional<against::Existing> load_against(const MineFlags& flags);

/// Further keys of the JSON report, each with its value as text.
using JsonMembers = std::vector<std::pair<std::string, std::string>>;

struct AgainstReport {
  std::string results;
  std::string messages;
  report::Status status = report::Status::Passed;
};

AgainstReport report_against(const MineFlags& flags, const against::Existing& existing,
                             const mine::Miner& miner, std::span<const mine::Rule> rules,
                             const JsonMembers& members, const mine::Progress& progress);

}  // namespace vigil::cli
