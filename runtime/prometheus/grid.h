// The times at which the queries are evaluated.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "vigil/prometheus/source.h"
#include "vigil/trace/messenger.h"

namespace vigil::prometheus {

/// Prometheus's own unit. An instant counts from 1970.
using Millis = std::int64_t;

Millis present();

/// A bare number is in seconds. Nothing unless it is whole, and from 0 to 100 years.
std::optional<Millis> millis_in(const trace::Duration& length);

std::string date_of(Millis instant);
std::string seconds_in(Millis time);
/// In the largest unit that divides it.
std::string length_of(Millis length);

struct Grid {
  Millis next = 0;  ///< The first step that is still to be read.
  Millis step = 0;
  std::optional<Millis> last = std::nullopt;  ///< No step is later.
};

/// `horizon` is the latest time for which samples have arrived. Throws trace::Error.
Grid grid_for(const Request& request, const live::Terms& terms, Millis horizon,
              const trace::Messenger& messenger);

}  // namespace vigil::prometheus
