#include "vigil/explore/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <vector>

#include "vigil/explore/trail.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::explore {
namespace {

using report::counted;
using Cells = std::array<std::string, 4>;

std::string bound_words(Bound bound, const Bounds& bounds) {
  switch (bound) {
    case Bound::Steps: return "the bound of " + counted(bounds.steps, "step");
    case Bound::Preemptions:
      return "the bound of " + counted(bounds.preemptions.value_or(0), "preemption");
    case Bound::Paths: return "the bound of " + counted(bounds.paths, "path");
    case Bound::Time:
      return fmt::format("the bound of {} s", static_cast<double>(bounds.time.count()) / 1000);
    case Bound::Size: return "the size of a path";
    case Bound::Stop: return "a request to stop";
    case Bound::Chance: return "values that it cannot choose";
  }
  return {};
}

std::string cut_words(const Result& result) {
  std::vector<std::string> bounds;
  bounds.reserve(result.cut_by.size());
  for (const Bound bound : result.cut_by) bounds.push_back(bound_words(bound, result.bounds));
  return fmt::format("the search was cut off by {}", fmt::join(bounds, " and "));
}

std::string action_of(const Trail::Step& step) {
  using runner::StepKind;
  if (step.kind == StepKind::Start) return "starts";
  if (step.kind == StepKind::Choose) {
    return fmt::format("chooses {} of 0..{}", step.taken, step.alternatives - 1);
  }
  const std::string_view verb = step.kind == StepKind::Finish ? "end" : name_of(step.kind);
  if (step.next.empty()) return fmt::format("{}s", verb);
  // These take effect only when the task goes on.
  if (step.kind == StepKind::Lock || step.kind == StepKind::Join) {
    return step.is_preemption ? fmt::format("is about to {}; {} cuts in", verb, step.next)
                              : fmt::format("waits to {}; {} runs", verb, step.next);
  }
  return fmt::format("{}s; {} {}", verb, step.next, step.is_preemption ? "cuts in" : "runs");
}

std::vector<Cells> cells_of(const Trail& trail) {
  const auto who = [](const auto& item) {
    return item.task == item.feature ? item.task : item.feature + "/" + item.task;
  };
  // Folders only take room, unless they tell two files apart. The JSON has them.
  std::vector<std::string> places;
  places.reserve(trail.steps.size() + trail.events.size());
  for (const Trail::Step& step : trail.steps) places.push_back(step.place);
  for (const Trail::Event& event : trail.events) places.push_back(event.place);
  std::erase(places, "");
  std::size_t folders = places.empty() ? 0 : places.front().rfind('/') + 1;
  for (const std::string& place : places) {
    while (folders > 0 && place.compare(0, folders, places.front(), 0, folders) != 0) {
      folders = folders == 1 ? 0 : places.front().rfind('/', folders - 2) + 1;
    }
  }
  const auto where = [&](const std::string& place) {
    return place.empty() ? "" : place.substr(folders);
  };

  std::vector<Cells> rows;
  std::size_t next = 0;
  for (std::size_t i = 0; i <= trail.steps.size(); ++i) {
    for (; next < trail.events.size() && trail.events[next].steps <= i; ++next) {
      const Trail::Event& event = trail.events[next];
      rows.push_back({"", who(event), where(event.place),
                      fmt::format("  events:{}  {}{}", next + 1, event.text,
                                  trail.time > 0 ? " at " + time_words(event.time) : "")});
    }
    if (i == trail.steps.size()) break;
    const Trail::Step& step = trail.steps[i];
    rows.push_back({std::to_string(i + 1), who(step), where(step.place), action_of(step)});
  }
  return rows;
}

std::size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

void add_trail(const Trail& trail, std::vector<std::string>& lines) {
  const std::vector<Cells> rows = cells_of(trail);
  std::array<std::size_t, 3> widths{};
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i)
      widths[i] = std::max(widths[i], width_of(row[i]));
  }
  constexpr std::size_t kAtEachEnd = 60;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i == kAtEachEnd && rows.size() > 2 * kAtEachEnd + 1) {
      lines.push_back(
          fmt::format("  ... {} more, which the JSON has", rows.size() - 2 * kAtEachEnd));
      i = rows.size() - kAtEachEnd;
    }
    const auto gap = [&](std::size_t cell) {
      return std::string(widths[cell] - width_of(rows[i][cell]), ' ');
    };
    lines.push_back(fmt::format("  {}{}  {}{}  {}{}  {}", gap(0), rows[i][0], rows[i][1], gap(1),
                                rows[i][2], gap(2), rows[i][3]));
  }
  const std::string when = trail.time > 0 ? ", at " + time_words(trail.time) : "";
  if (trail.ending == runner::EndingKind::StepBound) {
    lines.push_back("  and so on" + when);
  } else {
    lines.push_back(fmt::format("  the end{}: {}", when, name_of(trail.ending)));
  }
  if (trail.output.empty()) return;
  lines.emplace_back("it printed:");
  std::istringstream output(trail.output);
  for (std::string line; std::getline(output, line);)
    lines.push_back("  " + trace::printable(line));
}

