// usage: step_race ROWS RUNS
//
// Times emitted monitors against hand-written ones. For each pair it prints the nanoseconds a row
// of each one's best pass, and a name. It fails if a pair disagrees on a violation.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "baselines/embedded_response.h"
#include "floats_count.h"
#include "floats_first.h"
#include "integers_count.h"
#include "integers_first.h"
#include "undeclared_count.h"
#include "undeclared_first.h"
#include "workloads/dice.h"

namespace vigil::bench {
namespace {

/// Few enough to stay in the cache, since waiting for memory would hide a difference.
constexpr std::int64_t kRows = 1 << 15;

/// Calm spells, and busy ones in which most rows trigger. One busy spell in ten outlasts the bound.
template <class Row, class Load>
std::vector<Row> make_rows() {
  Dice dice;
  std::vector<Row> rows(kRows);
  std::int64_t time = 0;
  std::int64_t left = 0;
  bool busy = false;
  for (Row& row : rows) {
    if (left-- == 0) {
      busy = !busy;
      left = dice.between(5, 55);
    }
    row.ts = time += dice.between(1, 3);
    row.replicas = static_cast<std::uint8_t>(busy ? dice.between(1, 2) : dice.between(3, 5));
    const std::int64_t tenths = busy ? dice.between(8800, 10000) : dice.between(0, 9100);
    if (!dice.one_in(100)) row.load = static_cast<Load>(static_cast<double>(tenths) / 10);
  }
  return rows;
}

/// The row and the time of each violation.
using Log = std::vector<std::int64_t>;

/// The monitor is behind a reference, as in a host, and so is not kept in registers for good.
template <class Monitor, class Row>
[[gnu::noinline, gnu::aligned(64)]] void feed(Monitor& monitor, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    if (monitor.step(row) != Status::Ok) throw std::runtime_error("a row was refused");
  }
}

template <class Monitor, class Row>
double time_pass(const std::vector<Row>& rows, Log& log) {
  log.clear();
  Monitor monitor;
  monitor.on_violation(
      [](void* context, const auto& violation) {
        static_cast<Log*>(context)->push_back(violation.row);
        static_cast<Log*>(context)->push_back(violation.time);
      },
      &log);
  const auto start = std::chrono::steady_clock::now();
  feed(monitor, rows);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  monitor.finish();
  return elapsed.count();
}

/// The two take turns, so that a change in the machine's speed falls on both.
template <class Emitted, class Row, class Load, class Requests>
void race(const std::string& name, std::int64_t passes) {
  const std::vector<Row> rows = make_rows<Row, Load>();
  double emitted = std::numeric_limits<double>::infinity();
  double by_hand = emitted;
  Log found;
  Log expected;
  for (std::int64_t pass = 0; pass < passes; ++pass) {
    emitted = std::min(emitted, time_pass<Emitted>(rows, found));
    by_hand = std::min(by_hand, time_pass<EmbeddedResponse<Requests>>(rows, expected));
    if (expected.empty()) throw std::runtime_error(name + ": the rows violate nothing");
    if (found != expected) throw std::runtime_error(name + ": the monitors disagree");
  }
  std::cout << emitted * 1e9 / kRows << ' ' << by_hand * 1e9 / kRows << ' ' << name << '\n';
}

void race_all(std::int64_t passes) {
  race<integers_count::Monitor, integers_count::Row, std::uint16_t, AllRequests>(
      "integer fields, count", passes);
  race<integers_first::Monitor, integers_first::Row, std::uint16_t, OldestRequest>(
      "integer fields, static", passes);
  race<floats_count::Monitor, floats_count::Row, double, AllRequests>("a float field, count",
                                                                      passes);
  race<floats_first::Monitor, floats_first::Row, double, OldestRequest>("a float field, static",
                                                                        passes);
  race<undeclared_count::Monitor, undeclared_count::Row, double, AllRequests>(
      "undeclared fields, count", passes);
  race<undeclared_first::Monitor, undeclared_first::Row, double, OldestRequest>(
      "undeclared fields, static", passes);
}

}  // namespace
}  // namespace vigil::bench

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw std::runtime_error("usage: step_race ROWS RUNS");
    vigil::bench::race_all((std::stoll(argv[1]) / vigil::bench::kRows + 1) * std::stoll(argv[2]));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
