#include "vigil/trace/fields/doubts.h"

#include <fmt/core.h>

#include <cstring>

#include "vigil/trace/fields/convert.h"
#include "vigil/trace/names.h"

namespace vigil::trace {
namespace {

/// `table.rows` if there is none. A column with no such tag is passed over at once.
/// `hint` is a quick test that few rows pass, and so a better first branch than a tag that varies.
template <class Hint, class Test>
std::size_t first_row(const CellTable& table, const Column& column, Tag tag, Hint hint, Test test) {
  if (std::memchr(column.tags, static_cast<int>(tag), table.rows) == nullptr) return table.rows;
  std::size_t row = 0;
  while (row < table.rows && !(hint(row) && column.tags[row] == tag && test(row))) ++row;
  return row;
}

}  // namespace

bool is_marker(std::string_view text) {
  return text.size() >= 2 && text.size() <= 4 && (text[0] | 0x20) == 'n' && marks_missing(text);
}

bool loses_spelling(const Cell& cell) {
  if (cell.kind == Cell::Kind::Literal) return false;
  const std::string_view text = trim(cell.text());
  const std::size_t point = text.find('.');
  if (text.find_first_of("eE") != std::string_view::npos) return point == std::string_view::npos;
  return text.ends_with('0') && point + 2 < text.size();
}

void Doubts::raise(const CellTable& table, const Bindings::Slot& slot, const Column& column,
                   const OwnRows& own, const Messenger& messenger) {
  const auto cell = [&](std::size_t row) -> const Cell& { return table.row(row)[slot.source]; };
  const auto warn = [&](std::size_t row, std::string_view reading) {
    if (row == table.rows) return false;
    messenger.warn(table.lines[row],
                   fmt::format("field {0}: {1} is read as {2}; settle its kind with "
                               "'field {3}: number;' or 'field {3}: string;'",
                               excerpt(slot.name.value_or("")), excerpt(trim(cell(row).text())),
                               reading, as_written(slot.wanted)));
    return true;
  };
  if (about_markers_) {
    const auto hint = [&](std::size_t row) {
      const char first = cell(row).chars[0];
      return (first | 0x20) == 'n' || first == ' ' || first == '\t';
    };
    const auto test = [&](std::size_t row) {
      return is_marker(column[row].text()) && own.contains(row);
    };
    about_markers_ =
        !warn(first_row(table, column, Tag::Text, hint, test), "text, not as a missing value");
  }
  if (about_spellings_) {
    const auto hint = [](std::size_t /*row*/) { return true; };
    const auto test = [&](std::size_t row) {
      return loses_spelling(cell(row)) && own.contains(row);
    };
    about_spellings_ = !warn(first_row(table, column, Tag::Float, hint, test),
                             "a number, so it equals other spellings of that number");
  }
}

}  // namespace vigil::trace
