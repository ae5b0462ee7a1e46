// Converts a table of cells to typed columns, a column at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "vigil/trace/batch.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/fields/own_rows.h"
#include "vigil/trace/json/parser.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

/// The arrays behind the columns of a Batch.
class ColumnStore {
 public:
  /// A copy in a local keeps its pointers in registers.
  struct Writer {
    Tag* tags;
    std::uint64_t* payloads;
    std::uint32_t* sizes;

    void set(std::size_t row, const Value& value) const {
      tags[row] = value.tag;
      sizes[row] = value.size;
      std::memcpy(&payloads[row], &value.integer, sizeof value.integer);
    }
    [[nodiscard]] Writer from(std::size_t row) const {
      return {tags + row, payloads + row, sizes + row};
    }
  };

  ColumnStore(std::size_t columns, std::size_t rows);
  ColumnStore(const ColumnStore&) = delete;
  ColumnStore& operator=(const ColumnStore&) = delete;

  Writer writer(std::size_t column) {
    return {&tags_[column * stride_], &payloads_[column * stride_], &sizes_[column * stride_]};
  }
  [[nodiscard]] std::span<const Column> columns() const { return columns_; }

 private:
  std::size_t stride_;
  std::vector<Tag> tags_;
  std::vector<std::uint64_t> payloads_;
  std::vector<std::uint32_t> sizes_;
  std::vector<Column> columns_;
};

class QuickField;

/// Converts one row's cell with no short cut. It is at fault only on one of the field's own rows.
std::optional<BadCell> convert_cell(const Cell& cell, const FieldRequest& field, const OwnRows& own,
                                    JsonParser& json, Arena& arena, ColumnStore::Writer out,
                                    std::size_t row);

/// Converts one field of the table's rows, as far as the first of its own that is at fault. Given
/// `skipped`, it adds there each fault that may be skipped, and goes on.
std::optional<RowFault> convert_column(CellTable& table, const Bindings::Slot& slot,
                                       QuickField& quick, const OwnRows& own, JsonParser& json,
                                       ColumnStore::Writer out,
                                       std::vector<RowFault>* skipped = nullptr);

}  // namespace vigil::trace
