// A hundred properties over ten fields, each of which is a random number below 100.
#pragma once

#include <cstdint>
#include <string>

#include "harness/contest.h"
#include "harness/files.h"

namespace vigil::bench {

inline constexpr int kManyProperties = 100;

/// The first few. Timed responses and precedences take turns, and no two have the same trigger,
/// which holds on one row in 100.
std::string many_spec(int properties);

/// The first, with a trigger that also tests each other field and is true on the same rows.
std::string one_over_all_fields();

/// As CSV, one row a tick. The answer is for all the properties.
Answer write_many(Output& output, std::int64_t rows);

}  // namespace vigil::bench
