// Finds the usual rows at the start of some CSV, and their cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "vigil/trace/csv/scan.h"
#include "vigil/trace/csv/tally.h"
#include "vigil/trace/csv/usual_row.h"
#include "vigil/trace/fields/sources.h"

namespace vigil::trace {

class PlainRows {
 public:
  /// So much text stays in the first-level cache, beside what is made of it.
  static constexpr std::size_t kUsualReach = std::size_t{16} << 10;
  static constexpr std::size_t kLongestReach = UINT16_MAX;

  /// Where a column's cells are kept, if the scan's own offsets will not do.
  struct Spare {
    std::vector<std::uint16_t> starts;
    std::vector<Cell> cells;
  };

  /// Gives how many rows, from the first, are sure to be usual ones; but some may have several
  /// lines. The text is padded, and no longer than kLongestReach. The other functions are about it.
  std::size_t find(std::string_view text, const UsualRow& usual);

  [[nodiscard]] const CsvScan& scan() const { return scan_; }
  /// Also of the row after the last. Blank lines may stand between rows.
  [[nodiscard]] std::size_t start_of(std::size_t row) const { return starts_[row * stride_]; }
  /// Whether the scan has found no line after so many rows.
  [[nodiscard]] bool is_past_all(std::size_t rows) const;
  [[nodiscard]] std::string_view text_before(std::size_t row) const {
    return {text_, start_of(row)};
  }
  /// Writes the line on which each row starts, if the first starts on `line`. Gives the next.
  std::int64_t write_lines(std::int64_t line, std::span<std::int64_t> lines) const;
  /// Adds to LaneRows::extra_lines for so many rows, which come after `rows_before` others.
  void add_extra_lines(std::size_t rows, std::size_t rows_before,
                       std::vector<std::uint32_t>& extra_lines) const;

  /// Writes a column's cells, `stride` apart, with their quoting undone.
  void cut(std::size_t column, std::size_t rows, Cell* cells, std::size_t stride,
           Arena& arena) const;
  /// The same cells, in the cheapest form. A bare one may pass for quoted, if that changes nothing.
  [[nodiscard]] Cells view(std::size_t column, std::size_t rows, Spare& spare, Arena& arena) const;

 private:
  [[nodiscard]] std::size_t count_regular(const Lookout& lookout) const;
  std::size_t space_out(const Lookout& lookout);
  [[nodiscard]] std::size_t count_tidy(std::size_t rows, std::size_t named) const;
  [[nodiscard]] std::size_t count_unsuspected(std::size_t rows, const UsualRow& usual) const;
  [[nodiscard]] std::size_t end_of(std::size_t row) const {
    return starts_[row * stride_ + width_];
  }
  [[nodiscard]] bool has_extra_lines() const { return scan_.has_quoted_feeds || stride_ != width_; }
  /// With the blank ones after it.
  [[nodiscard]] std::size_t lines_of(std::size_t row) const {
    return tallies_[row + 1].feeds - tallies_[row].feeds;
  }
  [[nodiscard]] Spans spans(std::size_t column) const;
  [[nodiscard]] bool has_returns(std::size_t column) const {
    return scan_.has_returns && column + 1 == width_;
  }

  const char* text_ = nullptr;
  std::size_t width_ = 0;
  char separator_ = 0;
  CsvScan scan_;
  std::unique_ptr<CsvBreaks> masks_ = std::make_unique_for_overwrite<CsvBreaks>();
  std::vector<Tally> tallies_;  ///< At the start of each row, if there are extra lines.
  /// Of each cell. They are not cleared, so a page that no scan reaches costs nothing.
  std::unique_ptr<std::uint16_t[]> scanned_ =
      std::make_unique_for_overwrite<std::uint16_t[]>(1 + kLongestReach + 64);
  std::vector<std::uint16_t> spaced_;      ///< The same, with the end of each row after its cells.
  const std::uint16_t* starts_ = nullptr;  ///< One of those two.
  std::size_t stride_ = 0;
};

}  // namespace vigil::trace
