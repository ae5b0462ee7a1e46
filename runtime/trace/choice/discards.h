// Decides whether a bad row ends the trace, and reports all that is passed over.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/fields/cells.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/omissions.h"

namespace vigil::trace {

class Discards {
 public:
  /// If it `is_prompt`, it does not keep its warnings for the end, which a live log may never have.
  Discards(bool skips_bad_rows, const Messenger& messenger, bool is_prompt = false)
      : skips_bad_rows_(skips_bad_rows), is_prompt_(is_prompt), messenger_(messenger) {}

  [[nodiscard]] bool skips_bad_rows() const { return skips_bad_rows_; }

  /// For a row that a splitter cannot add to the table. Throws, unless bad rows are skipped; then
  /// the splitter must pass over the row, and go on.
  void bad_row(CellTable& table, std::int64_t line, const std::string& message);
  void bad_row(CellTable& table, const Error& error);
  /// For a row that is skipped once it is in a table.
  void skipped(std::int64_t line, const std::string& message);

  /// For a line of a text log that is no row, and takes no number. `why` ends the error for a log
  /// that has only such lines.
  void unmatched_line(std::int64_t line, std::string_view text, std::string_view why);

  void unchosen(std::int64_t rows) { counts_.unchosen_rows += rows; }
  /// For rows that were counted, and then prove to lie past the fault that ends the trace.
  void take_back(std::int64_t bad, std::int64_t unchosen) {
    counts_.bad_rows -= bad;
    counts_.unchosen_rows -= unchosen;
  }

  /// For the end of a trace of so many rows. Throws Error if all of it was bad or unmatched.
  void conclude(std::int64_t rows) const;

  [[nodiscard]] const Omissions& counts() const { return counts_; }

 private:
  void count(const Error& bad_row);

  bool skips_bad_rows_;
  bool is_prompt_;
  const Messenger& messenger_;
  Omissions counts_;
  std::vector<Error> first_bad_;  ///< A few, by line.
  std::int64_t first_unmatched_line_ = 0;
  std::string first_unmatched_;
  std::string why_unmatched_;
};

}  // namespace vigil::trace
