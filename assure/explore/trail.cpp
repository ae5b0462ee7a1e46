#include "vigil/explore/trail.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "vigil/explore/event_rows.h"
#include "vigil/explore/token.h"
#include "vigil/report/wording.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::explore {
namespace {

using trace::printable;

std::string place_words(runner::Place place) {
  return place.file.empty() ? "" : fmt::format("{}:{}", printable(place.file), place.line);
}

std::string event_words(const runner::Event& event) {
  std::string text = report::shown(event.name);
  for (const runner::Field& field : event.fields) {
    text += fmt::format(" {}={}", printable(trace::as_written(field.name)),
                        report::shown(value_of(field)));
  }
  return text;
}

class Digester {
 public:
  void add(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15U;
    state_ ^= state_ >> 32;
  }
  void add(std::string_view text) { add(std::hash<std::string_view>()(text)); }
  void add(const runner::Event& event) {
    add(event.name);
    add(std::uint64_t{event.task} << 32 | event.place.line);
    add(static_cast<std::uint64_t>(event.time));
    for (const runner::Field& field : event.fields) {
      const Value value = value_of(field);
      add(field.name);
      add(static_cast<std::uint64_t>(value.tag));
      if (value.tag == Tag::Text) add(value.text());
      if (value.tag == Tag::Int) add(static_cast<std::uint64_t>(value.integer));
      if (value.tag == Tag::Float) add(std::bit_cast<std::uint64_t>(value.real));
    }
  }
  [[nodiscard]] std::uint64_t sum() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

/// All that happened before step `steps` was decided, in order.
std::vector<std::string> story_of(const Trail& trail, std::size_t steps) {
  std::vector<std::string> story;
  auto event = trail.events.begin();
  for (std::size_t i = 0; i <= std::min(steps, trail.steps.size()); ++i) {
    for (; event != trail.events.end() && event->steps <= i; ++event) {
      story.push_back(fmt::format("after step {}, {} emits {} at {}, at {} ns", i, event->task,
                                  event->text, event->place, event->time));
    }
    if (i == trail.steps.size()) {
      story.push_back(fmt::format("after step {}, the path ends ({}) at {} ns", i,
                                  name_of(trail.ending), trail.time));
    } else {
      const Trail::Step& step = trail.steps[i];
      // The task of a start is the one that it picks.
      story.push_back(fmt::format("step {} is {}, with {}", i + 1,
                                  step.kind == runner::StepKind::Start ? "start" : step_words(step),
                                  report::counted(step.alternatives, "alternative")));
    }
  }
  return story;
}

}  // namespace

Trail trail_of(const runner::Path& path, const runner::Setup& setup) {
  const auto task = [&](runner::TaskId id) { return printable(path.tasks.at(id).name); };
  const auto feature = [&](runner::TaskId id) {
    return printable(setup.entries.at(path.tasks.at(id).entry).feature);
  };
  Trail trail{.ending = path.ending.kind,
              .time = path.time,
              .output = std::string(path.output),
              .token = token_of(path)};
  for (const runner::Step& step : path.steps) {
    trail.steps.push_back({step.kind, feature(step.task), task(step.task), place_words(step.place),
                           step.next == step.task ? "" : task(step.next), step.alternatives,
                           step.taken, step.preemptible && step.taken != 0});
  }
  for (const runner::Event& event : path.events) {
    trail.events.push_back({event_words(event), feature(event.task), task(event.task),
                            place_words(event.place), event.time, event.steps});
  }
  return trail;
}

runner::Decisions decisions_of(const runner::Path& path, std::size_t steps) {
  runner::Decisions decisions;
  for (std::size_t i = 0; i < std::min(steps, path.steps.size()); ++i) {
    if (path.steps[i].alternatives > 1) decisions.push_back(path.steps[i].taken);
  }
  return decisions;
}

void digest(const runner::Path& path, std::vector<std::uint64_t>& digests) {
  digests.clear();
  Digester digester;
  auto event = path.events.begin();
  for (const runner::Step& step : path.steps) {
    for (; event != path.events.end() && event->steps <= digests.size(); ++event) {
      digester.add(*event);
    }
    digester.add(std::uint64_t{step.alternatives} << 32 | step.place.line);
    digester.add(static_cast<std::uint64_t>(step.kind));
    digests.push_back(digester.sum());
    digester.add(std::uint64_t{step.next} << 32 | step.taken);
  }
  for (; event != path.events.end(); ++event) digester.add(*event);
  digester.add(static_cast<std::uint64_t>(path.ending.kind));
  digester.add(static_cast<std::uint64_t>(path.time));
  digests.push_back(digester.sum());
}

std::optional<std::string> difference_between(const Trail& one, const Trail& other,
                                              std::size_t steps) {
  const std::vector<std::string> first = story_of(one, steps);
  const std::vector<std::string> second = story_of(other, steps);
  const auto [a, b] = std::ranges::mismatch(first, second);
  if (a == first.end() || b == second.end()) return std::nullopt;
  return fmt::format("in one run, {}; in another, {}", *a, *b);
}

std::string at_place(runner::Place place, const std::string& words) {
  return place.file.empty() ? words : place_words(place) + ": " + words;
}

std::string ending_words(const runner::Path& path) {
  const runner::Ending& ending = path.ending;
  std::string words = printable(ending.message.empty() ? name_of(ending.kind) : ending.message);
  if (ending.kind != runner::EndingKind::Deadlock && ending.task < path.tasks.size()) {
    words += ", in " + printable(path.tasks[ending.task].name);
  }
  const bool is_exact =
      ending.kind == runner::EndingKind::Assertion || ending.kind == runner::EndingKind::Misuse;
  if (is_exact) return at_place(ending.place, words);
  if (ending.place.file.empty() || ending.kind == runner::EndingKind::Deadlock) return words;
  return words + ", after " + place_words(ending.place);
}

std::string step_words(const Trail::Step& step) {
  return fmt::format("{} by {}{}{}", name_of(step.kind), step.task,
                     step.place.empty() ? "" : " at ", step.place);
}

std::string time_words(std::int64_t nanoseconds) {
  return to_string(trace::Decimal{trace::Int128{nanoseconds} * 1000}) + " ms";
}

}  // namespace vigil::explore
