// CSV after RFC 4180, with a header.
#pragma once

#include <memory>

#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// Consumes the header, and binds its names. Throws Error.
std::unique_ptr<Splitter> open_csv(const Input& input);

/// For rows alone, whose header was read before. Throws Error.
std::unique_ptr<Splitter> open_csv_rows(const Input& input, const CsvHeritage& csv);

}  // namespace vigil::trace
