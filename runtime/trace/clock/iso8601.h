// Dates and times after ISO 8601 and RFC 3339.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "vigil/trace/duration.h"

namespace vigil::trace {

class IsoParser {
 public:
  /// With `remember`, a time in the same minute as the last one is read from its seconds on.
  explicit IsoParser(bool remember) : remember_(remember) {}

  /// Reads padded text as nanoseconds since 1970 UTC. Gives false if it is not such a time.
  bool parse(std::string_view text, Int128& nanoseconds);

 private:
  bool remember_;
  bool has_minute_ = false;
  std::array<char, 16> minute_text_{};  ///< Such as `2024-03-31T00:59`.
  std::int64_t minute_ = 0;             ///< In seconds since 1970, before its zone is applied.
};

}  // namespace vigil::trace
