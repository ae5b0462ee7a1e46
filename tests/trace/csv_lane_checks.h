// Makes tables, and holds the lane for CSV to the general path on them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>

#include "trace/random_trace.h"
#include "trace/reading.h"

namespace vigil::trace::test {

/// Each seed has one of the instruction sets that this CPU has. Gives the general path's reading.
Reading require_agreement(std::uint32_t seed, const RandomTrace& trace, ReadOptions options = {});

/// Whether a lane takes all the rows that follow the first `settled`.
bool stays_in_lane(const RandomTrace& trace, std::size_t settled);

using Writer = std::function<std::string(std::size_t row)>;

RandomTrace table_of(Schema schema, std::string header, std::size_t rows, const Writer& write);

std::string pick(std::size_t at, std::initializer_list<const char*> choices);

}  // namespace vigil::trace::test
