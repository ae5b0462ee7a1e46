#include "prometheus_flags.h"

#include <algorithm>
#include <set>

#include "vigil/program/terminal.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

void add_length(Command command, const std::string& name, std::optional<trace::Duration>& target,
                const std::string& help) {
  const auto take = [name, &target](const std::string& word) {
    target = prometheus::parse_length(word);
    if (!target) {
      throw program::UsageError(name + " needs a length such as 30s, 5m or 1h30m, not " +
                                trace::excerpt(word));
    }
  };
  command.add_word(name, take, "DURATION", help);
}

/// The fields on which its key depends. The plan lists only those that a key cannot do without.
std::vector<std::size_t> key_of(const run::Property& property, const trace::Schema& schema) {
  if (!property.per) return {};
  std::set<std::size_t> key(property.per->needed_fields.begin(), property.per->needed_fields.end());
  for (const std::string& part : property.per->parts) {
    const auto is_part = [&](std::size_t field) { return schema.fields[field].name == part; };
    const bool is_field = std::ranges::any_of(property.fields, is_part);
    for (const std::size_t field : property.fields) {
      if (is_field ? is_part(field) : part.find(schema.fields[field].name) != std::string::npos) {
        key.insert(field);
      }
    }
  }
  return {key.begin(), key.end()};
}

}  // namespace

void add_flags(Command command, prometheus::Request& request) {
  const auto take_url = [&request](const std::string& url) {
    if (url.empty()) throw program::UsageError("--prometheus needs the server's URL");
    request.url = url;
  };
  command.add_word("--prometheus", take_url, "URL", "Read the trace from this Prometheus server");
  command.add_words(
      "--query",
      [&request](const std::string& word) {
        request.queries.push_back(prometheus::parse_query(word));
      },
      "[NAME=]EXPR", "A PromQL query, whose samples are the field NAME; it may be repeated");
  add_length(command, "--range", request.range, "How much time to query (default 1h)");
  add_length(command, "--step", request.step, "The time between a query's samples (default 15s)");
  for (const char* flag : {"--query", "--range", "--step"}) command.require(flag, "--prometheus");
}

void vet(const prometheus::Request& request, bool /*follows*/) {
  if (request.url.empty()) return;
  if (const auto fault = prometheus::fault_in(request)) throw program::UsageError(*fault);
}

prometheus::Request for_plan(prometheus::Request request, const run::Plan& plan) {
  for (const run::Property& property : plan.properties) {
    // ParTraP has no `per`, and tells series apart by its variables.
    if (property.is_row_local || property.root) continue;
    request.sequences.push_back({property.name, key_of(property, plan.schema)});
  }
  return request;
}

}  // namespace vigil::cli
