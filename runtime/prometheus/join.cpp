#include "vigil/prometheus/join.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace vigil::prometheus {
namespace {

using trace::excerpt;
using trace::Messenger;

struct Entry {
  const Series* series;
  double value;
  bool is_joined = false;
};

const Labels& labels_of(const Entry& entry) { return entry.series->labels; }

/// `entries` are in order, and `names` are those of their query's labels.
Entry* partner_of(const Labels& row, std::vector<Entry>& entries,
                  const std::set<std::string>& names) {
  const auto is_known = [&](const auto& label) { return names.contains(label.first); };
  const auto find = [&](const Labels& key) {
    const auto found = std::ranges::lower_bound(entries, key, {}, labels_of);
    return found != entries.end() && labels_of(*found) == key ? &*found : nullptr;
  };
  if (std::ranges::all_of(row, is_known)) return find(row);
  Labels part;
  std::ranges::copy_if(row, std::back_inserter(part), is_known);
  return find(part);
}

}  // namespace

Join::Join(const std::vector<Query>& queries, const Messenger& messenger)
    : yields(queries.size()),
      queries_(queries),
      messenger_(messenger),
      doubts_(queries, messenger) {}

std::vector<Row> Join::rows_at(const Replies& replies, std::size_t step) {
  const std::size_t width = queries_.size();
  const Millis time = replies.piece.time_of(step);
  std::vector<std::vector<Entry>> entries(width);
  std::vector<const Entry*> all;
  for (std::size_t query = 0; query < width; ++query) {
    const Reply& reply = replies.each[query];
    std::vector<Entry>& own = entries[query];
    for (const Sample& sample : reply.samples[step]) {
      own.push_back({&reply.series[sample.series], sample.value});
      yields[query].has_matched = true;
      for (const auto& label : labels_of(own.back())) yields[query].labels.insert(label.first);
    }
    if (!std::ranges::is_sorted(own, {}, labels_of)) std::ranges::sort(own, {}, labels_of);
    if (const auto twin = std::ranges::adjacent_find(own, {}, labels_of); twin != own.end()) {
      const auto& [first, second] = std::minmax(twin[0].series->metric, twin[1].series->metric);
      messenger_.fail(
          Messenger::kNoLine,
          fmt::format("query {} at {}: the metrics {} and {} both have the labels {}, and a row "
                      "has room for one; give each a query of its own",
                      excerpt(queries_[query].field()), date_of(time), excerpt(first),
                      excerpt(second), to_string(labels_of(*twin))));
    }
    for (const Entry& entry : own) all.push_back(&entry);
  }

  std::ranges::sort(all, std::greater(), [](const Entry* e) { return labels_of(*e).size(); });
  std::vector<Row> rows;
  std::vector<const Labels*> partners;
  for (const Entry* entry : all) {
    if (entry->is_joined) continue;
    Row& row = rows.emplace_back(Row{&labels_of(*entry), std::vector(width, std::nan(""))});
    for (std::size_t query = 0; query < width; ++query) {
      Entry* const partner = partner_of(*row.labels, entries[query], yields[query].labels);
      partners.push_back(partner != nullptr ? &labels_of(*partner) : nullptr);
      if (partner == nullptr) continue;
      partner->is_joined = true;
      row.values[query] = partner->value;
    }
  }
  doubts_.take_step(time, partners);
  const auto key = [](const Row& row) -> const Labels& { return *row.labels; };
  if (!std::ranges::is_sorted(rows, {}, key)) std::ranges::sort(rows, {}, key);
  if (rows.empty()) {
    static const Labels kNone;
    rows.push_back({&kNone, std::vector(width, std::nan(""))});
  }
  return rows;
}

void Join::warn_of_doubts() {
  std::vector<bool> has_matched(yields.size());
  for (std::size_t i = 0; i < yields.size(); ++i) has_matched[i] = yields[i].has_matched;
  doubts_.take_stock(has_matched);
}

}  // namespace vigil::prometheus
