// A later file of a log may repeat the header, have a new one, or have none.
#pragma once

#include <cstddef>
#include <optional>

#include "vigil/trace/csv/header.h"
#include "vigil/trace/csv/preview.h"
#include "vigil/trace/heritage.h"

namespace vigil::trace {

struct HeaderPlace {
  std::size_t index;
  char separator;
};

/// Nothing if a row comes first. It looks no further than that row, and waits only for the titles
/// that earlier files had.
std::optional<HeaderPlace> find_later_header(Preview& preview, const CsvHeritage& former,
                                             std::optional<char> stated_separator);

/// Once its names are bound: says if the header is not the last file's, and what is lost by that.
void tell_of_change(const Input& input, const CsvHeader& header);

}  // namespace vigil::trace
