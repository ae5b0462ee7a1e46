#include "vigil/trace/csv/row_judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/trace/fields/convert.h"
#include "vigil/trace/fields/digits.h"
#include "vigil/trace/names.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

using RulingKind = RowJudge::Ruling::Kind;
using State = CsvRecord::State;

std::size_t size_of_line(std::string_view text) { return text.find('\n') + 1; }

std::size_t extent_of(std::span<const std::string> texts) {
  std::size_t count = texts.size();
  while (count != 0 && texts[count - 1].empty()) --count;
  return count;
}

std::string first_text(std::span<const std::string> texts) {
  const auto first = std::ranges::find_if_not(texts, &std::string::empty);
  return first == texts.end() ? "" : *first;
}

}  // namespace

RowJudge::RowJudge(const Input& input, const CsvHeader& header, bool starts_with_number)
    : input_(input),
      header_(header),
      least_cells_(extent_of(header.names)),
      usual_{
          header.separator,
          least_cells_,
          header.names.size(),
          {header.separator, first_text(header.written.empty() ? header.names : header.written)}},
      starts_with_number_(starts_with_number),
      guesses_(!input.dialect.header_line) {}

bool RowJudge::fits(const CsvRecord& record) const {
  return record.cells.size() >= least_cells_ && record.extent() <= header_.names.size();
}

/// A row may start with `#` too, so a line that could be one is no comment.
bool RowJudge::is_comment(std::string_view text, CsvRecord& record) const {
  const std::string_view line = bare_line(first_line(text));
  const bool is_plain = is_remark(line);
  if (!is_plain && (!line.starts_with('#') || has_hash_rows_)) return false;
  if (record.parse(text.substr(0, size_of_line(text)), header_.separator) != State::Whole) {
    return is_plain && (starts_with_figure_ || starts_with_number_);
  }
  if (header_.separator == kBlanks && is_plain) return true;
  if (!fits(record)) {
    return is_plain || record.cells.size() == 1 ||
           trim(record.cells[0].text()).find(' ') != kNowhere;
  }
  if (line.starts_with("```")) return line.find('`', 3) == kNowhere && record.extent() == 1;
  // A spreadsheet fills a cell that is too narrow with `#`.
  const bool is_prose = line.starts_with("# ") && line.size() > 2 && !is_digit(line[2]);
  return is_prose && (starts_with_figure_ || starts_with_number_ ||
                      (record.extent() == 1 && least_cells_ > 1 && !has_hash_rows_));
}

bool RowJudge::repeats_header(const CsvRecord& record) const {
  std::vector<std::string> texts = texts_of(record);
  const std::vector<std::string>& names = header_.written;
  if (names.empty() || texts.empty() || extent_of(texts) != extent_of(names)) return false;
  // In a single column of text, the header's word may well be a value.
  if (extent_of(names) == 1 && !starts_with_number_ && !starts_with_figure_) return false;
  if (texts[0] != names[0]) texts[0] = std::string(without_hash(texts[0]));
  if (texts[0].starts_with('"') && texts[0] == '"' + names[0] + '"') texts[0] = names[0];
  const auto count = static_cast<std::ptrdiff_t>(extent_of(names));
  return std::equal(texts.begin(), texts.begin() + count, names.begin(),
                    [](const auto& a, const auto& b) { return fold_name(a) == fold_name(b); });
}

bool RowJudge::shuffles_header(const CsvRecord& record) const {
  return least_cells_ > 1 && (starts_with_figure_ || starts_with_number_) &&
         std::ranges::is_permutation(texts_of(record), header_.written) &&
         !std::ranges::equal(texts_of(record), header_.written) &&
         !std::ranges::all_of(header_.written,
                              [](const auto& name) { return name.empty() || is_figure(name); });
}

bool RowJudge::is_read_as_text(std::size_t column) const {
  const std::vector<FieldRequest>& fields = input_.schema.fields;
  for (std::size_t slot = 0; slot < fields.size(); ++slot) {
    if (input_.bindings.slots()[slot].name != header_.names[column]) continue;
    const FieldRequest& field = fields[slot];
    if (field.type == FieldType::Text || field.any_as_text || field.text_or_list) return true;
  }
  return false;
}

