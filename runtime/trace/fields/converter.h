// Converts the fields of the selected rows, and watches what they hold.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/trace/choice/selection.h"
#include "vigil/trace/fields/columns.h"
#include "vigil/trace/fields/doubts.h"
#include "vigil/trace/fields/members.h"
#include "vigil/trace/fields/quick_field.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

class Converter {
 public:
  Converter(const Input& input, std::size_t most_rows);

  /// Drops bad rows, or cuts the selection short at the first. A field of some types of event
  /// requires the event field to be among the fields.
  void convert(Selection& rows, std::span<const std::size_t> fields);
  /// All the fields. It also looks for what is likely to be a mistake.
  void convert_all(Selection& rows);

  [[nodiscard]] std::span<const Column> columns() const { return store_.columns(); }

  /// What a lane must leave to `convert_all` (see Note: Lanes).
  [[nodiscard]] std::vector<LaneTerms::Suspects> suspects() const;
  /// Watches what a lane has converted.
  void pass(const Batch& batch);

  void warn_of_members(const std::string& extent);

 private:
  std::optional<RowFault> convert_field(CellTable& table, std::size_t i);
  [[nodiscard]] OwnRows own_rows(std::size_t field) const { return own_rows(field, columns()); }
  [[nodiscard]] OwnRows own_rows(std::size_t field, std::span<const Column> of) const;

  Input input_;
  std::span<const FieldRequest> fields_;
  std::optional<std::size_t> event_field_;
  std::vector<std::size_t> all_;  ///< The event field first, as the others depend on it.
  std::vector<QuickField> quick_;
  std::vector<Doubts> doubts_;
  std::vector<Members> members_;
  std::vector<RowFault> skipped_;
  JsonParser json_;
  ColumnStore store_;
};

}  // namespace vigil::trace
