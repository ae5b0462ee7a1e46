// Keeps runs on disk: DIR/traces for `vigil check`, and DIR/inputs to play to the rig again.
#pragma once

#include <string>

#include "vigil/mine_loop/steer/history.h"

namespace vigil::mine {

class Shelf {
 public:
  /// With no folder it keeps nothing. Throws std::invalid_argument, with a message for the user, if
  /// the folder cannot be made or already has runs.
  explicit Shelf(std::string folder);

  [[nodiscard]] bool keeps() const { return !folder_.empty(); }
  /// Runs are numbered from 0, and named from 1. If nothing is kept, these are only names.
  [[nodiscard]] std::string trace_path(std::size_t run) const;
  [[nodiscard]] std::string inputs_path(std::size_t run) const;

  /// A run with no rows has no trace. Throws std::system_error.
  void keep(const History& history, std::size_t run, const std::string& rows) const;

 private:
  std::string folder_;
};

}  // namespace vigil::mine
