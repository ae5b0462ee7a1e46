#include "vigil/trace/csv/decimal_marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include "vigil/trace/fields/digits.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

using enum Numeral;

constexpr std::size_t kLookAhead = std::size_t{1} << 20;

// Where commas separate, decimal commas are so rare that whole numbers are watched for a `1.234`
// only this far. A column's first decimal comma after that is an error. Columns that are not in use
// are searched as far.
constexpr std::int64_t kLinesWatched = 4096;

[[gnu::always_inline]] inline bool has_byte(const Cell& cell, char byte) {
  const auto marks_at = [&](std::size_t at) {
    return bytes_equal(load_word(cell.chars + at), byte);
  };
  if (cell.size - 1 < 8) return marks_at(0) << (64 - 8 * cell.size) != 0;
  if (cell.size - 1 >= 16) return cell.size != 0 && cell.text().find(byte) != kNowhere;
  return (marks_at(0) | marks_at(cell.size - 8)) != 0;
}

template <class Test>
bool any_cell(const Cells& column, std::size_t rows, Test test) {
  const auto search = [&](auto cells) {
    for (std::size_t row = 0; row < rows; ++row) {
      if (test(cells[row])) return true;
    }
    return false;
  };
  return std::visit(search, column);
}

/// The short cut for `[-]digits,digits` of up to 16 characters. Three decimals may be a group.
bool respell_simple(Cell& cell, bool takes_three_decimals, Arena& arena) {
  constexpr std::size_t kLongest = 16;
  if (cell.size - 1 >= kLongest) return false;
  const std::size_t sign = cell.chars[0] == '-' ? 1 : 0;
  const std::size_t comma = sign + count_digits(cell.chars + sign, cell.size - sign);
  if (comma == cell.size) return true;
  const std::size_t decimals = cell.size - comma - 1;
  if (cell.chars[comma] != ',' || decimals == 0 || (decimals == 3 && !takes_three_decimals) ||
      count_digits(cell.chars + comma + 1, decimals) != decimals) {
    return false;
  }
  char* const chars = arena.allocate(kLongest);
  std::memcpy(chars, cell.chars, kLongest);
  chars[comma] = '.';
  cell.chars = chars;
  return true;
}

/// Of lines with semicolons.
bool has_decimal_point(std::string_view text) {
  constexpr std::string_view kEdges = ";\"\r\n";
  for (std::size_t at = text.find('.'); at != kNowhere; at = text.find('.', at)) {
    const std::size_t start = text.find_last_of(kEdges, at) + 1;
    at = std::min(text.find_first_of(kEdges, at), text.size());
    if (classify_numeral(trim(text.substr(start, at - start))) == Point) return true;
  }
  return false;
}

/// Gives a row's first line. `text` is where the row before starts, unless this is the first, and
/// is moved on to this one.
std::string_view next_row(std::string_view& text, const CellTable& table, std::size_t first,
                          std::size_t row) {
  if (row != first)
    text.remove_prefix(size_of_lines(text, table.lines[row] - table.lines[row - 1]));
  return text.substr(0, size_of_lines(text, 1));
}

std::string plainly(std::string_view numeral, char mark) {
  std::string text(numeral);
  text.resize(write_plainly(numeral, mark, text.data()) - text.data());
  return text;
}

}  // namespace

DecimalMarks::DecimalMarks(const Input& input, std::span<const UsedColumn> numbers, char separator)
    : input_(input), separator_(separator) {
  const std::vector<FieldRequest>& fields = input.schema.fields;
  for (const UsedColumn& used : numbers) {
    const bool is_clock = used.slot >= fields.size();
    columns_.push_back({used, is_clock, !is_clock && fields[used.slot].type == FieldType::Any});
  }
  commas_are_decimal_ = points_group_ = input.dialect.decimal_mark == ',';
  commas_group_ = input.dialect.decimal_mark == '.';
  if (commas_are_decimal_) input.messenger.observe("decimal mark", "comma");
  if (input.heritage != nullptr && input.heritage->csv && !input.dialect.decimal_mark) {
    inherit(*input.heritage->csv);
  }
}

