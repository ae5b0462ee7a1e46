#include "vigil/prometheus/mingling.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "vigil/trace/names.h"

namespace vigil::prometheus {
namespace {

/// Nothing for a row that lacks a part of it.
std::optional<std::string> key_of(std::span<const trace::Column> columns, std::size_t row,
                                  const std::vector<std::size_t>& fields) {
  std::string key;
  for (const std::size_t field : fields) {
    const Value value = columns[field][row];
    switch (value.tag) {
      case Tag::Missing: return std::nullopt;
      case Tag::Text: key.append("t").append(value.text()); break;
      case Tag::Int: key += std::to_string(value.integer); break;
      case Tag::Float: key += fmt::format("{}", value.real); break;
      default: key += value.tag == Tag::True ? "y" : "n";
    }
    key += '\xff';  // It is not in UTF-8.
  }
  return key;
}

}  // namespace

Mingling::Mingling(const std::vector<Sequence>& sequences, const trace::Messenger& messenger)
    : messenger_(messenger) {
  for (const auto& [property, key] : sequences) {
    auto group = std::ranges::find(groups_, key, &Group::key);
    if (group == groups_.end()) group = groups_.insert(group, Group{key});
    group->properties.push_back(property);
  }
}

void Mingling::take(std::span<const trace::Column> columns, std::span<const Millis> times,
                    std::span<const Labels* const> labels) {
  for (auto group = groups_.begin(); group != groups_.end();) {
    std::optional<Millis> first;
    std::set<std::string> differing;
    for (std::size_t row = 0; row < times.size(); ++row) {
      if (std::exchange(group->time, times[row]) != times[row]) {
        if (first) break;
        group->series.clear();
      }
      std::optional<std::string> key = key_of(columns, row, group->key);
      if (!key) continue;
      const auto [former, is_new] = group->series.emplace(*std::move(key), labels[row]);
      if (is_new) continue;
      first = times[row];
      Labels apart;
      std::ranges::set_symmetric_difference(*former->second, *labels[row],
                                            std::back_inserter(apart));
      for (const auto& label : apart) differing.insert(label.first);
    }
    if (first) warn(*group, *first, differing);
    group = first ? groups_.erase(group) : group + 1;
  }
}

void Mingling::warn(const Group& group, Millis time, const std::set<std::string>& labels) const {
  const std::vector<std::string> names(labels.begin(), labels.end());
  messenger_.warn(
      trace::Messenger::kNoLine,
      fmt::format("at {}, series that differ in {} are one sequence of rows to {}, so one series "
                  "can answer for another; {} 'per', or choose one series",
                  date_of(time), trace::listing(names), trace::listing(group.properties),
                  group.key.empty() ? "keep them apart with" : "add the labels to"));
}

}  // namespace vigil::prometheus
