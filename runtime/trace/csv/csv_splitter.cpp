#include "vigil/trace/csv/csv_splitter.h"

#include <algorithm>

#include "vigil/trace/csv/csv_lane.h"
#include "vigil/trace/csv/decimal_marks.h"
#include "vigil/trace/csv/header.h"
#include "vigil/trace/csv/plain_rows.h"
#include "vigil/trace/csv/record.h"
#include "vigil/trace/csv/row_judge.h"

namespace vigil::trace {
namespace {

// A scan's work past a row that it cannot vouch for is wasted. So its reach falls after such a row,
// and doubles while all is well, up to what the first-level cache holds.
constexpr std::size_t kLeastReach = 256;
constexpr std::size_t kMostReach = PlainRows::kUsualReach;

/// Whether a slot's cells may be respelt as numbers.
bool takes_numbers(const Input& input, std::size_t slot) {
  if (slot >= input.schema.fields.size()) {
    return input.schema.clock.format.empty() && input.bindings.clock_slots().size() == 1 &&
           input.bindings.slots()[slot].role != Bindings::Role::ClockDate;
  }
  const FieldRequest& field = input.schema.fields[slot];
  if (field.type == FieldType::Any)
    return !field.any_as_text && !field.text_or_list && field.compared;
  return field.type != FieldType::Text && field.type != FieldType::List;
}

struct Columns {
  std::vector<UsedColumn> used;
  std::vector<UsedColumn> numbers;  ///< Some of those.
  bool starts_with_number = false;  ///< Whether the first column can hold no text.
};

/// Slots that read one column in different ways are given cells of their own.
Columns columns_for(const Input& input, std::span<const std::string> names) {
  const std::span<const Bindings::Slot> slots = input.bindings.slots();
  const std::vector<FieldRequest>& fields = input.schema.fields;
  Columns columns;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (!slots[slot].name) continue;
    const std::size_t column = std::ranges::find(names, *slots[slot].name) - names.begin();
    const std::size_t source = slots[slot].source;
    const bool is_number = takes_numbers(input, slot);
    if (column == 0 && is_number && slots[slot].events.empty() &&
        (slot >= fields.size() || fields[slot].type != FieldType::Any)) {
      columns.starts_with_number = true;
    }
    if (is_number != takes_numbers(input, source) ||
        (is_number && slots[slot].events != slots[source].events)) {
      input.bindings.give_own_cells(slot);
    }
    if (slots[slot].source != slot) continue;
    columns.used.push_back({column, slot});
    if (is_number) columns.numbers.push_back({column, slot});
  }
  return columns;
}

class CsvSplitter final : public Splitter {
 public:
  CsvSplitter(const Input& input, CsvHeader header, const Columns& columns)
      : input_(input),
        header_(std::move(header)),
        used_(columns.used),
        judge_(input, header_, columns.starts_with_number),
        marks_(input, columns.numbers, header_.separator),
        may_scan_(input.fast_path && header_.separator != kBlanks),
        line_(header_.next_line) {}

  [[nodiscard]] std::vector<RowName> names_in_row(const CellTable& table,
                                                  std::size_t row) const override {
    CsvRecord record;
    record.parse(last_text_from(table.lines[row]), header_.separator);
    Arena arena;
    std::vector<RowName> names;
    for (std::size_t column = 0; column < record.extent(); ++column) {
      if (unquote(record.cells[column], arena).is_given()) names.push_back({header_.names[column]});
    }
    return names;
  }

  void add_texts(const CellTable& table, std::vector<std::string_view>& texts) const override {
    if (table.rows == 0) return;
    std::string_view text = last_text_from(table.lines[0]);
    CsvRecord record;
    for (std::size_t row = 0; row < table.rows; ++row) {
      const std::int64_t lines = row + 1 < table.rows ? table.lines[row + 1] - table.lines[row] : 0;
      if (lines != 1) record.parse(text, header_.separator);
      texts.push_back(text.substr(0, lines == 1 ? text.find('\n') : record.size - 1));
      text.remove_prefix(lines == 1 ? texts.back().size() + 1 : size_of_lines(text, lines));
    }
  }

  [[nodiscard]] bool has_header() const override { return true; }

  void finish(std::string_view /*rest*/) const override {
    judge_.conclude(last_row_);
    marks_.conclude();
  }

  [[nodiscard]] std::int64_t line() const override { return line_; }

  [[nodiscard]] std::unique_ptr<Lane> lane(const LaneTerms& terms) const override {
    if (!may_scan_ || judge_.usual().cells == 0 || !marks_.is_at_rest()) return nullptr;
    return make_csv_lane(input_, terms, {judge_.usual(), used_, marks_, line_});
  }

