// Note: Whole rows. A check whose requirements may change cannot know which fields it will want. So
// its source finds the rows, chooses them and reads their times, and converts nothing else. It
// hands over two columns: each row's text, and its *form*, which says how such a text is split.
// They pass through `--reorder` and checkpoints like any others. A Recutter then gives each
// requirement the fields that it asks for, so what one cannot read does not concern the rest.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "vigil/trace/fields/columns.h"
#include "vigil/trace/heritage.h"

namespace vigil::trace {

/// Checkpoints store its text with the rows that are held, so a change needs a migration.
struct RowForm {
  Format format = Format::Json;
  std::optional<CsvHeritage> csv = std::nullopt;
};

std::string stored_form(const RowForm& form);
/// Requires what `stored_form` gave.
RowForm form_in(std::string_view text);

/// The columns of a batch of whole rows.
class WholeRows {
 public:
  static constexpr std::size_t kText = 0;
  static constexpr std::size_t kForm = 1;
  static constexpr std::size_t kColumns = 2;

  explicit WholeRows(std::size_t most_rows) : store_(kColumns, most_rows) {}

  /// For the rows that are set from now on.
  void take_form(const RowForm& form) { form_ = stored_form(form); }
  /// The text has no final line feed, and must last as long as the batch.
  void set(std::size_t row, std::string_view text) {
    store_.writer(kText).set(row, text);
    store_.writer(kForm).set(row, std::string_view(form_));
  }
  [[nodiscard]] std::span<const Column> columns() const { return store_.columns(); }

 private:
  ColumnStore store_;
  std::string form_;
};

}  // namespace vigil::trace