const std::string& DecimalMarks::name_of(const Column& column) const {
  return *input_.bindings.slots()[column.place.slot].name;
}

void DecimalMarks::inherit(const CsvHeritage& heritage) {
  if (heritage.separator != separator_) return;
  commas_are_decimal_ = heritage.commas_are_decimal;
  commas_group_ = heritage.commas_group;
  points_group_ = heritage.points_group;
  for (Column& column : columns_) {
    column.shows_point = std::ranges::count(heritage.columns_with_points, name_of(column)) != 0;
    column.shows_comma = std::ranges::count(heritage.columns_with_commas, name_of(column)) != 0;
  }
}

void DecimalMarks::bequeath(CsvHeritage& heritage) const {
  heritage.commas_are_decimal = commas_are_decimal_;
  heritage.commas_group = commas_group_;
  heritage.points_group = points_group_;
  for (const Column& column : columns_) {
    if (column.shows_point) heritage.columns_with_points.push_back(name_of(column));
    if (column.shows_comma) heritage.columns_with_commas.push_back(name_of(column));
  }
}

/// Whether other columns are searched for evidence.
bool DecimalMarks::seeks_commas(std::int64_t line) const {
  if (commas_are_decimal_ || commas_group_) return false;
  const auto rests_on_points = [](const Column& column) {
    return column.guesses[0].mark != 0 && !column.shows_point;
  };
  return line <= kLinesWatched ||
         (separator_ != ',' && std::ranges::any_of(columns_, rests_on_points));
}

bool DecimalMarks::watches_points(const Column& column, std::int64_t line) const {
  if (commas_are_decimal_ || points_group_) return true;
  return !column.shows_point && column.guesses[0].mark == 0 && !input_.dialect.decimal_mark &&
         (separator_ != ',' || line <= kLinesWatched);
}

bool DecimalMarks::is_own_row(const Column& column, const Cell* cells) const {
  const std::span<const Bindings::Slot> slots = input_.bindings.slots();
  const std::vector<std::string>& events = slots[column.place.slot].events;
  if (events.empty()) return true;
  const std::string_view type = trim(cells[slots[*input_.bindings.event_slot()].source].text());
  return type.empty() || std::ranges::find(events, type) != events.end();
}

/// Where text is allowed, `10.100.100.200` is an address, and `1.100.200` may be a version.
Numeral DecimalMarks::classify(const Column& column, std::string_view text) const {
  const Numeral numeral = classify_numeral(text);
  if (!column.may_be_text || numeral != PointGroups || text.find(',') != kNowhere) return numeral;
  if (std::ranges::count(text, '.') == 3) return None;
  return commas_are_decimal_ ? PointGroups : EitherPoint;
}

/// 0 if the evidence does not settle it.
char DecimalMarks::mark_for(const Column& column, Numeral numeral) const {
  if (numeral == EitherComma) {
    if (input_.dialect.decimal_mark) return *input_.dialect.decimal_mark;
    if (commas_group_) return commas_are_decimal_ ? '\0' : '.';
    // Between commas, another column's `"1,2"` may well be a list.
    const bool is_shown =
        column.shows_comma || (commas_are_decimal_ && !column.shows_point && separator_ != ',');
    return is_shown ? ',' : '\0';
  }
  if (numeral == EitherPoint) {
    if (column.shows_point) return '.';
    if (points_group_) return ',';
    return commas_are_decimal_ ? '\0' : '.';
  }
  return numeral == Comma || numeral == PointGroups ? ',' : '.';
}

void DecimalMarks::learn_flag(bool& flag) {
  if (std::exchange(flag, true)) return;
  has_learned_ = true;
  if (&flag == &commas_are_decimal_) input_.messenger.observe("decimal mark", "comma");
}

