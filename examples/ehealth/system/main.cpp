// The doctor's device: it runs the features that vigil admits, and changes them as its day goes on.
// Run it in the example's build folder.
#include <vigil/host/system.h>

#include <chrono>
#include <iostream>
#include <sstream>
#include <string>

namespace host = vigil::host;

namespace {

std::string joined(const host::Names& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : " + ") + name;
  return text;
}

void print_decision(const host::Decision& decision) {
  for (const host::Refusal& refusal : decision.turned_down) {
    if (refusal.kind != host::Refusal::Kind::Paths) continue;
    std::cout << "  refused: " << joined(refusal.features) << '\n';
    std::istringstream details(refusal.details);
    for (std::string line; std::getline(details, line);) std::cout << "    | " << line << '\n';
  }
  std::cout << "  decided: " << joined(decision.features) << '\n';
  if (decision.error) std::cerr << decision.error->text << '\n';
}

void print_handover(const host::Handover& handover) {
  if (!handover.stopped.empty()) std::cout << "  stopped: " << joined(handover.stopped) << '\n';
  if (!handover.started.empty()) std::cout << "  started: " << joined(handover.started) << '\n';
}

void print_event(const host::Event& event) {
  std::cout << "    " << event.row << ' ' << event.feature << ": " << event.name;
  for (const auto& [name, value] : event.fields) {
    if (value.tag == vigil::Tag::Int) std::cout << ' ' << name << '=' << value.integer;
    if (value.tag == vigil::Tag::Text) std::cout << " \"" << value.text() << '"';
  }
  std::cout << '\n';
}

}  // namespace

int main() {
  host::Catalog catalog;
  const host::Added added = catalog.add_path("features");
  for (const host::Error& error : added.errors) std::cerr << error.text << '\n';
  if (!added.errors.empty()) return 2;

  host::Context device;
  device.set("memory", 128).set("cpu", 2400).set("screen_width", 1024);
  device.set("oximeter", true).set("respirometer", false);

  bool is_well = true;
  host::SystemOptions options;
  options.repository = {"repository"};
  options.on_decision = print_decision;
  options.on_handover = print_handover;
  options.on_event = print_event;
  options.on_violation = [&](const host::LiveViolation& violation) {
    std::cerr << violation.requirement << " is violated on row " << violation.row << '\n';
    is_well = false;
  };
  options.on_fault = [&](const host::Fault& fault) {
    std::cerr << fault.text << '\n';
    is_well = false;
  };
  // A real device would keep the real clock, and ask its probes. This patient is getting worse.
  options.real_time = false;
  options.choose = [](const host::Choice&) { return 1U; };

  host::System system(catalog, device, options);
  const auto run = [&] {
    if (const auto error = system.run_for(std::chrono::minutes(1))) {
      std::cerr << error->text << '\n';
      is_well = false;
    }
  };

  std::cout << "The doctor wants to see the blood oxygen.\n";
  system.start({"oxygen_view"});
  run();

  std::cout << "A respirometer is plugged in.\n";
  system.set_context(device.set("respirometer", true));
  std::cout << "The doctor wants to see the respiratory rate too.\n";
  system.want("respiratory_view");
  run();

  std::cout << "Memory drops to 64.\n";
  system.set_context(device.set("memory", 64));
  run();

  system.finish();
  std::cout << "At the end:\n";
  for (const host::Standing& standing : system.results()) {
    const bool holds = standing.verdict == vigil::Verdict::Holds;
    std::cout << "  " << standing.requirement << (holds ? " holds" : " does not hold")
              << " from row " << standing.first_row << '\n';
  }
  return is_well ? 0 : 1;
}