/// Whether each cell in use, of a row that has no figures, could be a value of its field.
bool RowJudge::suits_fields(std::span<const std::string> cells) const {
  const std::vector<FieldRequest>& fields = input_.schema.fields;
  const std::span<const Bindings::Slot> slots = input_.bindings.slots();
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    const std::optional<std::string>& name = slots[slot].name;
    if (!name) continue;
    const std::string& cell =
        cells[std::ranges::find(header_.names, *name) - header_.names.begin()];
    const FieldType type = slot < fields.size() ? fields[slot].type : FieldType::Number;
    if (type == FieldType::Text || type == FieldType::Any) continue;
    if (slot >= fields.size() && cell.empty()) return false;
    if (type == FieldType::List && cell.starts_with("[\"")) continue;
    if (!(type == FieldType::Bool ? reads_as_boolean(cell) : reads_as_number(cell))) return false;
  }
  return true;
}

std::string RowJudge::way_out() const {
  return fmt::format("if it is a row, pass --header-line {}", header_.line);
}

RowJudge::Ruling RowJudge::judge_directive(std::string_view text, std::int64_t line,
                                           CsvRecord& record) const {
  const std::size_t size = size_of_line(text);
  if (text.starts_with(kFieldsDirective)) {
    record.parse(text.substr(kFieldsDirective.size(), size - kFieldsDirective.size()), kBlanks);
    if (texts_of(record) != header_.written) {
      input_.messenger.fail(
          line, "the log's fields change; split the file here, and join the parts with --merge");
    }
  }
  return {RulingKind::Aside, size};
}

/// Dashes under the header are a rule if the table is drawn, or if they can be no values.
RowJudge::Ruling RowJudge::judge_rule(std::string_view text, std::int64_t line,
                                      const CsvRecord& record) const {
  if (guesses_) {
    // psql pads the name of a single column on both sides.
    const bool is_drawn =
        header_.separator == '|' || header_.separator == kBlanks ||
        (header_.names.size() == 1 && first_line(text).size() >= header_.written[0].size() + 2);
    if (is_drawn && header_.names.size() > 1) return {RulingKind::Aside, record.size};
    if (is_drawn || !suits_fields(texts_of(record))) {
      input_.messenger.note(fmt::format("line {} is a rule, and is not read; {}", line, way_out()));
      return {RulingKind::Aside, record.size};
    }
  }
  input_.messenger.note(fmt::format("line {} may be a rule, but is read as a row", line));
  return {RulingKind::Row, record.size};
}

bool RowJudge::drops_repeated_header(std::int64_t line) {
  const auto is_value = [](const std::string& name) { return name.empty() || is_figure(name); };
  const bool drops = guesses_ && !std::ranges::all_of(header_.written, is_value);
  if (!std::exchange(has_told_of_header_, true)) {
    input_.messenger.note(
        drops ? fmt::format("line {} repeats the header, and no such line is read; {}", line,
                            way_out())
              : fmt::format("line {} repeats the header, but is read as a row", line));
  }
  return drops;
}

void RowJudge::warn_of_swallowed_rows(std::string_view text, std::int64_t line,
                                      const CsvRecord& record) {
  if (!usual_.seems_several(text.substr(0, record.size), record.cells.size())) return;
  usual_.watches_quotes = false;
  input_.messenger.warn(
      line, fmt::format("quotes join lines {} to {} into one row, though each looks like a row of "
                        "its own; if a quote is text, put its cell in quotes and write it as \"\"",
                        line, line + record.lines - 1));
}

RowJudge::Ruling RowJudge::judge_unfinished(std::string_view text, std::int64_t line,
                                            bool may_wait) {
  const bool is_too_long = text.size() >= kLongestRow && input_.discards.skips_bad_rows();
  const bool is_torn =
      input_.heritage != nullptr && may_wait && open_quote_.is_torn(input_, usual_, text, line);
  if (!input_.window.has_ended() && !is_too_long && !is_torn) return {RulingKind::Unfinished};
  return {RulingKind::Bad, size_of_line(text),
          "a quote is never closed in the row " + excerpt(first_line(text))};
}

