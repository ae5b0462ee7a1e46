// What the formats of one row to a line share: finding the lines, and counting them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// The text up to the line feed at `feed`, less the carriage returns before that.
inline std::string_view line_up_to(std::string_view text, std::size_t feed) {
  while (feed != 0 && text[feed - 1] == '\r') --feed;
  return text.substr(0, feed);
}

/// A copy without a terminal's codes for colours. A line feed follows it.
std::string_view without_colours(std::string_view text, Arena& arena);

class LineSplitter : public Splitter {
 public:
  [[nodiscard]] std::int64_t line() const final { return line_; }
  void add_texts(const CellTable& table, std::vector<std::string_view>& texts) const final;

 protected:
  /// The text of a row of the last table, as `take` had it.
  [[nodiscard]] std::string_view text_of(const CellTable& table, std::size_t row,
                                         Arena& arena) const;

 private:
  /// Takes a line that is not blank, or gives false to be offered it again with the next table.
  virtual bool take(std::string_view text, CellTable& table) = 0;

  std::size_t fill(std::string_view text, CellTable& table) final;

  std::int64_t line_ = 1;
};

}  // namespace vigil::trace
