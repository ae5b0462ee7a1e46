#include "vigil/trace/whole/sheet.h"

#include <algorithm>

#include "vigil/trace/input/size_limits.h"
#include "vigil/trace/whole/whole_rows.h"

namespace vigil::trace {

void Sheet::take(const Batch& whole, std::size_t first) {
  const Column& forms = whole.columns[WholeRows::kForm];
  const std::string_view form = forms[first].text();
  first_ = first;
  form_ = form;
  padded_.assign(kPadding, '\0');
  starts_.clear();
  std::int64_t line = 0;
  for (std::size_t row = first; row < whole.size; ++row) {
    const std::string_view own_form = forms[row].text();
    if (own_form.data() != form.data() && own_form != form) break;
    const std::string_view text = whole.columns[WholeRows::kText][row].text();
    starts_.push_back(line++);
    if (text.find('\n') != std::string_view::npos) line += std::ranges::count(text, '\n');
    padded_.append(text).push_back('\n');
  }
  padded_.append(kPadding, '\0');
}

std::string_view Sheet::text() const {
  return std::string_view(padded_).substr(kPadding, padded_.size() - 2 * kPadding);
}

std::size_t Sheet::place_of(std::int64_t line) const {
  const auto guess = static_cast<std::size_t>(line);
  if (guess < starts_.size() && starts_[guess] == line) return first_ + guess;
  const auto after = std::upper_bound(starts_.begin() + 1, starts_.end(), line);
  return first_ + static_cast<std::size_t>(after - starts_.begin()) - 1;
}

}  // namespace vigil::trace
