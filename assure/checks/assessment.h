// What the three checks found of one configuration. See docs/assure.md.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "vigil/change/conflicts.h"
#include "vigil/configure/permitted.h"
#include "vigil/explore/explore.h"
#include "vigil/features/fit.h"

namespace vigil::checks {

using features::Configuration;

/// In the order in which one outweighs another.
enum class Outcome : std::uint8_t {
  Passes,
  Skipped,   ///< The check was not made.
  NotShown,  ///< No fault was found, but there may be one.
  Fails,
  Error,  ///< It could not be made, as when a library does not load or Z3 is missing.
};

/// The first check: the requirements can hold together.
struct RequirementsCheck {
  struct Named {
    std::string name;
    std::string place;  ///< `file:line:column`
    std::string text;
  };
  Outcome outcome = Outcome::Skipped;
  std::size_t count = 0;  ///< Of the joint requirements.
  change::Conflicts conflicts;
  std::vector<Named> at_fault;  ///< Those that it names.
  Configuration culprits;       ///< The features that have them.
  std::string error;
};

/// The second: the constraints hold in the context.
struct ContextCheck {
  Outcome outcome = Outcome::Skipped;
  std::vector<features::Misfit> misfits;
};

/// The third: the implementations meet the requirements on every path.
struct PathsCheck {
  Outcome outcome = Outcome::Skipped;
  std::shared_ptr<const explore::Result> search;  ///< Null if none was made.
  Configuration unimplemented;                    ///< They have requirements, and no code.
  std::vector<std::string> lacks;  ///< In a survey with no context, what the code reads of one.
  std::string error;
};

struct Assessment {
  Configuration configuration;
  std::vector<configure::Objection> objections;  ///< Why it is not permitted.
  RequirementsCheck requirements;
  ContextCheck context;
  PathsCheck paths;
  std::chrono::nanoseconds elapsed{};

  /// The weightiest of its parts. Not to be permitted is to fail.
  [[nodiscard]] Outcome outcome() const;
  [[nodiscard]] bool is_assured() const { return outcome() == Outcome::Passes; }
};

}  // namespace vigil::checks
