// Runs a compiled monitor over a trace in memory.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <vector>

#include "vigil/measure/candidate.h"
#include "vigil/measure/outcome.h"
#include "vigil/measure/recording.h"

namespace vigil::measure {

/// A function or a regular expression failed on some row, so the rest of the trace was not checked.
class GaveUp : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Examination {
  std::vector<Outcome> outcomes;  ///< By property.
  std::size_t state_bytes = 0;    ///< The most that was seen between batches.
  std::size_t code_bytes = 0;
};

/// For Target::Rows, the monitor is given one row at a time.
class Replay {
 public:
  /// Both must outlive it. Throws trace::Error if the time bounds do not suit the trace's clock.
  Replay(const Candidate& candidate, const Recording& recording);

  /// The work to time: from a new monitor to a closed end. Gives each property's violations.
  std::vector<Violations> run() const;
  /// Throws GaveUp.
  [[nodiscard]] Examination examine() const;

 private:
  void feed(run::Monitor& monitor, const trace::Batch& batch, run::Listener& listener) const;

  const Candidate* candidate_;
  const Recording* recording_;
  std::vector<TickRange> ranges_;
};

}  // namespace vigil::measure