RowJudge::Ruling RowJudge::judge_misfit(std::string_view text, const CsvRecord& record) const {
  const std::string_view line = first_line(text);
  if (is_rule(line, header_.separator) || is_row_count(line))
    return {RulingKind::Aside, record.size};
  const std::size_t count = record.cells.size();
  const bool may_be_named = !has_had_row_ && !header_.written.empty() &&
                            count == header_.names.size() + 1 && line.starts_with('"');
  const std::string_view advice =
      may_be_named ? "; if R put row names first, write the table with row.names = FALSE" : "";
  return {RulingKind::Bad, record.size,
          fmt::format("the row has {} cell{}, but {} has {}: {}{}", count, count == 1 ? "" : "s",
                      header_.written.empty() ? "--columns" : "the header",
                      count < least_cells_ ? least_cells_ : header_.names.size(), excerpt(line),
                      advice)};
}

/// A first row without a figure is at fault if it has a word where a number is due.
RowJudge::Ruling RowJudge::judge_words(std::string_view text, std::span<const std::string> cells,
                                       std::size_t size) const {
  if (least_cells_ < 2 || std::ranges::any_of(cells, is_figure)) return {RulingKind::Row, size};
  const std::vector<FieldRequest>& fields = input_.schema.fields;
  for (std::size_t slot = 0; slot < fields.size(); ++slot) {
    const std::optional<std::string>& name = input_.bindings.slots()[slot].name;
    if (!name || fields[slot].type != FieldType::Number || !fields[slot].events.empty()) continue;
    const std::string& cell =
        cells[std::ranges::find(header_.names, *name) - header_.names.begin()];
    if (reads_as_number(cell)) continue;
    return {RulingKind::Bad, size,
            fmt::format("field {}: {} is not a number; if {} holds units or more names, delete it "
                        "or pass --skip-bad-rows",
                        excerpt(*name), excerpt(cell), excerpt(first_line(text)))};
  }
  return {RulingKind::Row, size};
}

/// Units stand over figures. If they could be values too, one letter is not enough to go by.
RowJudge::Ruling RowJudge::judge_units(std::string_view text, std::int64_t line,
                                       const CsvRecord& record) const {
  const std::vector<std::string> units = texts_of(record);
  if (header_.written.empty()) return {RulingKind::Row, record.size};
  if (!guesses_ || !are_units(units)) return judge_words(text, units, record.size);
  CsvRecord next;
  const State state = next.parse(text.substr(record.size), header_.separator);
  if (state == State::Unfinished && !input_.window.has_ended()) return {RulingKind::Unfinished};
  if (state != State::Whole) return {RulingKind::Row, record.size};

  const std::vector<std::string> values = texts_of(next);
  const ClockRequest& clock = input_.schema.clock;
  const bool may_be_row = suits_fields(units);
  int signs = 0;
  for (std::size_t i = 0; i < std::min({units.size(), values.size(), least_cells_}); ++i) {
    const UnitSign sign = sign_of_unit(units[i]);
    if (sign == UnitSign::None || !is_figure(values[i])) continue;
    if (may_be_row && is_read_as_text(i) && !units[i].starts_with('[')) continue;
    signs += sign == UnitSign::Weak && may_be_row ? 1 : 2;
    const std::optional<TimeUnit> unit = parse_time_unit(bare_unit(units[i]));
    if (clock.needed && clock.assumes_seconds && !clock.unit && unit && unit != TimeUnit::Second &&
        header_.names[i] == input_.bindings.clock_name()) {
      input_.messenger.fail(line, fmt::format("a row of units is not read, so give the clock's "
                                              "unit with --time-unit {}",
                                              symbol(*unit)));
    }
  }
  if (signs < 2) return judge_words(text, units, record.size);
  input_.messenger.note(fmt::format("line {} holds units, and is not read; {}", line, way_out()));
  return {RulingKind::Aside, record.size};
}

