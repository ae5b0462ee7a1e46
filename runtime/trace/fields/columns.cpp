#include "vigil/trace/fields/columns.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "vigil/trace/fields/convert.h"
#include "vigil/trace/fields/quick_field.h"
#include "vigil/trace/printable.h"

namespace vigil::trace {

// Whole blocks of rows can be read from each column, and written to it.
ColumnStore::ColumnStore(std::size_t columns, std::size_t rows)
    : stride_((rows + kBlockRows - 1) / kBlockRows * kBlockRows),
      tags_(columns * stride_),
      payloads_(columns * stride_),
      sizes_(columns * stride_) {
  for (std::size_t column = 0; column < columns; ++column) {
    const Writer arrays = writer(column);
    columns_.push_back({arrays.tags, arrays.payloads, arrays.sizes});
  }
}

std::optional<BadCell> convert_cell(const Cell& cell, const FieldRequest& field, const OwnRows& own,
                                    JsonParser& json, Arena& arena, ColumnStore::Writer out,
                                    std::size_t row) {
  const bool matters = own.contains(row);
  out.tags[row] = Tag::Missing;
  // A row with no type is tried all the same, since `hold` may give it one.
  if (!matters && own.has_type(row)) return std::nullopt;
  try {
    out.set(row, convert(cell, field, json, arena));
  } catch (const BadCell& bad) {
    if (matters) return bad;
  }
  return std::nullopt;
}

std::optional<RowFault> convert_column(CellTable& table, const Bindings::Slot& slot,
                                       QuickField& quick, const OwnRows& own, JsonParser& json,
                                       ColumnStore::Writer out, std::vector<RowFault>* skipped) {
  const FieldRequest& field = quick.request();
  const CellRun cells{table.row(0) + slot.source, table.width};
  for (std::size_t first = 0; first < table.rows; first += kBlockRows) {
    const std::size_t count = std::min(kBlockRows, table.rows - first);
    std::uint64_t declined = quick.convert(cells.from(first), count, out.from(first));
    for (; declined != 0; declined &= declined - 1) {
      const std::size_t row = first + std::countr_zero(declined);
      const auto bad = convert_cell(cells[row], field, own, json, table.arena, out, row);
      if (!bad) continue;
      RowFault fault{
          row, "field " + excerpt(*slot.name) + ": " + bad->complaint + field.advice_if_refused,
          bad->may_skip};
      if (skipped == nullptr || !fault.may_skip) return fault;
      skipped->push_back(std::move(fault));
    }
  }
  return std::nullopt;
}

}  // namespace vigil::trace