  void pass(const Passage& passage) override {
    if (passage.rows != 0) last_row_ = passage.last_row_line;
    line_ = passage.next_line;
  }

  void bequeath(Heritage& heritage) const override {
    const std::int64_t titles = std::max(header_.line - 1, heritage.csv ? heritage.csv->titles : 0);
    heritage.csv = {header_.separator, header_.has_directives, header_.names, header_.written,
                    titles};
    marks_.bequeath(*heritage.csv);
  }

 private:
  std::size_t fill(std::string_view text, CellTable& table) override {
    std::size_t done = 0;
    while (!table.full()) {
      const std::string_view rest = text.substr(done);
      if (marks_.in_doubt() && !marks_.look_ahead(rest)) break;
      const std::size_t first = table.rows;
      std::size_t size = may_scan_ && judge_.usual().cells != 0 ? split_plain_rows(rest, table) : 0;
      if (size == 0) size = split_any_row(rest, table);
      if (size == 0) break;
      done += table.rows == first ? size : respell(rest.substr(0, size), first, table);
    }
    return done;
  }

  /// Takes back the rows from the first that is in doubt, and gives the size of the others.
  std::size_t respell(std::string_view text, std::size_t first, CellTable& table) {
    const std::size_t end = table.rows;
    marks_.respell(table, first, text, has_quotes_);
    if (table.rows != first) last_row_ = table.lines[table.rows - 1];
    if (table.rows == end) return text.size();
    line_ = table.lines[table.rows];
    return size_of_lines(text, line_ - table.lines[first]);
  }

  std::size_t split_plain_rows(std::string_view text, CellTable& table) {
    const std::size_t room = table.capacity - table.rows;
    const std::size_t reach = std::min(reach_, room * row_size_ + kLeastReach);
    const std::size_t regular = plain_.find(text.substr(0, reach), judge_.usual());
    reach_ = plain_.is_past_all(regular) ? std::min(2 * reach_, kMostReach)
                                         : std::max(reach_ / 4, kLeastReach);
    const std::size_t rows = std::min(regular, room);
    if (rows == 0) return 0;

    for (const auto [column, slot] : used_) {
      plain_.cut(column, rows, table.row(table.rows) + slot, table.width, table.arena);
    }
    line_ = plain_.write_lines(line_, {&table.lines[table.rows], rows});
    table.rows += rows;
    const std::size_t size = plain_.start_of(rows);
    row_size_ = size / rows + 1;
    has_quotes_ = plain_.scan().has_quotes;
    return size;
  }

  std::size_t split_any_row(std::string_view text, CellTable& table) {
    const RowJudge::Ruling ruling = judge_.judge(text, line_, record_, table.rows == 0);
    if (ruling.kind == RowJudge::Ruling::Kind::Bad)
      input_.discards.bad_row(table, line_, ruling.complaint);
    if (ruling.kind == RowJudge::Ruling::Kind::Row) {
      for (const auto [column, slot] : used_) {
        table.row(table.rows)[slot] = unquote(record_.cells[column], table.arena);
      }
      table.lines[table.rows++] = line_;
    }
    line_ += ruling.kind == RowJudge::Ruling::Kind::Row
                 ? record_.lines
                 : std::ranges::count(text.substr(0, ruling.size), '\n');
    has_quotes_ = true;
    return ruling.size;
  }

  Input input_;
  CsvHeader header_;
  std::vector<UsedColumn> used_;
  RowJudge judge_;
  DecimalMarks marks_;
  bool may_scan_;
  bool has_quotes_ = false;  ///< Whether the rows just split may have any.
  std::int64_t line_;
  std::int64_t last_row_ = Messenger::kNoLine;
  CsvRecord record_;
  PlainRows plain_;
  std::size_t reach_ = kMostReach;
  std::size_t row_size_ = kMostReach;  ///< Lately, so as not to scan far past a full table.
};

}  // namespace

std::unique_ptr<Splitter> open_csv(const Input& input) {
  input.messenger.observe("format", "CSV");
  CsvHeader header = read_header(input);
  const Columns columns = columns_for(input, header.names);
  // In a single column of numbers, a comma that comes late is a decimal one.
  if (header.names.size() == 1 && columns.starts_with_number && header.may_be_any) {
    header.separator = ';';
  }
  return std::make_unique<CsvSplitter>(input, std::move(header), columns);
}

std::unique_ptr<Splitter> open_csv_rows(const Input& input, const CsvHeritage& csv) {
  input.bindings.offer(csv.names, Messenger::kNoLine);
  input.bindings.require_all(Messenger::kNoLine);
  return std::make_unique<CsvSplitter>(input, CsvHeader{csv.separator, false, false, csv.names},
                                       columns_for(input, csv.names));
}

}  // namespace vigil::trace
