// A later file of a log may repeat the header, have a new one, or have none.
#pragma once

#include <cstddef>
#include <optional>

#include "vigil/trace/csv/preview.h"
#include "vigil/trace/heritage.h"

namespace vigil::trace {

struct HeaderPlace {
  std::size_t index;
  char separator;
};

/// Nothing if a row comes first. It looks no further than that row.
std::optional<HeaderPlace> find_later_header(Preview& preview, const CsvHeritage& former,
                                             std::optional<char> stated_separator);

}  // namespace vigil::trace
