// The program to beat: a workload's property, written by hand on simdjson's On Demand parser. It
// reads a JSON Lines file on one thread and prints the number of violations.
#include <simdjson.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "baselines/response_monitor.h"
#include "baselines/timescales_monitor.h"
#include "workloads/metrics.h"

namespace vigil::bench {
namespace {

using simdjson::ondemand::object;

/// Blocks of 64 KiB were a little slower, and blocks of 1 MiB no faster.
constexpr std::size_t kBlockBytes = std::size_t{256} << 10;

template <typename Step>
void for_each_row(const std::string& path, const Step& step) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(path + " cannot be opened");
  simdjson::padded_string block(kBlockBytes);
  simdjson::ondemand::parser parser;

  std::size_t carried = 0;
  while (file) {
    file.read(block.data() + carried, static_cast<std::streamsize>(kBlockBytes - carried));
    const std::string_view text(block.data(), carried + file.gcount());
    const std::size_t whole = file ? text.rfind('\n') + 1 : text.size();
    if (file && whole == 0) throw std::runtime_error("a line is too long");
    // As the lines fit in one batch, simdjson starts no thread.
    simdjson::ondemand::document_stream rows =
        parser.iterate_many(block.data(), whole, kBlockBytes);
    for (auto row : rows) step(row.get_object());
    carried = text.size() - whole;
    std::memmove(block.data(), block.data() + whole, carried);
  }
  if (file.bad()) throw std::runtime_error(path + " cannot be read");
}

/// Asking for the fields in the file's order is On Demand's fastest way.
std::int64_t metrics_in_order(const std::string& path) {
  ResponseMonitor monitor(kDeadlineMs);
  for_each_row(path, [&](object fields) {
    const std::int64_t time = fields.find_field("ts");
    const double latency = fields.find_field("latency");
    const std::int64_t instances = fields.find_field("instances");
    monitor.step(time, latency > kSlowLatency, instances >= kScaledInstances);
  });
  return monitor.violations();
}

/// One pass over each row, where asking for each field would search it again.
std::int64_t metrics_in_any_order(const std::string& path) {
  ResponseMonitor monitor(kDeadlineMs);
  for_each_row(path, [&](object fields) {
    std::int64_t time = 0;
    double latency = 0;
    std::int64_t instances = 0;
    for (simdjson::ondemand::field field : fields) {
      if (field.key() == "ts") {
        time = field.value();
      } else if (field.key() == "latency") {
        latency = field.value();
      } else if (field.key() == "instances") {
        instances = field.value();
      }
    }
    monitor.step(time, latency > kSlowLatency, instances >= kScaledInstances);
  });
  return monitor.violations();
}

std::int64_t past_form(const std::string& path, std::string_view name, std::string_view signals,
                       timescales::Bounds bounds) {
  timescales::HandMonitor monitor(name, timescales::Tense::Past, bounds);
  for_each_row(path, [&](object fields) {
    const std::int64_t time = fields.find_field("time");
    timescales::Row row = 0;
    for (const char& signal : signals) {
      const bool holds = fields.find_field(std::string_view(&signal, 1));
      if (holds) row |= timescales::bit_of(signal);
    }
    monitor.step(time, row);
  });
  return monitor.violations();
}

std::int64_t count_violations(const std::vector<std::string>& words) {
  if (words.size() == 2 && words[1] == "in-order") return metrics_in_order(words[0]);
  if (words.size() == 2 && words[1] == "any-order") return metrics_in_any_order(words[0]);
  if (words.size() == 5) {
    return past_form(words[0], words[1], words[2], {std::stoll(words[3]), std::stoll(words[4])});
  }
  throw std::runtime_error(
      "usage: simdjson_monitor TRACE (in-order | any-order | PROPERTY SIGNALS LOWER UPPER)");
}

}  // namespace
}  // namespace vigil::bench

int main(int argc, char** argv) {
  try {
    std::cout << vigil::bench::count_violations({argv + 1, argv + argc}) << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
