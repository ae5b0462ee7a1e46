#include "vigil/trace/csv/header_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/trace/csv/asides.h"
#include "vigil/trace/csv/record.h"
#include "vigil/trace/fields/numeral.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

constexpr std::string_view kSeparators = ",;\t| ";
constexpr std::size_t kMostTitles = 100;  // Lines that are tried, besides comments.

/// Whether spaces would merely cut up the names of a table that is sound already.
bool only_splits(const Candidate& next, const Candidate& best) {
  return next.separator == kBlanks && best.tops_rows && best.names.size() > 1;
}

bool names_fields(const Candidate& found) {
  return found.coverage.matched != 0 && !found.coverage.lacks_required && !found.is_comment &&
         found.shape->figures == 0;
}

bool shares_some(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  for (std::size_t i = 0; a != b && i < std::min(a.size(), b.size()); ++i) {
    if (!a[i].empty() && a[i] == b[i]) return true;
  }
  return false;
}

}  // namespace

std::optional<Candidate> HeaderSearch::anywhere() {
  for (std::size_t index = 0; preview_.has_line(index); ++index) {
    if (!preview_.line(index).starts_with('#')) break;
    if (std::optional<Candidate> fields = directive_on(index)) return fields;
  }
  if (const std::optional<Candidate> plain = search(kMostTitles, 1, true)) return plain;
  return search(kMostTitles, kRowsCompared, false);
}

std::optional<Candidate> HeaderSearch::on_first_line() {
  if (std::optional<Candidate> fields = directive_on(0)) return fields;
  return best_on(0, 1);
}

char HeaderSearch::separator_for(std::span<const std::string> names, std::int64_t line) {
  if (separator_) return *separator_;
  const Shape header{.cells = {names.begin(), names.end()}, .extent = names.size()};
  std::string best;
  std::size_t most = 0;
  for (const char separator : kSeparators) {
    const std::optional<std::size_t> row = row_from(0, separator);
    if (!row || !fits(header, *row, separator) || (separator == kBlanks && !best.empty())) continue;
    const std::size_t figures = preview_.shape(*row, separator).figures;
    if (figures > most) best.clear();
    if (figures >= most) best += separator;
    most = std::max(most, figures);
  }
  if (best.size() > 1 && names.size() > 1) {
    input_.messenger.fail(line, fmt::format("the separator may be {} or {}; pass --separator",
                                            excerpt({best.data(), 1}), excerpt({&best[1], 1})));
  }
  return best.empty() ? ',' : best[0];
}

std::optional<Candidate> HeaderSearch::directive_on(std::size_t index) {
  if (separator_.value_or(kBlanks) != kBlanks) return std::nullopt;
  if (!preview_.line(index).starts_with(kFieldsDirective)) return std::nullopt;
  const Shape& shape = preview_.shape(index, kBlanks);
  if (shape.filled < 2 || shape.cells[0] != kFieldsDirective) return std::nullopt;
  // A list with commas is a comment on a CSV file.
  if (preview_.line(index).find_first_of(",;|") != kNowhere) return std::nullopt;
  const std::optional<std::size_t> row = row_from(index + 1, kBlanks);
  if (row && preview_.shape(*row, kBlanks).cells.size() == 1 && shape.filled > 2) {
    return std::nullopt;
  }
  Candidate found{index, kBlanks, &shape, {shape.cells.begin() + 1, shape.cells.end()}};
  found.coverage = input_.bindings.coverage(found.names);
  found.is_comment = found.tops_rows = found.tops_separators = found.is_directive = true;
  return found;
}

