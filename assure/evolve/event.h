// What happens to an evolving system, as a line of JSON.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "vigil/evolve/system.h"

namespace vigil::evolve {

/// A line that is no event. The message gives the cause, and is safe to print.
class EventError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Event {
  enum class Kind : std::uint8_t { Context, Want, Drop };
  Kind kind = Kind::Context;
  std::string text;  ///< A JSON object of the names that change, or the want.
};

/// `{"context": {...}}`, `{"want": "x"}` or `{"drop": "x"}`. Throws EventError.
Event parse_event(std::string_view line);

/// Throws EventError if the object is no context, and then changes nothing.
Decision apply(System& system, const Event& event);

}  // namespace vigil::evolve
