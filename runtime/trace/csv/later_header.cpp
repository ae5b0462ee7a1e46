#include "vigil/trace/csv/later_header.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "vigil/trace/csv/asides.h"
#include "vigil/trace/names.h"

namespace vigil::trace {
namespace {

constexpr std::size_t kMostLaterTitles = 100;

/// A row of words may hold a column's name by chance, but hardly two, or one in its own column.
bool is_like_header(const Shape& line, const std::vector<std::string>& former) {
  std::size_t shared = 0;
  std::size_t words = 0;
  bool has_one_in_place = false;
  for (std::size_t column = 0; column < line.cells.size(); ++column) {
    const std::string name = fold_name(without_hash(line.cells[column]));
    const auto found = std::ranges::find(former, name, fold_name);
    if (name.empty() || found == former.end()) continue;
    ++shared;
    if (is_figure(*found)) continue;
    ++words;
    has_one_in_place = has_one_in_place || std::cmp_equal(found - former.begin(), column);
  }
  if (line.cells == former) return true;
  if (line.figures != 0) return words != 0 && 2 * shared > line.filled && shared > words;
  return words > 1 || has_one_in_place;
}

}  // namespace

std::optional<HeaderPlace> find_later_header(Preview& preview, const CsvHeritage& former,
                                             std::optional<char> stated_separator) {
  const std::string separators =
      stated_separator ? std::string{*stated_separator} : former.separator + std::string(",;\t|");
  for (std::size_t index = 0; index < kMostLaterTitles && preview.has_line(index); ++index) {
    for (const char separator : separators) {
      const Shape& line = preview.shape(index, separator);
      // Any line is one cell to a separator that it lacks.
      if (separator != former.separator && line.cells.size() < 2) continue;
      if (!is_like_header(line, former.written)) continue;
      return HeaderPlace{index, separator};
    }
    const Shape& line = preview.shape(index, former.separator);
    if (line.filled == 0 || preview.line(index).starts_with('#')) continue;
    const bool may_be_title = std::cmp_less(index, former.titles) && !is_figure(line.cells[0]);
    const bool fits =
        line.extent <= former.names.size() &&
        line.cells.size() + std::ranges::count(former.names, "") >= former.names.size();
    if (fits && !may_be_title) break;
    if (std::cmp_greater_equal(index, former.titles)) preview.stop_waiting();
  }
  return std::nullopt;
}

void tell_of_change(const Input& input, const CsvHeader& header) {
  const Heritage& heritage = *input.heritage;
  const CsvHeritage& former = *heritage.csv;
  if (header.written == former.written) return;
  std::vector<std::string> lost;
  const std::span<const Bindings::Slot> slots = input.bindings.slots();
  for (std::size_t slot = 0; slot < std::min(slots.size(), heritage.names.size()); ++slot) {
    const std::string& name = heritage.names[slot];
    if (slots[slot].name || name.empty() || std::ranges::count(lost, name) != 0) continue;
    if (std::ranges::count(former.names, name) != 0) lost.push_back(name);
  }
  const std::string news = fmt::format("line {} is taken for a new header, with {}", header.line,
                                       listing(header.written));
  if (lost.empty()) return input.messenger.note(news);
  input.messenger.warn(Messenger::kNoLine,
                       fmt::format("{}; so from here on, no row has {}", news, listing(lost)));
}

}  // namespace vigil::trace