std::optional<Candidate> HeaderSearch::search(std::size_t titles, std::size_t rows,
                                              bool only_plain) {
  std::optional<Candidate> best;
  std::optional<Candidate> named;  // A live log's likely header, though a bad row is under it.
  for (std::size_t index = 0; titles != 0 && preview_.has_line(index); ++index) {
    if (!bare_line(preview_.line(index)).starts_with('#')) --titles;
    if (named && fits(*named->shape, index, named->separator)) preview_.stop_waiting();
    std::optional<Candidate> next = best_on(index, rows);
    if (!next) continue;
    if (only_plain && is_plain(*next)) return next;
    if (input_.heritage != nullptr && is_likely(*next)) preview_.stop_waiting();
    if (input_.heritage != nullptr && !named && names_fields(*next)) named = next;
    if (!only_plain && (!best || next->merit() > best->merit())) best = std::move(next);
  }
  return best;
}

std::optional<Candidate> HeaderSearch::best_on(std::size_t index, std::size_t rows) {
  std::optional<Candidate> best;
  for (const char separator : separators_on(index)) {
    std::optional<Candidate> next = candidate(index, separator, rows);
    if (next && (!best || (next->merit() > best->merit() && !only_splits(*next, *best)))) {
      best = std::move(next);
    }
  }
  return best;
}

/// Those in the line or, for a single column, the ones that its rows may need.
std::string HeaderSearch::separators_on(std::size_t index) {
  if (separator_) return {*separator_};
  const std::string_view line = preview_.line(index);
  std::string found;
  for (const char separator : kSeparators) {
    if (separator != kBlanks && line.find(separator) != kNowhere) found += separator;
  }
  const bool has_blanks = trim(line).find(kBlanks) != kNowhere;
  if (found == "\t" && has_blanks) return "\t ";
  // A quoted name may hold anything, and hide the separator on a later line.
  if (line.find('"') != kNowhere && !found.empty()) return ",;\t|";
  if (!found.empty()) return found;
  return has_blanks ? ",;\t| " : ",;\t|";
}

std::optional<Candidate> HeaderSearch::candidate(std::size_t index, char separator,
                                                 std::size_t rows) {
  const Shape& shape = preview_.shape(index, separator);
  if (shape.filled == 0 || is_rule(preview_.line(index), separator)) return std::nullopt;
  const bool is_in_table = continues_table(index, separator);
  if (is_in_table && shape.figures != 0) return std::nullopt;

  Candidate found{index, separator, &shape, names_of(shape, separator)};
  found.is_comment = found.names != shape.cells;
  found.coverage = input_.bindings.coverage(found.names);
  const Shape header{.cells = found.names,
                     .extent = shape.extent - (shape.cells.size() - found.names.size())};
  std::size_t fitting = 0;
  std::size_t compared = 0;
  bool tops_figures = false;
  for (std::size_t from = index + shape.lines; compared < rows; ++compared) {
    const std::optional<std::size_t> row = row_from(from, separator);
    if (!row) break;
    const Shape& below = preview_.shape(*row, separator);
    const bool hides_tabs = separator == kBlanks && has_tab(*row) && !has_tab(index);
    // R's row names are refused later, by a message that says what they are.
    const bool is_named = separator == kBlanks && below.extent == shape.cells.size() + 1 &&
                          is_quoted(index) && is_quoted(*row);
    if ((fits(header, *row, separator) || is_named) && !hides_tabs) ++fitting;
    found.recurs = found.recurs || shares_some(shape.cells, below.cells);
    if (compared == 0) {
      tops_figures = below.figures != 0;
      found.tops_separators = below.cells.size() > 1;
    }
    from = *row + below.lines;
  }
  found.tops_rows = 2 * fitting > compared || (compared == 0 && index == 0);

  // A row of words may hold a field's name by chance, and so may a title that is cut at spaces.
  const bool is_evident = tops_figures || found.coverage.matched > 1;
  if (is_in_table && !is_evident) return std::nullopt;
  if (separator == kBlanks && !separator_ && !(found.tops_rows && is_evident)) return std::nullopt;
  return found;
}

