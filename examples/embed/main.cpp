// A program that compiles its requirements as it starts, and checks its own events against them.
// Its argument, if any, overrides the deadline: `embed 5s`.
#include <iostream>
#include <vector>

#include "vigil/host/host.h"

namespace host = vigil::host;

constexpr const char* kRequirements = R"(
time in ms;
const patience = 2s;
field load: u8;
require Answers: if {"request"} then in response {"reply"} eventually holds within patience.
require Calm: it is never the case that {load > 90}.
)";

int main(int argc, char** argv) {
  std::vector<host::Setting> settings;
  if (argc > 1) settings.push_back({"patience", argv[1]});
  const host::Compilation compilation = host::compile(kRequirements, settings);
  for (const host::Error& error : compilation.errors) std::cerr << error.text << '\n';
  if (!compilation.spec) return 2;
  const host::Spec& spec = *compilation.spec;

  host::Monitor monitor(spec, [&](const host::Violation& violation) {
    std::cout << spec.properties()[violation.property] << " is violated by row " << violation.row
              << ", at " << violation.time << " ms\n";
  });
  const auto report = [](const std::optional<host::Error>& error) {
    if (error) std::cout << "refused: " << error->text << '\n';
  };

  const std::size_t event_field = spec.field("event").value();
  const std::size_t load_field = spec.field("load").value();
  std::vector<vigil::Value> row(spec.fields().size());
  const auto observe = [&](std::int64_t time, const char* event, int load) {
    row[event_field] = event;
    row[load_field] = load;
    report(monitor.push(time, row));
  };
  observe(1000, "request", 20);
  observe(1400, "reply", 35);
  observe(5000, "request", 60);
  observe(5100, "sample", 300);
  report(monitor.advance_to(8000));  // A timer would call this.

  monitor.finish();
  const std::vector<host::Result> results = monitor.results();
  for (std::size_t i = 0; i < results.size(); ++i) {
    const bool holds = results[i].verdict == vigil::Verdict::Holds;
    std::cout << spec.properties()[i] << (holds ? " holds\n" : " does not hold\n");
  }
}
