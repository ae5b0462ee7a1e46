// Makes a trace of a Prometheus range query: the rows that `vigil check --prometheus` would read.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/inspect/inspect.h"
#include "vigil/prometheus/source.h"

namespace vigil::studio {

struct RangeQuery {
  prometheus::Request request;
  trace::Choice range;
  /// Whether the server may have the credentials of the environment.
  bool is_trusted = false;
};

/// Writes JSON Lines, and gives the notes and warnings. Both functions may throw, and so does this:
/// trace::Error.
std::vector<inspect::Message> run_range_query(const RangeQuery& query,
                                              const std::function<void(std::string_view)>& write,
                                              const std::function<void()>& meanwhile);

}  // namespace vigil::studio
