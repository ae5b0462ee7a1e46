// Whole rows of one form, laid out for a splitter (see Note: Whole rows).
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/batch.h"

namespace vigil::trace {

class Sheet {
 public:
  /// The batch's rows from `first` on, as far as one of another form. It keeps copies.
  void take(const Batch& whole, std::size_t first);

  /// Its place in the batch.
  [[nodiscard]] std::size_t first() const { return first_; }
  [[nodiscard]] std::size_t rows() const { return starts_.size(); }
  [[nodiscard]] const std::string& form() const { return form_; }
  /// Each row ends with a line feed. It is padded as a Window's text is.
  [[nodiscard]] std::string_view text() const;
  /// The place in the batch of the row that has this line of the text, which counts from 0.
  [[nodiscard]] std::size_t place_of(std::int64_t line) const;

 private:
  std::size_t first_ = 0;
  std::string form_;
  std::string padded_;
  std::vector<std::int64_t> starts_;  ///< The line of each row.
};

}  // namespace vigil::trace
