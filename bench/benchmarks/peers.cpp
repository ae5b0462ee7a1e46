// vigil side by side with other programs. The parts are in peers/.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "benchmarks/benchmarks.h"
#include "peers/parts.h"
#include "workloads/timescales.h"

namespace vigil::bench {
namespace peers {
namespace {

void start_to_verdict(const Settings& settings, Figures& figures) {
  Settings longer = settings;
  longer.runs = std::max(settings.runs, 10);
  for (const Result& result : startup(longer)) {
    figures.lines.push_back({.work = "Start to verdict: " + result.what,
                             .ours = fmt::format("{:.0f} ms", result.cost->seconds * 1e3),
                             .target = result.target});
  }
}

struct Part {
  std::string_view name;
  void (*run)(const Settings&, Figures&);
};

constexpr std::array<Part, 6> kParts{{{"since", untimed_since},
                                      {"keys", live_keys},
                                      {"many", many_properties},
                                      {"cores", two_cores},
                                      {"start", start_to_verdict},
                                      {"awkward", awkward_logs}}};

}  // namespace

std::vector<std::string> part_names() {
  std::vector<std::string> names{"timescales"};
  for (const Part& part : kParts) names.emplace_back(part.name);
  for (const auto& property : timescales::properties()) names.emplace_back(property.name);
  return names;
}

bool is_chosen(const Settings& settings, std::string_view name) {
  const std::vector<std::string>& only = settings.peers.only;
  return only.empty() || std::ranges::count(only, name) != 0;
}

}  // namespace peers

std::vector<Result> side_by_side(const Settings& settings) {
  if (!settings.peers.page.empty() && !settings.peers.only.empty()) {
    throw std::runtime_error("--page rewrites all the figures, so it cannot go with --only");
  }
  peers::Figures figures;
  peers::timescales_forms(settings, figures);
  for (const peers::Part& part : peers::kParts) {
    if (peers::is_chosen(settings, part.name)) part.run(settings, figures);
  }

  int targets = 0;
  int met = 0;
  for (const peers::Line& line : figures.lines) {
    if (line.target) ++targets;
    if (line.target && line.target->met) ++met;
  }
  if (!settings.peers.page.empty()) publish(figures, settings.peers.page);
  return {{spell_rows(settings.rows), std::nullopt, fmt::format("{} of {} targets", met, targets),
           Target{"all", met == targets},
           "Rates are in millions of rows a second.\n\n" + as_markdown(figures.lines) + '\n' +
               figures.cases}};
}

}  // namespace vigil::bench
