// What the readers' tests say again and again.
#pragma once

#include <string>

#include "support/catch.h"
#include "trace/reading.h"

namespace vigil::trace::test {

/// The values, after checking that there was no error.
inline std::string values(const std::string& text, const Schema& schema) {
  const Reading reading = read(text, schema);
  CAPTURE(reading.error);
  CHECK(reading.error.empty());
  return reading.values;
}

/// Checks that a message has both parts, the first at its start.
inline void check_message(const std::string& message, const std::string& start,
                          const std::string& part) {
  CAPTURE(message, start, part);
  CHECK(message.starts_with(start));
  CHECK(message.find(part) != std::string::npos);
}

}  // namespace vigil::trace::test
