// A trace, as a page is told of it.
#pragma once

#include "vigil/studio/routes/routes.h"
#include "vigil/studio/routes/wire.h"

namespace vigil::studio {

inline constexpr std::int64_t kMostTableRows = 1000;

/// How the specification says that a trace is split into rows. If it has an error, it says nothing.
trace::Layout layout_in(const Desk& desk, std::string text);

Json json_of(const Desk& desk, const Trace& trace, const trace::Layout& declared);

}  // namespace vigil::studio