/// Tools such as NumPy write the header as a comment.
std::vector<std::string> HeaderSearch::names_of(const Shape& shape, char separator) const {
  std::vector<std::string> names = shape.cells;
  if (input_.bindings.matches(names[0])) return names;
  if (names[0] == "#" && separator == kBlanks) {
    names.erase(names.begin());
  } else {
    names[0] = std::string(without_hash(names[0]));
  }
  return names;
}

bool HeaderSearch::has_tab(std::size_t index) const {
  return preview_.line(index).find('\t') != kNowhere;
}

bool HeaderSearch::is_quoted(std::size_t index) const {
  return preview_.line(index).starts_with('"');
}

bool HeaderSearch::continues_table(std::size_t index, char separator) {
  if (index == 0 || bare_line(preview_.line(index - 1)).starts_with('#') ||
      is_remark(preview_.line(index - 1)) || is_rule(preview_.line(index - 1), separator)) {
    return false;
  }
  const Shape& above = preview_.shape(index - 1, separator);
  const std::size_t cells = preview_.shape(index, separator).cells.size();
  return above.cells.size() == cells && above.filled >= std::min<std::size_t>(cells, 2);
}

/// The first line from `index` on that may be a row.
std::optional<std::size_t> HeaderSearch::row_from(std::size_t index, char separator) {
  for (; preview_.has_line(index); ++index) {
    const std::string_view line = bare_line(preview_.line(index));
    if (is_remark(line) || is_rule(line, separator) ||
        line.find_first_not_of(std::string(kSeparators) + separator) == kNowhere) {
      continue;
    }
    if (!line.starts_with('#') || preview_.shape(index, separator).filled > 1) return index;
  }
  return std::nullopt;
}

bool HeaderSearch::fits(const Shape& header, std::size_t index, char separator) {
  const Shape& row = preview_.shape(index, separator);
  if (row.cells.size() < header.extent || row.extent > header.cells.size()) return false;
  if (header.cells.size() > 1 || row.cells.size() > 1 || separator_) return true;
  // Any line is one cell to a separator that it lacks.
  if (classify_numeral(row.cells[0]) != Numeral::None) return true;
  return std::ranges::all_of(kSeparators.substr(0, kSeparators.size() - 1), [&](char other) {
    return preview_.shape(index, other).cells.size() <= 1;
  });
}

/// Whether it has only words, and the first row only numbers.
bool HeaderSearch::tops_numbers(const Candidate& found) {
  const auto row = row_from(found.index + found.shape->lines, found.separator);
  if (!row || !found.tops_rows || found.is_comment || found.shape->figures != 0) return false;
  return std::ranges::all_of(preview_.shape(*row, found.separator).cells, [](const auto& cell) {
    return classify_numeral(cell) != Numeral::None;
  });
}

/// Whether a better line is too unlikely for a live log's rows to wait for one.
bool HeaderSearch::is_likely(const Candidate& found) {
  if (!found.tops_rows || found.is_comment || found.shape->figures != 0) return false;
  const auto row = row_from(found.index + found.shape->lines, found.separator);
  if (!row) return false;
  const Shape& below = preview_.shape(*row, found.separator);
  return found.coverage.matched != 0 || (below.filled != 0 && is_figure(below.cells[0]));
}

/// Whether no later line need be tried.
bool HeaderSearch::is_plain(const Candidate& found) {
  if (input_.schema.fields.empty() && found.index == 0 && tops_numbers(found)) return true;
  if (found.coverage.matched == 0 || found.coverage.lacks_required || !found.tops_rows) {
    return false;
  }
  if (found.shape->filled == 2 && found.shape->figures == 1) return false;  // As in `Rate,50`.
  const auto row = row_from(found.index + found.shape->lines, found.separator);
  if (!row) return true;
  const Shape& below = preview_.shape(*row, found.separator);
  if (below.figures != 0 && !found.is_comment) return true;
  return input_.bindings.coverage(below.cells).matched < found.coverage.matched;
}

}  // namespace vigil::trace
