#include "vigil/studio/traces/table.h"

#include <algorithm>

#include "vigil/report/json.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/reader.h"

namespace vigil::studio {
namespace {

std::optional<std::string> cell_text(Value value) {
  constexpr std::size_t kLongestCell = 1000;
  if (value.is_missing()) return std::nullopt;
  const std::string text =
      value.tag == Tag::Text ? std::string(value.text()) : report::json_of(value);
  std::size_t end = std::min(text.size(), kLongestCell);
  while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;
  return trace::printable(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

RowNumber number_in(const trace::Batch& batch, std::size_t row) {
  return batch.file_rows != nullptr ? batch.file_rows[row]
                                    : batch.first + static_cast<RowNumber>(row);
}

/// Hands over batches while `take` wants more. Past the first fault, which it gives, it skips the
/// bad rows; for that it calls `restart`, and reads from the start again.
std::optional<std::string> read_past_faults(const std::string& path, const trace::Schema& schema,
                                            trace::ReadOptions reading,
                                            const std::function<void()>& restart,
                                            const std::function<bool(const trace::Batch&)>& take) {
  std::optional<std::string> fault;
  for (;;) {
    try {
      const auto reader = trace::open_file(path, schema, reading);
      const trace::Batch* batch = reader->next();
      while (batch != nullptr && take(*batch)) batch = reader->next();
      return fault;
    } catch (const trace::Error& error) {
      if (!fault) fault = error.what();
      if (reading.skips_bad_rows) return fault;
      reading.skips_bad_rows = true;
      restart();
    }
  }
}

}  // namespace

Table table_of(const std::string& path, const Survey& survey, RowNumber from, RowNumber to,
               const std::function<void()>& meanwhile) {
  Table table{.total = survey.total};
  if (table.total < 0) {
    table.total = 0;
    const auto count = [&](const trace::Batch& batch) {
      meanwhile();
      if (batch.size != 0) table.total = number_in(batch, batch.size - 1) + 1;
      return true;
    };
    table.error = read_past_faults(path, {}, survey.reading, [] {}, count);
    if (!table.error) survey.total = table.total;
  }

  trace::Schema schema;
  for (const inspect::Profile& field : survey.found.fields) {
    const bool is_compound =
        field.type() == "list" || field.type() == "record" || field.type() == "mixed";
    schema.fields.push_back({.name = field.name(),
                             .type = is_compound ? trace::FieldType::Any : trace::FieldType::Text,
                             .optional = true,
                             .any_as_text = true});
  }
  const auto keep = [&](const trace::Batch& batch) {
    meanwhile();
    for (std::size_t i = 0; i < batch.size; ++i) {
      const RowNumber number = number_in(batch, i);
      if (number >= to) return false;
      if (number < from) continue;
      Table::Row& row = table.rows.emplace_back(Table::Row{number, batch.lines[i]});
      for (const trace::Column& column : batch.columns) row.cells.push_back(cell_text(column[i]));
    }
    return true;
  };
  const auto restart = [&] { table.rows.clear(); };
  if (auto fault = read_past_faults(path, schema, survey.reading, restart, keep)) {
    table.error = std::move(fault);
  }
  return table;
}

}  // namespace vigil::studio