RowJudge::Ruling RowJudge::judge_odd_row(std::string_view text, std::int64_t line,
                                         const CsvRecord& record) {
  const std::string first = first_text(texts_of(record));
  if (labels_summary(first)) {
    if (guesses_ && starts_with_figure_ && record.cells[0].is_given()) {
      return {RulingKind::Bad, record.size,
              excerpt(first_line(text)) + " looks like a summary, not a row; delete it or, " +
                  way_out()};
    }
    last_summary_line_ = line;
  }
  if (record.cells[0].text().starts_with('#') && !std::exchange(has_hash_rows_, true) &&
      (starts_with_figure_ || is_remark(first))) {
    input_.messenger.warn(line, excerpt(first_line(text)) +
                                    " has a cell for each column, so it is read as a row, and not "
                                    "as a comment");
  }
  return {RulingKind::Row, record.size};
}

void RowJudge::accept(std::int64_t line, const CsvRecord& record) {
  if (!std::exchange(has_had_row_, true)) {
    starts_with_figure_ = is_figure(texts_of(record)[0]);
    if (starts_with_figure_) usual_.lookout.expect_figures();
  }
  const std::size_t cells = record.cells.size();
  // A separator too many, or a cell too few, would look the same.
  if (usual_.cells != 0 && cells != usual_.cells && !std::exchange(has_warned_of_width_, true)) {
    input_.messenger.warn(line,
                          fmt::format("the row has {} cells, and the one before it has {}; "
                                      "those past column {} are taken for trailing separators",
                                      cells, usual_.cells, least_cells_));
  }
  usual_.cells = cells;
}

RowJudge::Ruling RowJudge::judge(std::string_view text, std::int64_t line, CsvRecord& record,
                                 bool may_wait) {
  if (text.find('\n') == kNowhere) return {RulingKind::Unfinished};
  if (header_.has_directives && text.starts_with('#')) return judge_directive(text, line, record);
  const bool is_odd = usual_.cells == 0 || usual_.lookout.stops(&text.front());
  if ((is_odd || text.starts_with('/')) && is_comment(text, record) && (is_odd || !fits(record))) {
    return {RulingKind::Aside, size_of_line(text)};
  }
  const State state = record.parse(text, header_.separator);
  if (state == State::Unfinished) return judge_unfinished(text, line, may_wait);
  if (state == State::Malformed) {
    const std::string open = "a quote is still open at the end of the line, and then in ";
    return {RulingKind::Bad, size_of_line(text), (record.lines > 1 ? open : "") + record.complaint};
  }
  if (record.extent() == 0) {
    if (record.cells.size() > 1 || header_.names.size() == 1) {
      first_empty_line_ = std::min(first_empty_line_, line);
    }
    return {RulingKind::Aside, record.size};
  }
  if (is_odd && repeats_header(record) && drops_repeated_header(line)) {
    usual_.cells = 0;
    return {RulingKind::Aside, record.size};
  }
  if (is_odd && shuffles_header(record)) {
    input_.messenger.fail(line,
                          "this is the header again, with its columns in another order; "
                          "split the file here, and join the parts with --merge");
  }
  if (!fits(record)) return judge_misfit(text, record);

  Ruling ruling{RulingKind::Row, record.size};
  if (usual_.cells == 0) {
    ruling = is_rule(first_line(text), header_.separator) ? judge_rule(text, line, record)
                                                          : judge_units(text, line, record);
  }
  if (ruling.kind == RulingKind::Row && is_odd) ruling = judge_odd_row(text, line, record);
  if (ruling.kind != RulingKind::Row) return ruling;
  if (record.lines > 1) warn_of_swallowed_rows(text, line, record);
  accept(line, record);
  return ruling;
}

void RowJudge::conclude(std::int64_t last_row) const {
  // Where rows are counted for want of a clock, such a line may have been meant to count.
  if (first_empty_line_ < last_row && input_.bindings.clock_name().empty()) {
    input_.messenger.warn(
        first_empty_line_,
        fmt::format("{} are not rows; for a row with no values, write one cell as \"\"",
                    header_.names.size() == 1 ? "blank lines" : "lines that hold only separators"));
  }
  if (last_summary_line_ == last_row && last_row != Messenger::kNoLine) {
    input_.messenger.warn(last_row, "the last row may be a summary, but is read as a row");
  }
}

}  // namespace vigil::trace
