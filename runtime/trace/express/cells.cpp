#include "vigil/trace/express/cells.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "vigil/trace/fields/doubts.h"

namespace vigil::trace {
namespace {

/// The rows that have the tag, and whose cells pass the test.
template <class Source, class Test>
std::uint64_t rows_with(Tag tag, const Tag* tags, Source cells, std::size_t count, Test test) {
  if (std::memchr(tags, static_cast<int>(tag), count) == nullptr) return 0;
  std::uint64_t rows = 0;
  for (std::size_t row = count; row-- != 0;) {
    rows = 2 * rows + (std::uint64_t{tags[row] == tag} & std::uint64_t{test(cells[row])});
  }
  return rows;
}

/// Of a block's cells that a short cut has taken, those that may earn a warning. None of them has
/// spaces around it, or an exponent without a point.
template <class Source>
std::uint64_t likely_suspects(LaneTerms::Suspects suspects, const Tag* tags, Source cells,
                              std::size_t count) {
  const auto starts_with_n = [](const Cell& cell) { return (cell.chars[0] | 0x20) == 'n'; };
  const auto ends_in_zero = [](const Cell& cell) {
    return cell.chars[std::max(cell.size, 1U) - 1] == '0' && cell.kind != Cell::Kind::Literal;
  };
  return (suspects.markers ? rows_with(Tag::Text, tags, cells, count, starts_with_n) : 0) |
         (suspects.spellings ? rows_with(Tag::Float, tags, cells, count, ends_in_zero) : 0);
}

bool is_suspect(LaneTerms::Suspects suspects, const Cell& cell, const Value& value) {
  if (value.tag == Tag::Text) return suspects.markers && is_marker(value.text());
  return value.tag == Tag::Float && suspects.spellings && loses_spelling(cell);
}

Column view_of(ColumnStore::Writer writer) { return {writer.tags, writer.payloads, writer.sizes}; }

}  // namespace

LaneCells::LaneCells(const Input& input, const LaneTerms& terms)
    : event_field_(input.bindings.event_slot()) {
  const std::vector<FieldRequest>& requests = input.schema.fields;
  fields_.reserve(requests.size());
  const auto add = [&](std::size_t i) {
    fields_.push_back(
        {i, input.bindings.slots()[i].source, terms.suspects[i], {requests[i], true}});
  };
  if (event_field_) add(*event_field_);
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (i != event_field_) add(i);
  }
  if (terms.clock != nullptr) clock_.emplace(*terms.clock);
}

std::size_t LaneCells::convert(std::span<const Cells> slots, std::size_t count, LaneRows& out) {
  if (clock_) {
    if (out.rows == 0) clock_->forget();
    count = clock_->read(slots, count, out.times.data() + out.rows);
  }
  for (Field& field : fields_) {
    const CellRun* const run = std::get_if<CellRun>(&slots[field.source]);
    if (run != nullptr && run->cells == kWritten.cells) continue;
    count = std::visit([&](auto cells) { return convert_field(field, cells, count, out); },
                       slots[field.source]);
  }
  out.rows += count;
  return count;
}

template <class Source>
std::size_t LaneCells::convert_field(Field& field, Source cells, std::size_t count, LaneRows& out) {
  const FieldRequest& request = field.quick.request();
  const ColumnStore::Writer writer = out.columns.writer(field.index).from(out.rows);
  OwnRows own;
  if (event_field_ && field.index != event_field_) {
    own = {request.events, view_of(out.columns.writer(*event_field_).from(out.rows))};
  }
  for (std::size_t first = 0; first < count; first += kBlockRows) {
    const std::size_t rows = std::min(kBlockRows, count - first);
    const std::uint64_t declined = field.quick.convert(cells.from(first), rows, writer.from(first));
    std::uint64_t odd = declined;
    if (field.suspects.markers || field.suspects.spellings) {
      odd |= likely_suspects(field.suspects, writer.tags + first, cells.from(first), rows);
    }
    for (; odd != 0; odd &= odd - 1) {
      const int bit = std::countr_zero(odd);
      const std::size_t row = first + bit;
      if ((declined >> bit & 1) != 0 &&
          convert_cell(cells[row], request, own, json_.get(), out.arena, writer, row)) {
        return row;
      }
      if (is_suspect(field.suspects, cells[row], view_of(writer)[row]) && own.contains(row)) {
        return row;
      }
    }
  }
  return count;
}

}  // namespace vigil::trace
