// A system on the host's clock, which writes down all that it hears.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "support/catch.h"
#include "vigil/host/system.h"

namespace vigil::host::test {

using Lines = std::vector<std::string>;
using Ms = std::chrono::milliseconds;

inline auto saying(const std::string& part) {
#if __has_include(<catch2/catch_all.hpp>)
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

inline std::string in_ms(std::chrono::nanoseconds time) {
  return std::to_string(std::chrono::floor<Ms>(time).count());
}

struct Rig {
  Rig() {
    REQUIRE(catalog.add_path(FEATURES "/crew.vigil").errors.empty());
    options.real_time = false;
    options.on_event = [this](const Event& event) {
      std::string line = in_ms(event.time) + " " + std::string(event.name);
      for (const Event::Field& field : event.fields)
        line += " " + std::to_string(field.value.integer);
      heard.push_back(line);
    };
    options.on_handover = [this](const Handover& handover) {
      std::string line = in_ms(handover.time);
      for (const std::string& name : handover.stopped) line += " -" + name;
      for (const std::string& name : handover.started) line += " +" + name;
      heard.push_back(line + (handover.forced ? " by force" : ""));
    };
    options.on_violation = [this](const LiveViolation& violation) {
      heard.push_back(violation.requirement + " fails on row " + std::to_string(violation.row));
    };
    options.on_fault = [this](const Fault& fault) { faults.push_back(fault); };
  }

  void start(const Names& wants) {
    system.emplace(catalog, context, options);
    const Decision decision = system->start(wants);
    INFO(decision.text);
    REQUIRE(decision.outcome == Decision::Outcome::Switched);
    REQUIRE(!decision.error);
  }

  /// What was heard since the last call.
  Lines run(int milliseconds) {
    REQUIRE(system->run_for(Ms(milliseconds)).value_or(Error()).text.empty());
    return std::exchange(heard, {});
  }

  /// Lets in code that goes wrong later than the search looks.
  void look_only_a_little_way() {
    options.bounds.steps = 10;
    options.bounds.accept_cut_off = true;
  }

  Catalog catalog;
  Context context;
  SystemOptions options;
  Lines heard;
  std::vector<Fault> faults;
  std::optional<System> system;
};

}  // namespace vigil::host::test
