#include "vigil/measure/outcome.h"

#include <fmt/core.h>

namespace vigil::measure {
namespace {

std::string row_name(RowNumber row) { return row == kNoRow ? "none" : fmt::format("row {}", row); }

std::optional<std::string> violations_differ(const Violations& a, const Violations& b,
                                             Exact exact) {
  if (a.first != b.first) {
    return fmt::format("its first violation is {} and {}", row_name(a.first), row_name(b.first));
  }
  if (exact != Exact::First && a.count != b.count) {
    return fmt::format("its violations number {} and {}", a.count, b.count);
  }
  if (exact == Exact::Rows && a.digest != b.digest) return "its violations are on other rows";
  return std::nullopt;
}

}  // namespace

std::optional<std::string> difference(const Outcome& a, const Outcome& b, Exact exact) {
  if (auto closed = violations_differ(a.closed, b.closed, exact)) return closed;
  if (const auto open = violations_differ(a.open, b.open, exact))
    return "with an open end " + *open;
  if (a.triggers != b.triggers) {
    return fmt::format("its triggers number {} and {}", a.triggers, b.triggers);
  }
  const bool same_verdict = a.open.count > 0 || (a.pending > 0) == (b.pending > 0);
  if (exact == Exact::First ? same_verdict : a.pending == b.pending) return std::nullopt;
  return fmt::format("with an open end its pending obligations number {} and {}", a.pending,
                     b.pending);
}

}  // namespace vigil::measure
