#include "vigil/trace/csv/open_quote.h"

#include <algorithm>
#include <string>
#include <vector>

#include "vigil/trace/csv/record.h"

namespace vigil::trace {
namespace {

/// Whether it has figures, and one wherever the start of the other has.
bool is_alike(const std::vector<std::string>& row, const std::vector<std::string>& start) {
  for (std::size_t i = 0; i < std::min(row.size(), start.size()); ++i) {
    if (is_figure(start[i]) && !is_figure(row[i])) return false;
  }
  return std::ranges::any_of(row, is_figure);
}

/// Prose has commas too, so it takes many lines to tell by their number alone.
bool holds_rows(std::string_view text, const UsualRow& usual) {
  constexpr int kManyLines = 10;
  CsvRecord record;
  record.parse(text, usual.separator);
  const std::vector<std::string> start = texts_of(record);
  int fitting = 0;
  for (text.remove_prefix(text.find('\n') + 1); text.find('\n') != std::string_view::npos;) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    text.remove_prefix(line.size());
    const bool fits = record.parse(line, usual.separator) == CsvRecord::State::Whole &&
                      record.cells.size() >= usual.least_cells &&
                      record.extent() <= usual.named_cells;
    fitting = fits ? fitting + 1 : 0;
    if (fits && is_alike(texts_of(record), start)) return true;
    if (fitting == kManyLines && usual.least_cells > 1) return true;
  }
  return false;
}

}  // namespace

bool OpenQuote::is_torn(const Input& input, const UsualRow& usual, std::string_view text,
                        std::int64_t line) {
  constexpr int kMostWarnings = 3;
  if (text.find('\n') == text.rfind('\n') || !input.window.stalls()) return false;
  if (holds_rows(text, usual)) return before_refusal_.runs_out(input.window, line);
  if (line != warned_line_ && warnings_ < kMostWarnings &&
      before_warning_.runs_out(input.window, line)) {
    warned_line_ = line;
    ++warnings_;
    input.messenger.warn(line, "nothing more is checked until a quote is closed in the row " +
                                   excerpt(first_line(text)));
  }
  return false;
}

}  // namespace vigil::trace
