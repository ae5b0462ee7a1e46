#include "vigil/trace/fields/members.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/trace/item_steps.h"
#include "vigil/trace/names.h"

namespace vigil::trace {
namespace {

// Keys may be data, and never repeat.
constexpr std::size_t kMostMembersKept = 64;

}  // namespace

Members::Members(const FieldRequest& field) : field_(field.name) {
  std::vector<std::string> steps;
  seek(field.items, steps);
}

void Members::seek(std::span<const ItemRequest> requests, std::vector<std::string>& steps) {
  for (const ItemRequest& request : requests) {
    if (request.step.starts_with('.') &&
        std::ranges::count(request.items, kMayBeAbsent, &ItemRequest::step) == 0) {
      sought_.push_back({steps, request.step.substr(1)});
    }
    steps.push_back(request.step);
    seek(request.items, steps);
    steps.pop_back();
  }
}

bool Members::find(Sought& sought, Value value, std::size_t depth, std::int64_t line) {
  const bool arrived = depth == sought.steps.size();
  if (value.tag == Tag::List && !arrived) {
    const std::string& step = sought.steps[depth];
    for (std::uint32_t i = 0; i < value.size; ++i) {
      if (step != ItemRequest::kEach && step != fmt::format("[{}]", i)) continue;
      if (find(sought, value.items[i], depth + 1, line)) return true;
    }
  }
  if (value.tag != Tag::Record) return false;
  if (arrived && sought.first_line == Messenger::kNoLine) sought.first_line = line;
  for (std::uint32_t i = 0; i < value.size; i += 2) {
    const std::string_view key = value.items[i].text();
    if (!arrived) {
      if (sought.steps[depth] == std::string(".").append(key)) {
        return find(sought, value.items[i + 1], depth + 1, line);
      }
    } else if (key == sought.name) {
      return true;
    } else if (sought.others.size() < kMostMembersKept &&
               std::ranges::count(sought.others, key) == 0) {
      sought.others.emplace_back(key);
    }
  }
  return false;
}

void Members::take(std::span<const std::int64_t> lines, const Column& column, const OwnRows& own) {
  for (std::size_t row = 0; row < lines.size() && !sought_.empty(); ++row) {
    if (!column[row].has_items() || !own.contains(row)) continue;
    std::erase_if(sought_,
                  [&](Sought& sought) { return find(sought, column[row], 0, lines[row]); });
  }
}

void Members::warn_of_unseen(const Messenger& messenger, std::string_view extent) {
  std::erase_if(sought_, [&](const Sought& sought) {
    if (sought.first_line == Messenger::kNoLine) return false;
    std::string place = field_;
    for (const std::string& step : sought.steps) place += step;
    std::string hint = sought.others.empty() ? "" : "; such records have " + listing(sought.others);
    if (const auto nearest = nearest_name(sought.name, sought.others)) hint = suggestion(*nearest);
    messenger.warn(sought.first_line,
                   fmt::format("no record at {}{} has a member {}{}", excerpt(place), extent,
                               excerpt(sought.name), hint));
    return true;
  });
}

}  // namespace vigil::trace
