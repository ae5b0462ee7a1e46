#include "vigil/reference/stretches.h"

#include <iterator>

namespace vigil::reference {
namespace {

using Kind = logic::Scope::Kind;

std::vector<RowNumber> beginnings(const logic::Scope& scope, const std::vector<bool>& q,
                                  const std::vector<bool>& r) {
  if (scope.kind == Kind::Globally || scope.kind == Kind::Before) return {0};
  std::vector<RowNumber> rows;
  for (RowNumber row = 0; row < std::ssize(q); ++row) {
    if (!q[row] || r[row]) continue;
    rows.push_back(row);
    if (scope.kind == Kind::After && !scope.every_opening) break;
  }
  return rows;
}

}  // namespace

std::vector<Stretch> stretches_of(const logic::Scope& scope, const std::vector<bool>& q,
                                  const std::vector<bool>& r, End end) {
  const RowNumber rows = std::ssize(r);
  const bool needs_r = scope.kind == Kind::Before || scope.kind == Kind::Between;
  std::vector<Stretch> stretches;
  for (const RowNumber begin : beginnings(scope, q, r)) {
    RowNumber stop = begin;
    while (stop < rows && !r[stop]) ++stop;
    if (stop < rows) {
      stretches.push_back({begin, stop, Stretch::Ending::AtR});
    } else if (end == End::Open) {
      stretches.push_back(
          {begin, stop, needs_r ? Stretch::Ending::Provisional : Stretch::Ending::Open});
    } else if (!needs_r) {
      stretches.push_back({begin, stop, Stretch::Ending::WithTrace});
    }
  }
  return stretches;
}

}  // namespace vigil::reference
