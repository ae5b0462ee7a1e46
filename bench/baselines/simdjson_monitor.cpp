// The program to beat: the metrics workload's response property, written by hand on simdjson's
// On Demand parser. It reads a JSON Lines file on one thread and prints the number of violations.
#include <simdjson.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string_view>

#include "baselines/response_monitor.h"
#include "workloads/metrics.h"

namespace vigil::bench {
namespace {

/// Blocks of 64 KiB were a little slower, and blocks of 1 MiB no faster.
constexpr std::size_t kBlockBytes = std::size_t{256} << 10;

void check_lines(simdjson::ondemand::parser& parser, std::string_view lines,
                 ResponseMonitor& monitor) {
  // As the lines fit in one batch, simdjson starts no thread.
  simdjson::ondemand::document_stream rows =
      parser.iterate_many(lines.data(), lines.size(), kBlockBytes);
  for (auto row : rows) {
    // Asking for the fields in the file's order is On Demand's fastest way.
    simdjson::ondemand::object fields = row.get_object();
    const std::int64_t time = fields.find_field("ts");
    const double latency = fields.find_field("latency");
    const std::int64_t instances = fields.find_field("instances");
    monitor.step(time, latency > kSlowLatency, instances >= kScaledInstances);
  }
}

std::int64_t count_violations(const char* path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot be opened");
  simdjson::padded_string block(kBlockBytes);
  simdjson::ondemand::parser parser;
  ResponseMonitor monitor(kDeadlineMs);

  std::size_t carried = 0;
  while (file) {
    file.read(block.data() + carried, static_cast<std::streamsize>(kBlockBytes - carried));
    const std::string_view text(block.data(), carried + file.gcount());
    const std::size_t whole = file ? text.rfind('\n') + 1 : text.size();
    if (file && whole == 0) throw std::runtime_error("a line is too long");
    check_lines(parser, text.substr(0, whole), monitor);
    carried = text.size() - whole;
    std::memmove(block.data(), block.data() + whole, carried);
  }
  if (file.bad()) throw std::runtime_error("cannot be read");
  return monitor.violations();
}

}  // namespace
}  // namespace vigil::bench

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: simdjson_monitor TRACE.jsonl\n";
    return 2;
  }
  try {
    std::cout << vigil::bench::count_violations(argv[1]) << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << argv[1] << ": " << error.what() << '\n';
    return 2;
  }
}
