// Checks a specification on the traces, as `vigil check` does.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"
#include "vigil/trace/reader.h"

namespace vigil::against {

struct Input {
  std::string name;
  /// Gives the same rows each time.
  std::function<std::unique_ptr<trace::Reader>(const trace::Schema&, const trace::ReadOptions&)>
      open;
};

struct Traces {
  std::vector<Input> inputs;
  trace::ReadOptions reading = {};
  std::function<void()> meanwhile = {};  ///< Called between batches. It may throw.
};

struct Trial {
  run::Plan plan;
  std::vector<run::TraceResult> results;  ///< By trace; none if there is no property.

  /// The first trace that violates the property, or null.
  [[nodiscard]] const run::TraceResult* violator_of(std::size_t property) const;
};

/// The inputs choose the rows, not Spec::where. Throws trace::Error if a trace cannot be read to
/// its end.
Trial try_on(logic::Spec spec, const Traces& traces);

}  // namespace vigil::against
