// Finds the names of all the fields of some traces, however late one first appears.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "vigil/mine_table/load.h"

namespace vigil::mine {

struct Survey {
  static constexpr std::size_t kMostNames = 500;

  std::vector<std::string> names;  ///< As first seen.
  bool has_more_names = false;
  std::set<std::string> repeated;  ///< Those that one row has twice.
  trace::Layout layout;            ///< The user's, or a guess for a text log of no known format.
  const Source* first = nullptr;   ///< The first that has a row.
};

/// Throws trace::Error and Cancelled.
Survey survey(std::span<const Source> sources, const trace::ReadOptions& options,
              const Progress& progress);

}  // namespace vigil::mine
