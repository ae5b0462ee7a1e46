#include "vigil/against/implication.h"

#include <numeric>

#include "vigil/change/only.h"
#include "vigil/lint/inquirer.h"

namespace vigil::against {

Implication implication(const logic::Spec& spec, const std::vector<std::size_t>& premises,
                        std::size_t conclusion, const solver::Budget& budget) {
  using Kind = Implication::Kind;
  if (budget.is_spent()) return {Kind::Timeout};
  std::vector<std::size_t> chosen = premises;
  chosen.push_back(conclusion);
  const logic::Spec part = change::only(spec, chosen);
  const lint::Options options{budget};
  lint::Inquirer inquirer(part, options);
  lint::Inquiry inquiry{{.violated = {premises.size()}, .complete = true},
                        lint::Requirements(premises.size())};
  std::iota(inquiry.premises.begin(), inquiry.premises.end(), 0);

  lint::Settlement settlement = inquirer.settle(inquiry);
  if (const auto* open = std::get_if<lint::Unsettled>(&settlement);
      open != nullptr && open->why == lint::Undecided::Why::GaveUp) {
    inquirer.be_patient();
    settlement = inquirer.settle(inquiry);
  }
  if (std::holds_alternative<lint::Witnessed>(settlement)) return {Kind::Fails};
  const auto* none = std::get_if<lint::Impossible>(&settlement);
  if (none == nullptr) return {inquirer.timed_out() ? Kind::Timeout : Kind::Undecided};

  Implication found{Kind::Follows};
  for (const std::size_t i : none->core) found.core.push_back(premises[i]);
  if (none->certainty.kind != lint::Certainty::Kind::Proved) found.rows = none->certainty.rows;
  found.needs_values = !std::holds_alternative<lint::Impossible>(
      inquirer.settle({{.violated = inquiry.goal.violated}, none->core}));
  return found;
}

}  // namespace vigil::against
