// `vigil assure --best` and `vigil assure --evolve`
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "assure_input.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

struct EvolveFlags {
  bool best = false;
  std::optional<std::string> events;
  std::vector<std::string> wants;  ///< Each is a list of names, with commas.
  std::vector<std::string> repository;
  std::optional<std::string> log;
  std::optional<std::size_t> patience;
  std::optional<int> seconds;

  /// Whether any of them is given.
  [[nodiscard]] bool is_asked() const {
    return best || events || !wants.empty() || !repository.empty() || log || patience || seconds;
  }
};

void add_flags(Command command, EvolveFlags& flags);

report::Status run_evolve(const AssureInput& input, const EvolveFlags& flags);

}  // namespace vigil::cli
