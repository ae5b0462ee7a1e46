#include "vigil/prometheus/doubts.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>

namespace vigil::prometheus {
namespace {

using trace::excerpt;
using trace::Messenger;
using Names = std::set<std::string>;
using Group = std::vector<const Labels*>;
using Couple = std::pair<const Labels*, const Labels*>;

std::map<Names, Group> by_names(const Group& series) {
  std::map<Names, Group> groups;
  for (const Labels* labels : series) {
    Names names;
    for (const auto& label : *labels) names.insert(label.first);
    groups[std::move(names)].push_back(labels);
  }
  return groups;
}

Labels part_of(const Labels& labels, const Names& names) {
  Labels part;
  std::ranges::copy_if(labels, std::back_inserter(part),
                       [&](const auto& label) { return names.contains(label.first); });
  return part;
}

/// One of each, which agree on all the labels that both have.
std::optional<Couple> couple_in(const Group& left, const Group& right) {
  const std::map<Names, Group> right_groups = by_names(right);
  for (const auto& [left_names, lefts] : by_names(left)) {
    for (const auto& [right_names, rights] : right_groups) {
      std::map<Labels, const Labels*> parts;
      for (const Labels* labels : lefts) parts.emplace(part_of(*labels, right_names), labels);
      for (const Labels* labels : rights) {
        const auto found = parts.find(part_of(*labels, left_names));
        if (found != parts.end()) return Couple{found->second, labels};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Doubts::Doubts(const std::vector<Query>& queries, const Messenger& messenger)
    : queries_(queries), messenger_(messenger), pairs_(queries.size() * queries.size()) {}

void Doubts::take_step(Millis time, std::span<const Labels* const> partners) {
  if (partners.empty() && !first_empty_) first_empty_ = time;
  const std::size_t width = queries_.size();
  for (std::size_t a = 0; a < width; ++a) {
    for (std::size_t b = a; b < width; ++b) {
      bool has_lone_a = false;
      bool has_lone_b = false;
      for (std::size_t row = 0; row < partners.size(); row += width) {
        const bool has_a = partners[row + a] != nullptr;
        const bool has_b = partners[row + b] != nullptr;
        pair(a, b).has_met |= has_a && has_b;
        has_lone_a |= has_a && !has_b;
        has_lone_b |= has_b && !has_a;
      }
      if (has_lone_a && has_lone_b && !pair(a, b).has_strayed) find_strays(time, partners, a, b);
    }
  }
}

void Doubts::find_strays(Millis time, std::span<const Labels* const> partners, std::size_t a,
                         std::size_t b) {
  const std::size_t width = queries_.size();
  const auto without = [&](std::size_t own, std::size_t other) {
    Group joined;
    Group lone;
    for (std::size_t row = 0; row < partners.size(); row += width) {
      if (partners[row + own] == nullptr) continue;
      (partners[row + other] != nullptr ? joined : lone).push_back(partners[row + own]);
    }
    // A series with few labels is in many rows.
    std::ranges::sort(joined);
    std::erase_if(lone, [&](const Labels* one) { return std::ranges::binary_search(joined, one); });
    return lone;
  };
  const std::optional<Couple> couple = couple_in(without(a, b), without(b, a));
  if (!couple) return;
  pair(a, b).has_strayed = true;
  messenger_.warn(
      Messenger::kNoLine,
      fmt::format("at {}, {} {} and {} {} do not share a row, since one has a label that the "
                  "other lacks; give them the same labels, as with: sum by (job) (...)",
                  date_of(time), excerpt(queries_[a].field()), to_string(*couple->first),
                  excerpt(queries_[b].field()), to_string(*couple->second)));
}

void Doubts::take_stock(const std::vector<bool>& has_matched) {
  if (first_empty_ && std::ranges::count(has_matched, true) != 0 &&
      !std::exchange(has_noted_empty_, true)) {
    messenger_.note(fmt::format("there is no sample at {}; such a step is a row with only its time",
                                date_of(*first_empty_)));
  }
  const bool is_first = !std::exchange(has_taken_stock_, true);
  for (std::size_t a = 0; a < queries_.size(); ++a) {
    if (is_first && !has_matched[a]) {
      messenger_.warn(Messenger::kNoLine,
                      fmt::format("query {} matches no series, so it is missing",
                                  excerpt(queries_[a].field())));
    }
    for (std::size_t b = a + 1; b < queries_.size(); ++b) {
      Pair& both = pair(a, b);
      if (!pair(a, a).has_met || !pair(b, b).has_met || both.has_met || both.has_strayed ||
          std::exchange(both.is_known_apart, true)) {
        continue;
      }
      messenger_.warn(Messenger::kNoLine,
                      fmt::format("no row has both {} and {}, since their labels or times differ; "
                                  "give them the same labels, as with: sum by (job) (...)",
                                  excerpt(queries_[a].field()), excerpt(queries_[b].field())));
    }
  }
}

}  // namespace vigil::prometheus
