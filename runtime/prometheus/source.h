// Reads a trace from a Prometheus server: some queries, joined on time.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/live/source.h"
#include "vigil/trace/duration.h"

namespace vigil::prometheus {

struct Query {
  std::string name;  ///< Empty for the only one, which is then the field `value`.
  std::string expression;

  [[nodiscard]] std::string field() const { return name.empty() ? "value" : name; }
};

/// The range starts and ends as the Choice of the reading says.
struct Request {
  std::string url;
  std::vector<Query> queries = {};
  std::optional<trace::Duration> range = std::nullopt;  ///< In place of one of those two.
  std::optional<trace::Duration> step = std::nullopt;
};

/// Reads `NAME=EXPR`, or an expression alone. PromQL has no lone `=` outside braces and strings.
Query parse_query(std::string_view text);

/// What is wrong with it, if that shows without asking the server. The URL is never quoted.
std::optional<std::string> fault_in(const Request& request);

/// What messages and reports call the trace. It has no credentials.
std::string name_of(const Request& request);

/// Throws trace::Error and live::Stopped.
std::unique_ptr<live::Source> open_source(const Request& request, const live::Terms& terms);

}  // namespace vigil::prometheus
