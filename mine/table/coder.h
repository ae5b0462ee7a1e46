// Gathers the values of one field, and settles their type and their codes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "vigil/mine_table/index.h"
#include "vigil/mine_table/table.h"
#include "vigil/monitor/value.h"
#include "vigil/trace/batch.h"

namespace vigil::mine {

/// Note: Types. A mined specification declares each field that it uses. So a column is coded as
/// the readers convert that one type: Bool or Number if every value reads as such, and else Text.
class Coder {
 public:
  Coder() = default;
  /// Goes on from a finished column.
  explicit Coder(const Column& column);

  void add(Value value);
  void add(const trace::Column& column, std::size_t rows);
  /// Adds missing values until there are so many rows.
  void pad(std::size_t rows);
  void reserve(std::size_t rows);

  /// Whether the column is Text, but some values came as numbers or Booleans, and so have lost
  /// their spelling.
  [[nodiscard]] bool needs_spellings() const;
  [[nodiscard]] bool has_compounds() const { return has_compounds_; }

  [[nodiscard]] Column finish(std::string name) &&;

 private:
  Code code(Value value);
  Code text_code(std::string_view text);
  Code enter(Datum value);
  void add_as_number(Value value);
  void turn_to_numbers();
  void turn_to_codes();

  std::vector<Datum> values_ = std::vector<Datum>(1);  ///< As they came.
  std::vector<Code> codes_;
  struct Dictionary {
    WordIndex index;
    std::vector<Code> codes;  ///< By the index's numbers.
  } integers_, reals_, truths_, texts_;

  /// Once there are many numbers they are kept as they are, and only the other values get codes.
  bool keeps_numbers_ = false;
  bool has_long_integers_ = false;
  std::vector<double> numbers_;
  std::vector<std::pair<std::size_t, Code>> others_;  ///< By row.
  bool has_compounds_ = false;
};

}  // namespace vigil::mine
