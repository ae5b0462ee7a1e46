// How long `vigil lint` takes on fifty requirements, with four faults among them.
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {
namespace {

constexpr int kLintUnits = 5;

/// Each is used once for each unit {0}, with a new bound for {1}. A unit hands over to unit {2},
/// and its load is field {3}. {4} quotes an event.
constexpr std::array<std::string_view, 9> kSoundShapes{
    "if {{{4}go{0}{4}}} then in response {{{4}done{0}{4}}} within {1} ms",
    "if {{{4}done{0}{4}}} then it must be the case that {{{4}go{0}{4}}} has occurred",
    "it is never the case that {{load{3} > 9{0} and mode{0} != \"run\"}}",
    "if {{heat{0} > 90.5}} then in response {{load{3} < 10}} between 5 and {1} ms",
    "After {{mode{0} == \"fault\"}} until {{{4}go{0}{4}}}, it is always the case that {{heat{0} < "
    "50}}",
    "Between {{{4}go{0}{4}}} and {{{4}done{0}{4}}}, {{heat{0} >= 40}} eventually holds within {1} "
    "ms",
    "Before {{{4}done{0}{4}}}, if {{load{3} > 5}} then in response {{level{0} > 0}} within {1} ms",
    "once {{mode{0} == \"run\"}} becomes satisfied it remains so for at least {1} ms",
    "if {{level{0} > 3}} then in response {{{4}go{2}{4}}} within {1} ms without {{mode{2} == "
    "\"fault\"}} "
    "in between",
};

constexpr std::string_view kPlanted = R"(
require Hot: {{heat0 > 200}} eventually holds.
require Cool: it is never the case that {{heat0 > 150}}.
require Lax: if {{{0}go1{1}}} then in response {{{0}done1{1}}} within 900 ms.
require Idle: if {{load{2} > 99 and mode2 == "idle"}} then in response {{level2 > 7}} within 20 ms.
require Moot: it is never the case that {{level3 > 5 and level3 < 3}}.
)";

/// Tightly coupled units share their load, hand over in a ring, and have one event a row.
std::string requirements_to_lint(bool is_tight) {
  const std::string_view quote = is_tight ? "\"" : "";
  std::string spec = "time ts in ms;\n";
  int number = 0;
  for (int unit = 0; unit < kLintUnits; ++unit) {
    spec += fmt::format("field mode{}: enum(idle, run, fault);\n", unit);
    const int next = is_tight ? (unit + 1) % kLintUnits : unit;
    for (const std::string_view shape : kSoundShapes) {
      ++number;
      spec += fmt::format(
          "require R{}: {}.\n", number,
          fmt::format(fmt::runtime(shape), unit, 10 * number, next, is_tight ? 0 : unit, quote));
    }
  }
  return spec + fmt::format(fmt::runtime(kPlanted), quote, quote, is_tight ? 0 : 2);
}

Cost lint_once(const Settings& settings, const std::filesystem::path& spec) {
  const Run run = run_program({settings.vigil, "lint", spec, "--format", "json"}, settings.folder);
  if (run.status != 1) throw std::runtime_error("lint found nothing: " + run.errors);
  const nlohmann::json report = nlohmann::json::parse(run.output);
  std::set<std::string> found;
  for (const nlohmann::json& finding : report["findings"]) {
    found.insert(finding["message"].get<std::string>());
  }
  const std::set<std::string> planted{"Hot and Cool conflict", "Lax is implied by R10",
                                      "Idle can hold only vacuously, given R21",
                                      "Moot can never fail"};
  if (found != planted || !report["undecided"].empty()) {
    throw std::runtime_error("lint gave another answer: " + run.output);
  }
  return run.cost;
}

}  // namespace

std::vector<Result> lint(const Settings& settings) {
  std::vector<Result> results;
  for (const bool is_tight : {false, true}) {
    const auto spec = write_file(settings.folder / "fifty.vigil", requirements_to_lint(is_tight));
    const Cost cost = take_turns(settings, {[&] { return lint_once(settings, spec); }}).front();
    results.push_back({fmt::format("50 requirements, {} coupled", is_tight ? "tightly" : "loosely"),
                       cost, "", Target{"under 10 s", cost.seconds < 10}});
  }
  return results;
}

}  // namespace vigil::bench
