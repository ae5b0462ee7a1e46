// How long the JIT takes, and what an emitted monitor of fifty properties adds to its user's build.
#include <fmt/format.h>

#include <array>
#include <string>
#include <string_view>

#include "benchmarks/benchmarks.h"

namespace vigil::bench {
namespace {

constexpr int kProperties = 50;
constexpr int kUnits = 5;

/// Each is used once for each unit, with that unit's fields for {0} and a new bound for {1}.
constexpr std::array<std::string_view, kProperties / kUnits> kPropertyShapes{
    "it is never the case that {{load{0} > {1} and mode{0} != \"run\"}}",
    "it is always the case that {{abs(level{0} - prev(level{0})) < {1}}}",
    "if {{go{0}}} then in response {{mode{0} == \"run\"}} within {1} ms",
    "if {{heat{0} > 90.5}} then in response {{load{0} < 10}} between 5 and {1} ms",
    "if {{fall(go{0})}} then in response {{not done{0}}} holds continually within {1} ms",
    "if {{done{0}}} then it must be the case that {{go{0}}} has occurred between 2 and {1} ms",
    "if {{level{0} > 3}} then in response {{done{0}}} within {1} ms without {{go{0}}} in between",
    "After {{mode{0} == \"fault\"}} until {{go{0}}}, it is always the case that {{load{0} == 0}}",
    "Between {{go{0}}} and {{done{0}}}, {{heat{0} >= 40}} eventually holds within {1} ms",
    "Before {{done{0}}}, if {{load{0} > 5}} then in response {{level{0} > 0}} within {1} ms",
};

/// `level` is left undeclared.
std::string fifty_properties() {
  std::string spec = "time ts in ms;\n";
  int number = 0;
  for (int unit = 0; unit < kUnits; ++unit) {
    spec += fmt::format(
        "field go{0}, done{0}: bool;\nfield load{0}: u16;\nfield heat{0}: f64;\n"
        "field mode{0}: enum(idle, run, fault);\n",
        unit);
    for (const std::string_view shape : kPropertyShapes) {
      ++number;
      spec += fmt::format("require R{}: {}.\n", number,
                          fmt::format(fmt::runtime(shape), unit, 10 * number));
    }
  }
  return spec;
}

constexpr std::string_view kUser = R"(#include "fifty.h"
vigil::Status step(fifty::Monitor& monitor, const fifty::Row& row) { return monitor.step(row); }
vigil::Status finish(fifty::Monitor& monitor) { return monitor.finish(); }
vigil::Verdict verdict(const fifty::Monitor& monitor, fifty::Property property) {
  return monitor.verdict(property);
}
fifty::Monitor* make() { return new fifty::Monitor; }
void destroy(fifty::Monitor* monitor) { delete monitor; }
)";

}  // namespace

std::vector<Result> compile(const Settings& settings) {
  std::vector<Result> results = in_process(settings, "compile");
  if (settings.is_quick) return results;

  const auto& folder = settings.folder;
  const auto spec = write_file(folder / "fifty.vigil", fifty_properties());
  const auto user = write_file(folder / "user.cpp", kUser);
  run_or_throw(settings, {settings.vigil, "emit", spec, "--output", folder, "--standalone"});

  const Cost cost = time_command(
      settings, {"g++", "-std=c++17", "-O2", "-I", folder, "-c", user, "-o", folder / "user.o"});
  results.push_back({fmt::format("{} properties, g++ -O2", kProperties), cost, "",
                     Target{"under 5 s", cost.seconds < 5}});
  return results;
}

}  // namespace vigil::bench
