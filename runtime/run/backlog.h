// Puts failures in the order in which they were decided, which a monitor does not.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/run/derivation.h"
#include "vigil/run/monitor.h"

namespace vigil::run {

class Backlog {
 public:
  void add(const Failure& failure, std::optional<Derivation> derivation) {
    Entry& entry = entries_.emplace_back(Entry{failure, std::string(failure.key)});
    if (derivation) entry.derivation = std::make_unique<Derivation>(std::move(*derivation));
    for (const Value value : failure.readings) entry.readings.emplace_back(value);
    entry.own_readings.assign(failure.own_readings.begin(), failure.own_readings.end());
  }

  /// Hands over the failures that were decided at `last` or before, and forgets them all.
  template <class Take>
  void drain(RowNumber last, Take take) {
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
      return std::tuple(entry.failure.decided_at, entry.failure.row, entry.failure.property);
    });
    std::vector<Value> readings;
    for (Entry& entry : entries_) {
      if (entry.failure.decided_at > last) break;
      readings.clear();
      for (const Kept& reading : entry.readings) readings.push_back(reading.value());
      entry.failure.key = entry.key;
      entry.failure.readings = readings;
      entry.failure.own_readings = entry.own_readings;
      entry.failure.derivation = entry.derivation.get();
      take(entry.failure);
    }
    entries_.clear();
  }

 private:
  struct Entry {
    Failure failure;
    std::string key;
    std::vector<Kept> readings = {};
    std::vector<Value> own_readings = {};
    std::unique_ptr<Derivation> derivation = nullptr;
  };

  std::vector<Entry> entries_;
};

}  // namespace vigil::run
