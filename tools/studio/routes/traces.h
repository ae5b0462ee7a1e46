// A trace, as a page is told of it.
#pragma once

#include "vigil/studio/routes/routes.h"
#include "vigil/studio/routes/wire.h"

namespace vigil::studio {

inline constexpr std::int64_t kMostTableRows = 1000;

/// Nothing if the specification has an error, other than that it has no property yet.
std::optional<Declared> declared_in(const Desk& desk, Source source);

Json json_of_traces(const Desk& desk, const std::vector<Trace>& traces, const Declared& declared,
                    const Request& request);

}  // namespace vigil::studio
