// A quote that is open at the end of what a live log has so far (see Note: Torn rows).
#pragma once

#include <cstdint>
#include <string_view>

#include "vigil/trace/csv/usual_row.h"
#include "vigil/trace/input/grace.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

class OpenQuote {
 public:
  /// Of the unfinished row that is all of the text. It may wait. If lines are held up, and may yet
  /// be the text of a cell, it warns.
  bool is_torn(const Input& input, const UsualRow& usual, std::string_view text, std::int64_t line);

 private:
  Grace before_refusal_;
  Grace before_warning_;
  int warnings_ = 0;
  std::int64_t warned_line_ = Messenger::kNoLine;
};

}  // namespace vigil::trace
