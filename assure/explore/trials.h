// Runs single paths: to trim a failure, to confirm it, and to see whether a path repeats.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/explore/explore.h"
#include "vigil/explore/frontier.h"
#include "vigil/explore/judge.h"

namespace vigil::explore {

/// How to run a path again, and what it must then do.
struct Recipe {
  runner::Decisions decisions;
  std::uint32_t limit = 0;
  std::uint64_t digest = 0;
};

/// A path that fails.
struct Culprit {
  Recipe recipe;
  Finding finding;
  Trail trail;
};

/// Copies what the runner knows of all that the paths have touched.
void add_surroundings(const runner::Runner& runner, Result& result);

class Trials {
 public:
  /// All must outlive it.
  Trials(const runner::Setup& setup, runner::Runner& runner, Judge& judge)
      : setup_(setup), runner_(runner), judge_(judge) {}

  [[nodiscard]] Trail whole_trail(const runner::Path& path) const;
  [[nodiscard]] Culprit culprit_of(const runner::Path& path, Finding finding) const;

  /// Its shortest beginning that fails. See Note [Failing is for good].
  Culprit trimmed(Culprit culprit);

  /// With its explanation and its output, from a new child; or Unrepeatable.
  Culprit confirmed(const Culprit& culprit);

  /// For a path that did not reach its fork as the run that revealed the fork did.
  Culprit strayed(const Fork& fork, Trail trail, std::uint32_t limit);

  /// An Unrepeatable, unless the path does as it did.
  std::optional<Culprit> repeat(const Recipe& recipe);

 private:
  const runner::Setup& setup_;
  runner::Runner& runner_;
  Judge& judge_;
};

}  // namespace vigil::explore
