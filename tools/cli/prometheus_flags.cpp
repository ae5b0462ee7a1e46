#include "prometheus_flags.h"

#include "vigil/program/terminal.h"

namespace vigil::cli {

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
  command.add_duration("--range", request.range, "How much time to query (default 1h)");
  command.add_duration("--step", request.step, "The time between a query's samples (default 15s)");
  for (const char* flag : {"--query", "--range", "--step"}) command.require(flag, "--prometheus");
}

void vet(const prometheus::Request& request, bool /*follows*/) {
  if (request.url.empty()) return;
  if (const auto fault = prometheus::fault_in(request)) throw program::UsageError(*fault);
}

}  // namespace vigil::cli
