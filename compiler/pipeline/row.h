// A host's row as a batch of one, checked, since compiled code trusts what a reader gives it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/trace/batch.h"
#include "vigil/trace/schema.h"

namespace vigil::pipeline {

class TypedRow {
 public:
  /// Where a field's value stands in a host's row.
  struct Source {
    std::size_t position;
    bool only_text;  ///< It spells a key, and is missing unless the host gave a text.
  };

  /// Both must outlive it.
  TypedRow(const trace::Schema& schema, std::span<const Source> sources);
  TypedRow(const TypedRow&) = delete;
  TypedRow& operator=(const TypedRow&) = delete;

  /// Converts the values to their fields' types, or says why one does not fit.
  [[nodiscard]] std::optional<std::string> load(std::span<const Value> values);

  /// Valid after a `load` that succeeded, while its values live.
  [[nodiscard]] std::span<const trace::Column> columns() const { return columns_; }

 private:
  struct Cell {
    Tag tag;
    std::uint32_t size;
    std::uint64_t payload;
  };

  std::span<const trace::FieldRequest> fields_;
  std::span<const Source> sources_;
  std::size_t event_field_;
  std::size_t size_ = 0;  ///< Of a host's row.
  std::vector<Cell> cells_;
  std::vector<std::string> spellings_;
  std::vector<trace::Column> columns_;  ///< Each points into its cell.
};

/// Lists the fields that a host gives, each once, however many ways it is read.
std::vector<TypedRow::Source> sources_of(const logic::Spec& spec, std::vector<std::string>& names);

}  // namespace vigil::pipeline
