#include "vigil/trace/csv/usual_row.h"

#include <algorithm>

#include "vigil/trace/csv/record.h"

namespace vigil::trace {
namespace {

std::size_t count_separators(std::string_view line, char separator) {
  if (separator != kBlanks) return std::ranges::count(line, separator);
  std::size_t count = 0;
  for (line = trim(line); line.find_first_of(" \t") != std::string_view::npos; ++count) {
    line = trim(line.substr(line.find_first_of(" \t")));
  }
  return count;
}

}  // namespace

bool UsualRow::seems_several(std::string_view row, std::size_t its_cells) const {
  if (!watches_quotes || least_cells < 2) return false;
  const std::size_t most = std::max(named_cells, its_cells);
  for (; !row.empty(); row.remove_prefix(row.find('\n') + 1)) {
    if (first_line(row).empty()) continue;
    const std::size_t count = count_separators(first_line(row), separator) + 1;
    if (count < least_cells || count > most) return false;
  }
  return true;
}

}  // namespace vigil::trace
