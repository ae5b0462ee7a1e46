// Reads a trace from a Prometheus server: some queries, joined on time.
#pragma once

#include <cstddef>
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

/// A property that looks at other rows, and so takes all those with one key for a sequence.
struct Sequence {
  std::string property;
  std::vector<std::size_t> key = {};  ///< Fields of the schema.
};

/// The range starts and ends as the Choice of the reading says.
struct Request {
  std::string url;
  std::vector<Query> queries = {};
  std::optional<trace::Duration> range = std::nullopt;  ///< In place of one of those two.
  std::optional<trace::Duration> step = std::nullopt;
  std::vector<Sequence> sequences = {};  ///< Each earns a warning if two series share its key.
};

/// Reads `NAME=EXPR`, or an expression alone. PromQL has no lone `=` outside braces and strings.
Query parse_query(std::string_view text);

/// Reads a length as vigil writes it, or as Prometheus does: `5m`, `1h30m`, `2w`.
std::optional<trace::Duration> parse_length(std::string_view text);

/// What is wrong with it, if that shows without asking the server. The URL is never quoted.
std::optional<std::string> fault_in(const Request& request);

/// What messages and reports call the trace. It has no credentials.
std::string name_of(const Request& request);

/// Throws trace::Error and live::Stopped.
std::unique_ptr<live::Source> open_source(const Request& request, const live::Terms& terms);

}  // namespace vigil::prometheus