void DecimalMarks::learn(Column& column, Numeral numeral) {
  if (numeral == Point) learn_flag(column.shows_point);
  if (numeral == Comma && input_.dialect.decimal_mark == ',') column.shows_comma = true;
  if (input_.dialect.decimal_mark) return;
  if (numeral == CommaGroups) learn_flag(commas_group_);
  if (numeral == PointGroups) learn_flag(points_group_);
  if (numeral == Comma || numeral == PointGroups) {
    learn_flag(column.shows_comma);
    learn_flag(commas_are_decimal_);
  }
}

void DecimalMarks::learn_from_any_column(std::string_view cell) {
  const Numeral numeral = classify_numeral(trim(cell));
  // Without a point, `100,200,300` may be a list.
  if (numeral == CommaGroups && cell.find('.') == kNowhere) return;
  Column unused{};
  if (numeral != Point) learn(unused, numeral);
}

void DecimalMarks::learn_from_line(std::string_view line) {
  if (separator_ == ',') {
    if (line.find('"') == kNowhere) return;
    CsvRecord record;
    record.parse(line, separator_);
    for (const Cell& cell : record.cells) {
      const bool has_comma = cell.text().find(',') != kNowhere;
      if (has_comma) learn_from_any_column(cell.text().substr(1, cell.size - 2));
    }
    return;
  }
  const auto is_edge = [&](char c) {
    return c == separator_ || c == '"' || c == '\r' || c == '\n';
  };
  for (std::size_t at = line.find(','); at != kNowhere; at = line.find(',', at)) {
    std::size_t start = at;
    while (start != 0 && !is_edge(line[start - 1])) --start;
    while (at < line.size() && !is_edge(line[at])) ++at;
    learn_from_any_column(line.substr(start, at - start));
  }
}

bool DecimalMarks::respell_cell(std::size_t index, Cell& cell, std::int64_t line, Arena& arena) {
  Column& column = columns_[index];
  const bool has_comma = has_byte(cell, ',');
  // Unlike a field, the clock takes no spaces between thousands by itself.
  const bool may_be_spaced =
      commas_are_decimal_ && column.is_clock && count_digits(cell.chars, cell.size) != cell.size;
  if (!has_comma && !may_be_spaced && !(watches_points(column, line) && has_byte(cell, '.'))) {
    return true;
  }
  const std::string_view text = trim(cell.text());
  const Numeral numeral = classify(column, text);
  if (numeral == None) return true;
  if (input_.dialect.decimal_mark == '.' && (numeral == Comma || numeral == PointGroups)) {
    return true;
  }

  const bool was_watched = separator_ != ',' || line <= kLinesWatched || commas_are_decimal_;
  learn(column, numeral);
  if (!was_watched && commas_are_decimal_) {
    input_.messenger.fail(line, fmt::format("{} is the first number with a decimal comma, and the "
                                            "rows before it were read with points; pass --decimal "
                                            "comma if all have commas",
                                            excerpt(text)));
  }
  const char mark = mark_for(column, numeral);
  if (mark == 0) {
    doubt_ = {index, {numeral, mark, line, std::string(text)}};
    return false;
  }
  if (numeral == EitherPoint || numeral == EitherComma) {
    Guess& guess = column.guesses[numeral == EitherComma ? 1 : 0];
    if (guess.mark == 0) guess = {numeral, mark, line, std::string(text)};
  }
  if (has_comma || mark == ',' || numeral == Whole) {
    char* const chars = arena.allocate(text.size());
    cell = {cell.kind, chars, write_plainly(text, mark, chars)};
  }
  return true;
}

bool DecimalMarks::guesses_hold() {
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    for (const Guess& guess : columns_[index].guesses) {
      if (guess.mark == 0 || guess.mark == mark_for(columns_[index], guess.numeral)) continue;
      doubt_ = {index, guess};
      return false;
    }
  }
  has_learned_ = false;
  return true;
}

