// All that checking a trace needs to know of a specification, besides its monitor.
#pragma once

#include <cstddef>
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
  std::vector<std::size_t> fields;  ///< Those of the schema that it reads.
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
  /// What the demand looks for, if it is a single temporal operator, and that operator's interval.
  std::optional<Phrase> sought;
  std::size_t interval = 0;
  bool looks_back = false;
  bool at_first_row = false;
};

struct Plan {
  trace::Schema schema;
  std::vector<bool> holds;  ///< For each field, whether its last value is carried over gaps.
  std::vector<Interval> intervals;
  std::vector<Property> properties;
};

}  // namespace vigil::run
