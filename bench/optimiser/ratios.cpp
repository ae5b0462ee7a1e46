#include "optimiser/ratios.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "optimiser/cases.h"

namespace vigil::bench::optimiser {
namespace {

using Ratios = std::vector<Ratio>;
using Figure = double Ratio::*;

template <class Member>
Ratios where(const Ratios& ratios, Member Ratio::* member, std::string_view value) {
  Ratios chosen;
  std::ranges::copy_if(ratios, std::back_inserter(chosen),
                       [&](const Ratio& ratio) { return ratio.*member == value; });
  return chosen;
}

/// In the order in which they first come.
template <class Member>
std::vector<std::string_view> values_of(const Ratios& ratios, Member Ratio::* member) {
  std::vector<std::string_view> values;
  std::set<std::string_view> seen;
  for (const Ratio& ratio : ratios) {
    if (seen.insert(ratio.*member).second) values.emplace_back(ratio.*member);
  }
  return values;
}

std::string spelled(double ratio) { return fmt::format("{:.{}f}", ratio, ratio < 0.1 ? 3 : 2); }

std::string mean(const Ratios& ratios, Figure figure) {
  if (ratios.empty()) return "";
  double sum = 0;
  for (const Ratio& ratio : ratios) sum += std::log(ratio.*figure);
  return spelled(std::exp(sum / static_cast<double>(ratios.size())));
}

std::string named(const Ratio& ratio, Figure figure) {
  if (ratio.*figure == 1) return "1";
  const bool log_matters = figure != &Ratio::code && ratio.log != "own";
  return fmt::format("{} ({}{}{})", spelled(ratio.*figure), ratio.spec, log_matters ? "; " : "",
                     log_matters ? ratio.log : "");
}

std::string best(const Ratios& ratios, Figure figure) {
  return ratios.empty() ? "" : named(std::ranges::min(ratios, {}, figure), figure);
}

std::string worst(const Ratios& ratios, Figure figure) {
  return ratios.empty() ? "" : named(std::ranges::max(ratios, {}, figure), figure);
}

std::string pass_tables(const Ratios& ratios, std::string_view target,
                        const std::vector<std::string>& passes) {
  std::string times = fmt::format(
      "Time a row for {}, with the pass over without it, in those of {} specifications that it "
      "changes:\n\n| Pass | Changes | {} | {} | {} | Best | Worst "
      "|\n|---|--:|--:|--:|--:|---|---|\n",
      target, values_of(ratios, &Ratio::spec).size(), kSets[0], kSets[1], kSets[2]);
  std::string sizes = fmt::format(
      "Bytes for {}, likewise:\n\n| Pass | State | Best | Code | Best |\n|---|--:|---|--:|---|\n",
      target);
  for (const std::string& pass : passes) {
    const Ratios own = where(ratios, &Ratio::without, pass);
    times += fmt::format("| `{}` | {} |", pass, values_of(own, &Ratio::spec).size());
    for (const std::string_view set : kSets) {
      times += fmt::format(" {} |", mean(where(own, &Ratio::set, set), &Ratio::time));
    }
    times += fmt::format(" {} | {} |\n", best(own, &Ratio::time), worst(own, &Ratio::time));
    sizes +=
        fmt::format("| `{}` | {} | {} | {} | {} |\n", pass, mean(own, &Ratio::state),
                    best(own, &Ratio::state), mean(own, &Ratio::code), best(own, &Ratio::code));
  }
  return times + "\n" + sizes + "\n";
}

std::string level_table(const Ratios& ratios) {
  std::string text =
      "`-O2` over `-O0`:\n\n| Set | Target | Log | Time a row | Worst | State | Code |\n"
      "|---|---|---|--:|---|--:|--:|\n";
  for (const std::string_view set : kSets) {
    for (const std::string_view target : values_of(ratios, &Ratio::target)) {
      const Ratios part = where(where(ratios, &Ratio::set, set), &Ratio::target, target);
      for (const std::string_view log : values_of(part, &Ratio::log)) {
        const Ratios own = where(part, &Ratio::log, log);
        const Ratio slowest = std::ranges::max(own, {}, &Ratio::time);
        text += fmt::format("| {} | {} | {} | {} | {} ({}) | {} | {} |\n", set, target, log,
                            mean(own, &Ratio::time), spelled(slowest.time), slowest.spec,
                            mean(own, &Ratio::state), mean(own, &Ratio::code));
      }
    }
  }
  return text + "\n";
}

std::string spec_table(const Ratios& ratios) {
  std::string text =
      "Time a row of `-O2` over `-O0`, for each specification:\n\n"
      "| Specification | Target | Sparse | Dense | Own |\n|---|---|--:|--:|--:|\n";
  for (const std::string_view spec : values_of(ratios, &Ratio::spec)) {
    const Ratios of_spec = where(ratios, &Ratio::spec, spec);
    for (const std::string_view target : values_of(of_spec, &Ratio::target)) {
      text += fmt::format("| {} | {} |", spec, target);
      for (const std::string_view log : {"sparse", "dense", "own"}) {
        const Ratios one = where(where(of_spec, &Ratio::target, target), &Ratio::log, log);
        const bool loses = !one.empty() && one.front().time > kMostLoss;
        text += fmt::format(" {0}{1}{0} |", loses ? "**" : "", mean(one, &Ratio::time));
      }
      text += "\n";
    }
  }
  return text;
}

}  // namespace

std::vector<Result> summarise(const std::vector<Ratio>& ratios,
                              const std::vector<std::string>& passes) {
  const Ratios levels = where(ratios, &Ratio::without, "");
  std::vector<Result> results;
  for (const std::string_view target : values_of(levels, &Ratio::target)) {
    const Ratios own = where(levels, &Ratio::target, target);
    const auto losses =
        std::ranges::count_if(own, [](const Ratio& ratio) { return ratio.time > kMostLoss; });
    results.push_back(
        {fmt::format("-O2 against -O0, for {}", target), std::nullopt,
         fmt::format("{} times as a mean, and {} at worst; {} of {} cases miss",
                     mean(own, &Ratio::time), worst(own, &Ratio::time), losses, own.size()),
         Target{fmt::format("at most {:.2f} times in each", kMostLoss), losses == 0},
         pass_tables(where(ratios, &Ratio::target, target), target, passes)});
  }
  results.back().details += level_table(levels) + spec_table(levels);
  return results;
}

}  // namespace vigil::bench::optimiser
