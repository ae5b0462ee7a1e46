// What is true on each row of a trace, and why a property fails on it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "vigil/example/example.h"

namespace vigil::example {

/// A lane is on where a made-up property is violated. See Note [Probes] in view/probes.h.
struct LaneProbe {
  Lane::Kind kind;
  std::string label;
  std::size_t probe;  ///< A place in Spec::properties, as is the next.
  std::size_t owner;
};

/// Appends the made-up properties to the specification.
std::vector<LaneProbe> lane_probes_of(logic::Spec& spec,
                                      const std::vector<std::size_t>& properties);

/// One for each probe. Requires a trace that the reader accepts, as does the next.
std::vector<Lane> lanes_of(const logic::Spec& spec, const std::vector<LaneProbe>& probes,
                           const solver::Specimen& specimen);

/// In the words of the compiled monitor's report.
std::vector<Failure> failures_of(const logic::Spec& spec, const std::vector<std::size_t>& violated,
                                 const solver::Specimen& specimen);

}  // namespace vigil::example
