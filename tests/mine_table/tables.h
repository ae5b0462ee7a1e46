#pragma once

#include <string>
#include <vector>

#include "support/catch.h"
#include "vigil/mine_table/load.h"

namespace vigil::mine {

inline Table loaded(const std::string& text, const LoadOptions& options = {}) {
  return load({{"t", text}}, options);
}

inline const Column& column_in(const Table& table, const std::string& name) {
  const auto index = table.find(name);
  INFO(name);
  REQUIRE(index.has_value());
  return table.columns[index.value_or(0)];
}

inline std::vector<Datum> cells_in(const Table& table, const std::string& name) {
  const Column& column = column_in(table, name);
  std::vector<Datum> cells;
  cells.reserve(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) cells.push_back(column.at(row));
  return cells;
}

inline bool is_noted(const Table& table, const std::string& words) {
  return std::ranges::any_of(
      table.notes, [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

}  // namespace vigil::mine
