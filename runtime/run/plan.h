// All that checking a trace needs to know of a specification, besides its monitor.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/trace/duration.h"
#include "vigil/trace/schema.h"

namespace vigil::run {

struct Bound {
  trace::Duration length;
  bool open = false;
};

struct Interval {
  Bound lower;
  std::optional<Bound> upper;
  std::string place;  ///< `file:line:column`
};

/// A part of a property, in the user's words.
struct Phrase {
  std::string text;
  std::vector<std::size_t> fields;  ///< Those of the schema that it reads on its own row.
  std::vector<std::size_t> later_fields = {};  ///< Those that it reads on the rows after.
  bool looks_ahead = false;
  bool uses_prev = false;  ///< Whether, on its own row, it takes a value from the row before.
};

struct Property {
  std::string name;
  std::string text;
  std::vector<std::size_t> fields;  ///< All that it reads.
  std::optional<Phrase> opens;      ///< The scope's Q.
  std::optional<Phrase> closes;
  bool needs_close = false;  ///< Whether a stretch counts only once it closes.
  std::optional<Phrase> trigger;
  Phrase demand;
  /// What the demand asks of its subject, if it is simple enough to say.
  enum class Shape : std::uint8_t { Other, Forbids, Awaits, Recalls, Maintains };
  Shape shape = Shape::Other;
  Phrase subject;
  std::size_t interval = 0;  ///< Of the demand's temporal operator.
  bool has_window = false;   ///< Whether only some rows of a stretch bear the obligation.
  bool at_first_row = false;
  /// What must not come between the row and the subject; or, if `barrier_lasts`, must not cease.
  std::optional<Phrase> barrier = std::nullopt;
  bool barrier_lasts = false;
};

struct Plan {
  trace::Schema schema;
  std::vector<bool> holds;  ///< For each field, whether its last value is carried over gaps.
  std::vector<Interval> intervals;
  std::vector<Property> properties;
};

}  // namespace vigil::run
