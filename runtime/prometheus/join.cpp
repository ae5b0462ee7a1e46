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
      has_met_(queries.size() * queries.size()) {}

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
  std::vector<std::size_t> joined;
  for (const Entry* entry : all) {
    if (entry->is_joined) continue;
    Row& row = rows.emplace_back(Row{&labels_of(*entry), std::vector(width, std::nan(""))});
    joined.clear();
    for (std::size_t query = 0; query < width; ++query) {
      Entry* const partner = partner_of(*row.labels, entries[query], yields[query].labels);
      if (partner == nullptr) continue;
      partner->is_joined = true;
      row.values[query] = partner->value;
      for (const std::size_t earlier : joined) has_met_[earlier * width + query] = true;
      joined.push_back(query);
    }
  }
  const auto key = [](const Row& row) -> const Labels& { return *row.labels; };
  if (!std::ranges::is_sorted(rows, {}, key)) std::ranges::sort(rows, {}, key);
  if (rows.empty()) {
    static const Labels kNone;
    rows.push_back({&kNone, std::vector(width, std::nan(""))});
    if (!first_empty_) first_empty_ = time;
  }
  return rows;
}

void Join::warn_of_doubts() {
  if (first_empty_ && std::ranges::any_of(yields, &Yield::has_matched) &&
      !std::exchange(has_noted_empty_, true)) {
    messenger_.note(fmt::format("there is no sample at {}; such a step is a row with only its time",
                                date_of(*first_empty_)));
  }
  if (std::exchange(has_warned_, true)) return;
  const std::size_t width = queries_.size();
  for (std::size_t a = 0; a < width; ++a) {
    if (!yields[a].has_matched) {
      messenger_.warn(Messenger::kNoLine,
                      fmt::format("query {} matches no series, so it is missing",
                                  excerpt(queries_[a].field())));
      continue;
    }
    for (std::size_t b = a + 1; b < width; ++b) {
      if (!yields[b].has_matched || has_met_[a * width + b]) continue;
      messenger_.warn(Messenger::kNoLine,
                      fmt::format("no row has both {} and {}, since their labels or times differ; "
                                  "give them the same labels, as with: sum by (job) (...)",
                                  excerpt(queries_[a].field()), excerpt(queries_[b].field())));
    }
  }
}

}  // namespace vigil::prometheus