bool DecimalMarks::respell_row(Cell* cells, std::int64_t line, Arena& arena) {
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    const Column& column = columns_[index];
    Cell& cell = cells[column.place.slot];
    if (column.shows_comma && input_.fast_path &&
        respell_simple(cell, column.guesses[1].mark == ',' && !has_learned_, arena)) {
      continue;
    }
    if (is_own_row(column, cells) && !respell_cell(index, cell, line, arena)) return false;
  }
  return !has_learned_ || guesses_hold();
}

/// Semicolons are the separator where commas are decimal, even if no number has any decimals.
bool DecimalMarks::points_may_group() const {
  return separator_ == ';' && !input_.dialect.decimal_mark && !has_decimal_point_ &&
         !commas_are_decimal_ && !commas_group_ &&
         std::ranges::none_of(columns_, &Column::shows_point);
}

void DecimalMarks::seek_decimal_point(const CellTable& table, std::size_t first,
                                      std::string_view text) {
  for (std::size_t row = first; row < table.rows && table.lines[row] <= kLinesWatched; ++row) {
    has_decimal_point_ = has_decimal_point_ || has_decimal_point(next_row(text, table, first, row));
  }
  for (Column& column : columns_) {
    const bool has_guess = column.guesses[0].mark != 0;
    for (std::size_t row = first; row < table.rows && (has_guess || !column.shows_whole); ++row) {
      const Cell& cell = table.row(row)[column.place.slot];
      const bool is_like_group =
          cell.size > 4 && cell.size < 8 && cell.chars[0] > '0' && cell.chars[cell.size - 4] == '.';
      if (is_like_group || (column.shows_whole && !has_byte(cell, '.'))) continue;
      const Numeral numeral = classify_numeral(trim(cell.text()));
      column.shows_whole = column.shows_whole || numeral == Whole;
      has_decimal_point_ = has_decimal_point_ || numeral == Point;
    }
  }
}

void DecimalMarks::conclude() const {
  if (!points_may_group()) return;
  for (const Column& column : columns_) {
    const Guess& guess = column.guesses[0];
    if (guess.mark != '.' || !column.shows_whole) continue;
    input_.messenger.warn(
        guess.line,
        fmt::format("field {}: {} is read with a decimal point, but may mean {}, since its column "
                    "has whole numbers too; pass --decimal point or --decimal comma",
                    excerpt(name_of(column)), excerpt(guess.text), plainly(guess.text, ',')));
  }
}

void DecimalMarks::respell(CellTable& table, std::size_t first, std::string_view text,
                           bool has_quotes) {
  respell_rows(table, first, text, has_quotes);
  if (points_may_group()) seek_decimal_point(table, first, text);
}

template <class CellsOf>
bool DecimalMarks::needs_respelling(CellsOf cells_of, std::size_t rows, std::int64_t line,
                                    std::string_view text, bool has_quotes) const {
  if (commas_are_decimal_ || has_learned_) return true;
  const bool may_have_commas = separator_ == ',' ? has_quotes : text.find(',') != kNowhere;
  const auto needs_look = [&](const Column& column) {
    const Cells cells = cells_of(column.place.slot);
    // Between commas, only a quoted cell can hold one.
    const auto has_comma = [by_commas = separator_ == ','](const Cell& cell) {
      return (!by_commas || cell.kind != Cell::Kind::Bare) && has_byte(cell, ',');
    };
    const Spans* const spans = std::get_if<Spans>(&cells);
    const bool is_bare = separator_ == ',' && spans != nullptr && spans->kind == Cell::Kind::Bare;
    if (may_have_commas && !is_bare && any_cell(cells, rows, has_comma)) return true;
    return watches_points(column, line) && text.find('.') != kNowhere &&
           any_cell(cells, rows, [](const Cell& cell) { return has_byte(cell, '.'); });
  };
  return (may_have_commas && seeks_commas(line)) || std::ranges::any_of(columns_, needs_look);
}

