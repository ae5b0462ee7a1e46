#include "vigil/trace/choice/discards.h"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::trace {

void Discards::bad_row(CellTable& table, std::int64_t line, const std::string& message) {
  bad_row(table, messenger_.error(line, message));
}

void Discards::bad_row(CellTable& table, const Error& error) {
  if (!skips_bad_rows_) throw Error(error);
  table.gaps.push_back(table.rows);
  count(error);
}

void Discards::skipped(std::int64_t line, const std::string& message) {
  count(messenger_.error(line, message));
}

void Discards::count(const Error& bad_row) {
  constexpr std::size_t kMostShown = 3;
  ++counts_.bad_rows;
  if (is_prompt_ && first_bad_.size() < kMostShown) messenger_.warn(bad_row, " (skipped)");
  if (is_prompt_ && counts_.bad_rows == kMostShown + 1) {
    messenger_.warn(bad_row.line, "more bad rows are skipped, and from here on only counted");
  }
  first_bad_.insert(std::ranges::upper_bound(first_bad_, bad_row.line, {}, &Error::line), bad_row);
  if (first_bad_.size() > kMostShown) first_bad_.pop_back();
}

void Discards::unmatched_line(std::int64_t line, std::string_view text, std::string_view why) {
  if (counts_.unmatched_lines++ != 0) return;
  first_unmatched_line_ = line;
  first_unmatched_ = excerpt(text);
  why_unmatched_ = why;
  if (!is_prompt_) return;
  messenger_.warn(line, fmt::format("lines that do not match {} are left out; the first is {}", why,
                                    first_unmatched_));
}

void Discards::conclude(std::int64_t rows) const {
  const std::int64_t bad = counts_.bad_rows;
  if (bad != 0 && rows + counts_.unchosen_rows == 0) {
    const Error& first = first_bad_.front();
    throw Error(first.what() + std::string("\n  note: every row of this file is bad, which "
                                           "--skip-bad-rows does not pass over"),
                first.line);
  }
  if (!is_prompt_) {
    for (const Error& error : first_bad_) messenger_.warn(error, " (skipped)");
  }
  if (bad > std::ssize(first_bad_)) {
    messenger_.warn(Messenger::kNoLine, fmt::format("{} bad rows in all are skipped", bad));
  }

  const std::int64_t lines = counts_.unmatched_lines;
  if (lines == 0) return;
  if (rows + counts_.unchosen_rows + counts_.bad_rows == 0) {
    messenger_.fail(first_unmatched_line_, fmt::format("no line matches {}; the first is {}",
                                                       why_unmatched_, first_unmatched_));
  }
  if (is_prompt_) return;
  messenger_.warn(first_unmatched_line_,
                  lines == 1
                      ? fmt::format("1 line does not match {}, and is left out: {}", why_unmatched_,
                                    first_unmatched_)
                      : fmt::format("{} lines do not match {}, and are left out; the first is {}",
                                    lines, why_unmatched_, first_unmatched_));
}

}  // namespace vigil::trace
