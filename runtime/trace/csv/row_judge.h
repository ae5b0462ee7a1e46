// Tells the rows of a CSV file from the other lines under its header.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "vigil/trace/csv/asides.h"
#include "vigil/trace/csv/header.h"
#include "vigil/trace/csv/open_quote.h"
#include "vigil/trace/csv/record.h"
#include "vigil/trace/csv/usual_row.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

class RowJudge {
 public:
  struct Ruling {
    enum class Kind : std::uint8_t { Row, Aside, Bad, Unfinished };
    Kind kind;
    std::size_t size = 0;  ///< In bytes.
    std::string complaint = {};
  };

  /// `starts_with_number` says that the first column is read as one.
  RowJudge(const Input& input, const CsvHeader& header, bool starts_with_number);

  /// Judges what starts the text, and leaves the cells of a row in `record`. It `may_wait` for
  /// a live log's writer, if no row would be held up.
  Ruling judge(std::string_view text, std::int64_t line, CsvRecord& record, bool may_wait);

  [[nodiscard]] const UsualRow& usual() const { return usual_; }

  /// Tells of what was passed over, given the line of the last row.
  void conclude(std::int64_t last_row) const;

 private:
  [[nodiscard]] bool fits(const CsvRecord& record) const;
  [[nodiscard]] bool is_comment(std::string_view text, CsvRecord& record) const;
  [[nodiscard]] bool repeats_header(const CsvRecord& record) const;
  [[nodiscard]] bool shuffles_header(const CsvRecord& record) const;
  [[nodiscard]] bool is_read_as_text(std::size_t column) const;
  [[nodiscard]] bool suits_fields(std::span<const std::string> cells) const;
  [[nodiscard]] std::string way_out() const;
  [[nodiscard]] Ruling judge_directive(std::string_view text, std::int64_t line,
                                       CsvRecord& record) const;
  [[nodiscard]] Ruling judge_rule(std::string_view text, std::int64_t line,
                                  const CsvRecord& record) const;
  bool drops_repeated_header(std::int64_t line);
  void warn_of_swallowed_rows(std::string_view text, std::int64_t line, const CsvRecord& record);
  Ruling judge_unfinished(std::string_view text, std::int64_t line, bool may_wait);
  [[nodiscard]] Ruling judge_misfit(std::string_view text, const CsvRecord& record) const;
  [[nodiscard]] Ruling judge_words(std::string_view text, std::span<const std::string> cells,
                                   std::size_t size) const;
  [[nodiscard]] Ruling judge_units(std::string_view text, std::int64_t line,
                                   const CsvRecord& record) const;
  Ruling judge_odd_row(std::string_view text, std::int64_t line, const CsvRecord& record);
  void accept(std::int64_t line, const CsvRecord& record);

  Input input_;
  const CsvHeader& header_;
  std::size_t least_cells_;
  UsualRow usual_;
  OpenQuote open_quote_;
  bool starts_with_number_;
  bool guesses_;  ///< Whether a line that could be a row may be taken for something else.
  bool has_had_row_ = false;
  bool starts_with_figure_ = false;  ///< Whether the first row does.
  bool has_hash_rows_ = false;
  bool has_warned_of_width_ = false;
  bool has_told_of_header_ = false;
  std::int64_t first_empty_line_ = INT64_MAX;
  std::int64_t last_summary_line_ = Messenger::kNoLine;
};

}  // namespace vigil::trace
