// The parts of the side-by-side benchmark. Each adds to the figures.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "peers/figures.h"

namespace vigil::bench::peers {

/// Runs those of its properties that are chosen.
void timescales_forms(const Settings& settings, Figures& figures);
void untimed_since(const Settings& settings, Figures& figures);
void live_keys(const Settings& settings, Figures& figures);
void many_properties(const Settings& settings, Figures& figures);
void two_cores(const Settings& settings, Figures& figures);
void awkward_logs(const Settings& settings, Figures& figures);

/// What `--only` takes.
std::vector<std::string> part_names();
bool is_chosen(const Settings& settings, std::string_view name);

}  // namespace vigil::bench::peers
