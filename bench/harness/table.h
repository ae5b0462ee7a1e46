// Results, as a Markdown table.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/process.h"

namespace vigil::bench {

struct Target {
  std::string wording;
  bool met = false;
};

struct Result {
  std::string what;
  std::optional<Cost> cost;  ///< Absent if the figure is not that of a whole process.
  std::string figure;        ///< A rate or a ratio: whatever the target speaks of.
  std::optional<Target> target;
  std::string details = {};  ///< Markdown, which comes after the whole table.
};

/// How one program hands results to another. They have no Cost.
std::string written(const std::vector<Result>& results);
std::vector<Result> results_in(const std::string& text);

/// Each ends with a newline.
std::string table_header();
std::string table_row(std::string_view benchmark, const Result& result);

/// `10 M rows`, `500 rows`.
std::string spell_rows(std::int64_t rows);

}  // namespace vigil::bench
