// usage: service STATE_FILE < MESSAGES
//
// Audits a till that serves one order at a time. A message is a line: the time in milliseconds, and
// then `ordered`, `paid CENTS`, `shipped`, `cancelled`, or `tick` from a timer.
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "orders.h"
#include "state_file.h"

namespace {

using Kind = orders::KindValue;

/// The monitor only watches: a row that it refuses is logged, and the service goes on.
void check(vigil::Status status) {
  if (status != vigil::Status::Ok) std::cout << "monitor: " << vigil::describe(status) << '\n';
}

void handle(const std::string& line, orders::Monitor& monitor) {
  std::istringstream words(line);
  orders::Row row;
  std::string verb;
  words >> row.ts >> verb;
  if (verb == "tick") return check(monitor.advance_to(row.ts));

  for (const Kind kind : {Kind::kOrdered, Kind::kPaid, Kind::kShipped, Kind::kCancelled}) {
    if (verb == name_of(kind)) row.kind = kind;
  }
  if (!row.kind) throw std::runtime_error("not a message: " + line);
  if (std::int64_t cents = 0; words >> cents) row.cents = cents;
  check(monitor.step(row));
}

void print_outcomes(const orders::Monitor& monitor) {
  using orders::Property;
  for (const Property property : {Property::kSettled, Property::kPaidFirst, Property::kLimit}) {
    const vigil::Outcome outcome = monitor.outcome(property);
    std::cout << name_of(property) << ": " << outcome.violations << " violated, " << outcome.pending
              << " pending\n";
  }
}

void serve(const std::filesystem::path& state) {
  orders::Monitor monitor;
  const auto log = [](const orders::Violation& violation) {
    std::cout << "violation: " << name_of(violation.property) << ", by event " << violation.row
              << " at " << violation.time << " ms\n";
  };
  monitor.on_violation(log);

  if (std::filesystem::exists(state)) {
    restore(monitor, state);
    std::cout << "resumed after " << monitor.rows() << " events\n";
  }
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << "> " << line << '\n';
    handle(line, monitor);
  }
  // Not finish(), which would fail the orders that may yet be paid after the restart.
  save(monitor, state);
  print_outcomes(monitor);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: service STATE_FILE < MESSAGES");
    serve(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << "service: " << error.what() << '\n';
    return 1;
  }
}