std::string heading_of(const Result& result) {
  const std::string steps = counted(std::ssize(result.trail->steps), "step");
  if (result.is_shortest) return fmt::format("a shortest failing path, of {}:", steps);
  if (result.cut_by.empty()) return fmt::format("the path, of {}:", steps);
  if (result.covered == 0)
    return fmt::format("a failing path of {}; {}:", steps, cut_words(result));
  return fmt::format("a failing path of {}; none of {} or fewer fails, but {}:", steps,
                     result.covered, cut_words(result));
}

}  // namespace

std::string summary_of(const Result& result) {
  const std::string paths = counted(result.paths, "path");
  const std::string vacuous =
      result.untriggered.empty()
          ? ""
          : fmt::format("; {} never triggered",
                        counted(std::ssize(result.untriggered), "requirement"));
  const std::string assumed =
      result.assumed == 0 ? "" : fmt::format(" ({} assumed away)", report::grouped(result.assumed));
  switch (result.verdict) {
    case Result::Verdict::Fails: return result.finding.value().message;
    case Result::Verdict::Holds:
      return fmt::format("holds on {}{}; the search is complete{}",
                         result.paths == 1 ? "the only path" : "all " + paths, assumed, vacuous);
    case Result::Verdict::CutOff:
      return fmt::format("no failure on {}{}, but {}{}", paths, assumed, cut_words(result),
                         vacuous);
    case Result::Verdict::Vacuous:
      return fmt::format("nothing is shown: every path was assumed away ({}){}", paths,
                         result.cut_by.empty() ? "" : ", and " + cut_words(result));
    case Result::Verdict::Passes:
      if (result.assumed > 0) return "the replayed path does not fail, and is assumed away";
      return result.cut > 0 ? "the replayed path does not fail as far as it was run"
                            : "the replayed path does not fail";
  }
  return {};
}

std::string details_of(const Result& result, const std::string& margin,
                       const std::string& command) {
  std::vector<std::string> lines;
  if (result.finding) {
    for (const Violation& violation : result.finding->violations) {
      lines.push_back(violation.requirement + "  " + violation.verdict);
      lines.push_back("  " + violation.text);
      for (const std::string& line : violation.explanation) lines.push_back("  " + line);
    }
  }
  if (result.trail) {
    lines.push_back(heading_of(result));
    add_trail(*result.trail, lines);
  }
  if (result.finding && result.finding->kind == Finding::Kind::Unrepeatable) {
    lines.emplace_back(
        "help: only choices, the schedule and the context may steer an implementation; "
        "not files, the real time, chance or addresses");
  } else if (result.finding && result.trail && result.finding->kind != Finding::Kind::Diverged) {
    lines.push_back(fmt::format("{} run; to run this one again: {}{}--replay {}",
                                counted(result.paths, "path"), command, command.empty() ? "" : " ",
                                result.trail->token));
  }
  if (result.verdict == Result::Verdict::CutOff) {
    if (result.covered > 0) {
      lines.push_back(
          fmt::format("every path holds for its first {}; the longest that was run has {}",
                      counted(result.covered, "step"), report::grouped(result.longest)));
    }
    if (result.cut > 0) {
      lines.push_back(fmt::format("{} did not end, so what was still awaited there is not judged",
                                  counted(result.cut, "path")));
    }
  }
  for (const std::string& warning : result.warnings) lines.push_back("warning: " + warning);
  std::string text;
  for (const std::string& line : lines) text += margin + line + "\n";
  return text;
}

}  // namespace vigil::explore