bool DecimalMarks::passes_over(std::span<const Cells> slots, std::size_t rows, std::int64_t line,
                               std::string_view text, bool has_quotes) const {
  const auto cells_of = [&](std::size_t slot) { return slots[slot]; };
  if (needs_respelling(cells_of, rows, line, text, has_quotes)) return false;
  if (!points_may_group()) return true;
  // A numeral ends in a digit, but for any spaces.
  const auto may_be_numeral = [](const Cell& cell) {
    return cell.size != 0 && static_cast<signed char>(cell.text().back()) < 'A';
  };
  const bool has_points = text.find('.') != kNowhere;
  const auto may_teach = [&](const Column& column) {
    if (column.shows_whole) return has_points && column.guesses[0].mark != 0;
    return any_cell(slots[column.place.slot], rows, may_be_numeral);
  };
  return !(has_points && line <= kLinesWatched) && std::ranges::none_of(columns_, may_teach);
}

bool DecimalMarks::knows_as_much_as(const DecimalMarks& other) const {
  const auto flags = [](const DecimalMarks& marks) {
    return std::tie(marks.commas_are_decimal_, marks.commas_group_, marks.points_group_,
                    marks.has_decimal_point_);
  };
  return is_at_rest() && columns_ == other.columns_ && flags(*this) == flags(other);
}

void DecimalMarks::respell_rows(CellTable& table, std::size_t first, std::string_view text,
                                bool has_quotes) {
  const auto cells_of = [&](std::size_t slot) {
    return CellRun{table.row(first) + slot, table.width};
  };
  if (!needs_respelling(cells_of, table.rows - first, table.lines[first], text, has_quotes)) return;

  // If a row is refused, the table must end before it.
  for (const std::size_t end = std::exchange(table.rows, first); table.rows < end; ++table.rows) {
    if (!commas_are_decimal_) {
      const std::string_view line = next_row(text, table, first, table.rows);
      if (seeks_commas(table.lines[table.rows])) learn_from_line(line);
    }
    if (!respell_row(table.row(table.rows), table.lines[table.rows], table.arena)) return;
  }
}

bool DecimalMarks::look_ahead(std::string_view text) {
  Doubt& doubt = *doubt_;
  const auto mark = [&] { return mark_for(columns_[doubt.column], doubt.guess.numeral); };
  CsvRecord record;
  Arena arena;
  while (mark() == 0) {
    const std::string_view rest = text.substr(0, kLookAhead).substr(doubt.searched);
    const CsvRecord::State state = record.parse(rest, separator_);
    if (state == CsvRecord::State::Unfinished) {
      const bool may_wait = input_.heritage == nullptr || !input_.window.stalls();
      if (text.size() < kLookAhead && !input_.window.has_ended() && may_wait) return false;
      refuse();
    }
    if (state == CsvRecord::State::Malformed) {
      doubt.searched += rest.find('\n') + 1;
      continue;
    }
    doubt.searched += record.size;
    learn_from_line(rest.substr(0, record.size));
    for (Column& column : columns_) {
      if (column.place.column >= record.cells.size()) continue;
      const std::string_view cell = trim(unquote(record.cells[column.place.column], arena).text());
      learn(column, classify(column, cell));
    }
  }
  if (doubt.guess.mark != 0 && doubt.guess.mark != mark()) refuse();
  doubt_.reset();
  return true;
}

void DecimalMarks::refuse() const {
  const Guess& guess = doubt_->guess;
  const Column& column = columns_[doubt_->column];
  const std::string why = guess.mark == 0
                              ? "the rows around it do not show which"
                              : fmt::format("it was read as {}, which later rows put in doubt",
                                            plainly(guess.text, guess.mark));
  const std::string remedy =
      input_.dialect.decimal_mark
          ? "its column has decimal points, so leave out --decimal comma"
          : fmt::format("pass --decimal point or --decimal comma{}",
                        column.may_be_text ? ", or declare the field a string" : "");
  input_.messenger.fail(
      guess.line,
      fmt::format("field {}: {} is {} with a decimal point and {} with a decimal comma, and {}; {}",
                  excerpt(name_of(column)), excerpt(guess.text), plainly(guess.text, '.'),
                  plainly(guess.text, ','), why, remedy));
}

}  // namespace vigil::trace
