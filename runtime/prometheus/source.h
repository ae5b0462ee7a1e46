// Reads a trace from a Prometheus server: some queries, joined on time.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vigil/live/source.h"
#include "vigil/trace/duration.h"

namespace vigil::prometheus {

struct Query {
  std::string name;  ///< Empty for the only one, which is then the field `value`.
  std::string expression;
};

/// The range starts and ends as the Choice of the reading says.
struct Request {
  std::string url;
  std::vector<Query> queries = {};
  std::optional<trace::Duration> range = std::nullopt;  ///< In place of one of those two.
  std::optional<trace::Duration> step = std::nullopt;
};

/// What messages and reports call the trace. It has no credentials.
std::string name_of(const Request& request);

/// Throws trace::Error and live::Stopped.
std::unique_ptr<live::Source> open_source(const Request& request, const live::Terms& terms);

}  // namespace vigil::prometheus
