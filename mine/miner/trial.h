// Compiles rules to monitors, and runs them over traces.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/load.h"

namespace vigil::mine {

/// A row that breaks a rule: an anomaly, or a counter-example.
struct Breach {
  std::size_t source = 0;  ///< The position of its trace among those that were tried.
  std::string path;
  std::int64_t line = 0;
  std::int64_t row = 0;
  std::string why;  ///< In the words of `vigil check`, with the values. Safe to print.
  /// The key's fields and those values, each as JSON.
  std::vector<std::pair<std::string, std::string>> values = {};
};

struct Trial {
  std::uint64_t triggers = 0;  ///< 0 if the traces never put the rule to the test.
  std::uint64_t violations = 0;
  std::vector<Breach> breaches;  ///< The first few.
};

/// A trial for each rule, over all the sources, which `gather` gave. The table is the one that the
/// rules were mined from, and says how to read. Throws trace::Error and Cancelled.
std::vector<Trial> try_rules(const Table& table, std::span<const Rule> rules,
                             const std::vector<Source>& sources, const LoadOptions& options,
                             std::size_t breaches = 1, const Progress& progress = {});

}  // namespace vigil::mine
