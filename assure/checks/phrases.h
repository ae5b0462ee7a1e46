// Pieces that the reports share.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/checks/words.h"

namespace vigil::checks {

std::string joined(const std::vector<std::string>& items, std::string_view between);

/// `A, B and C`
std::string listed(const std::vector<std::string>& items);
std::string listed(const features::Catalog& catalog, const Configuration& configuration);

/// Puts the margin before each line.
std::string indented(std::string_view lines, std::string_view margin = "    ");

/// One column wide.
std::string mark_of(Outcome outcome, const Style& style);
std::string warning_mark(const Style& style);
std::string faint(const std::string& text, const Style& style);

/// `31 ms`, `2.5 s`
std::string time_words(std::chrono::nanoseconds elapsed);

/// The marked summary of a check, and its details under it.
std::string block_of(const std::string& mark, std::string_view name, const Words& words);

}  // namespace vigil::checks
