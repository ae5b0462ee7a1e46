#include "vigil/example/example.h"

#include <algorithm>

#include "vigil/example/brief.h"
#include "vigil/example/uncallable.h"

namespace vigil::example {
namespace {

Shortfall shortfall_of(const Search& search) {
  using Kind = Shortfall::Kind;
  const Kind kind = search.is_hopeless    ? Kind::Proved
                    : search.timed_out    ? Kind::Timeout
                    : search.is_undecided ? Kind::Undecided
                                          : Kind::Bounded;
  return {kind, search.rows_ruled_out, search.refused, search.fault};
}

}  // namespace

Answer find_examples(const logic::Spec& spec, const Request& request) {
  Answer answer{.violating = request.violating};
  std::vector<std::size_t> targets;
  for (std::size_t place = 0; place < spec.properties.size(); ++place) {
    if (request.property && place != *request.property) continue;
    const logic::Property& property = spec.properties[place];
    const bool is_left_out = is_uncallable(spec, property);
    (is_left_out ? answer.left_out : answer.properties).push_back(property.name);
    if (!is_left_out) targets.push_back(place);
  }
  if (targets.empty()) throw solver::Error(uncallable_words(answer.left_out));

  answer.has_deadlines = std::ranges::any_of(
      spec.graph.intervals(), [](const logic::Interval& one) { return one.upper.has_value(); });

  const logic::Spec runnable = with_blank_code(spec);
  Brief brief(runnable, targets, request);
  const solver::Confirmer confirmer(runnable);
  Searcher searcher(brief.spec(), confirmer, request.budget);
  while (answer.examples.size() < request.count && !answer.shortfall) {
    const Search search = searcher.shortest(brief.quest());
    answer.unknowns = search.unknowns;
    answer.assumptions = search.assumptions;
    if (search.find) {
      answer.examples.push_back(brief.take(search));
    } else {
      answer.shortfall = shortfall_of(search);
    }
  }
  return answer;
}

}  // namespace vigil::example
