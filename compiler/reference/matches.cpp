#include "vigil/reference/matches.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

namespace vigil::reference {

std::vector<Match> matches_of(const logic::Spec& spec, const logic::Event& event, RowNumber begin,
                              RowNumber end, const Bindings& outer, Expressions& expressions) {
  std::vector<Match> matches;
  Bindings bindings = outer;
  std::vector<RowNumber> rows;
  const auto assign_the_rest = [&](const auto& again) -> void {
    if (rows.size() == event.members.size()) {
      if (expressions.under(event.where, bindings).tag != Tag::True) return;
      matches.push_back({std::ranges::max(rows), std::ranges::min(rows), rows});
      return;
    }
    const logic::VariableId member = event.members[rows.size()];
    for (RowNumber row = begin; row < end; ++row) {
      if (expressions.at(spec[member].is_of_type, row).tag != Tag::True) continue;
      if (std::ranges::count(rows, row) > 0) continue;
      bindings[member] = {row};
      rows.push_back(row);
      again(again);
      rows.pop_back();
    }
  };
  assign_the_rest(assign_the_rest);

  std::ranges::sort(matches, [](const Match& a, const Match& b) {
    return std::tie(a.last, a.first, a.rows) < std::tie(b.last, b.first, b.rows);
  });
  return matches;
}

Bindings bound(Bindings bindings, const logic::Event& event, const Match& match) {
  for (std::size_t i = 0; i < event.members.size(); ++i) {
    bindings[event.members[i]] = {match.rows[i]};
  }
  return bindings;
}

}  // namespace vigil::reference
