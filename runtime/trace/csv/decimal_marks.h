// Works out what the commas and points in a CSV file's numbers mean, and respells them with points.
//
// Note: Decimal marks. Most numbers can mean only one thing, and are evidence for those that can
// mean two. `1,234` needs a decimal comma or grouping commas elsewhere. `1.234` has a decimal point
// unless the file shows decimal commas; then it needs a decimal point in its own column, or
// grouping points. Evidence is taken in the order of the rows, so the size of a batch makes no
// difference, and a reading that later evidence undermines is an error.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/csv/record.h"
#include "vigil/trace/fields/numeral.h"
#include "vigil/trace/fields/sources.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// A column of the file, and where its cells go.
struct UsedColumn {
  std::size_t column;
  std::size_t slot;

  bool operator==(const UsedColumn&) const = default;
};

class DecimalMarks {
 public:
  /// Requires that no slot of `numbers` is also read as text.
  DecimalMarks(const Input& input, std::span<const UsedColumn> numbers, char separator);

  /// Respells the table's rows from `first` on, which were split from `text` with only
  /// blank lines between them. Cuts the table short at a row that it is in doubt about. Throws
  /// Error.
  void respell(CellTable& table, std::size_t first, std::string_view text, bool has_quotes);

  [[nodiscard]] bool in_doubt() const { return doubt_.has_value(); }
  /// Whether it has drawn every conclusion from the rows so far.
  [[nodiscard]] bool is_at_rest() const { return !doubt_ && !has_learned_; }

  /// Whether `respell` is sure to change nothing, given these cells for each slot from `line` on.
  [[nodiscard]] bool passes_over(std::span<const Cells> slots, std::size_t rows, std::int64_t line,
                                 std::string_view text, bool has_quotes) const;
  /// Whether a copy of `other` has learned nothing since it was made.
  [[nodiscard]] bool knows_as_much_as(const DecimalMarks& other) const;

  /// Seeks the evidence that it lacks in `text`, which starts with the row in doubt. Gives false if
  /// more text is needed. Throws Error if there is none to be had.
  bool look_ahead(std::string_view text);

  /// Warns of points that were read as decimal, but may well group digits.
  void conclude() const;

  void bequeath(CsvHeritage& heritage) const;

 private:
  /// A cell that could be read in two ways.
  struct Guess {
    Numeral numeral = Numeral::None;
    char mark = 0;  ///< The decimal mark that it was read with, if it has been read.
    std::int64_t line = 0;
    std::string text = {};

    bool operator==(const Guess&) const = default;
  };

  struct Column {
    UsedColumn place;
    bool is_clock = false;
    bool may_be_text = false;
    bool shows_point = false;
    bool shows_comma = false;
    bool shows_whole = false;
    std::array<Guess, 2> guesses = {};  ///< The first with a point, and the first with a comma.

    bool operator==(const Column&) const = default;
  };

  struct Doubt {
    std::size_t column;
    Guess guess;
    std::size_t searched = 0;  ///< Bytes.
  };

  void inherit(const CsvHeritage& heritage);
  [[nodiscard]] const std::string& name_of(const Column& column) const;
  [[nodiscard]] bool watches_points(const Column& column, std::int64_t line) const;
  [[nodiscard]] bool is_own_row(const Column& column, const Cell* cells) const;
  [[nodiscard]] Numeral classify(const Column& column, std::string_view text) const;
  [[nodiscard]] char mark_for(const Column& column, Numeral numeral) const;
  [[nodiscard]] bool seeks_commas(std::int64_t line) const;
  void learn_from_any_column(std::string_view cell);
  void learn_from_line(std::string_view line);
  void learn(Column& column, Numeral numeral);
  void learn_flag(bool& flag);
  bool respell_cell(std::size_t index, Cell& cell, std::int64_t line, Arena& arena);
  bool respell_row(Cell* cells, std::int64_t line, Arena& arena);
  template <class CellsOf>
  [[nodiscard]] bool needs_respelling(CellsOf cells_of, std::size_t rows, std::int64_t line,
                                      std::string_view text, bool has_quotes) const;
  void respell_rows(CellTable& table, std::size_t first, std::string_view text, bool has_quotes);
  [[nodiscard]] bool points_may_group() const;
  void seek_decimal_point(const CellTable& table, std::size_t first, std::string_view text);
  bool guesses_hold();
  [[noreturn]] void refuse() const;

  Input input_;
  char separator_;
  std::vector<Column> columns_;
  bool commas_are_decimal_ = false;
  bool commas_group_ = false;
  bool points_group_ = false;
  bool has_decimal_point_ = false;  ///< In any column; it is sought only if `points_may_group`.
  bool has_learned_ = false;        ///< Since the guesses were last checked.
  std::optional<Doubt> doubt_;
};

}  // namespace vigil::trace
