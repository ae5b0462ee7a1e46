#include "vigil/automata/obligations.h"

#include <algorithm>
#include <utility>

#include "vigil/automata/claims/tables.h"

namespace vigil::automata {
namespace {

Duty duty_of_claim(logic::Spec& spec, logic::Property& property, const Options& options) {
  const logic::ClaimId root = *property.claim;
  const auto streamed = options.explains_all ? std::nullopt : stream_of(spec, root);
  if (!streamed) {
    property.strategy = {options.explains_all ? logic::Strategy::Kind::Tables
                                              : strategy_for(spec, root)};
    return {};
  }
  property.strategy = {logic::Strategy::Kind::Automata, streamed->rows};
  property.per = streamed->per;
  property.demand.node = streamed->obligation.met;
  return {streamed->obligation, streamed};
}

}  // namespace

Detail detail_of(const logic::Property& property, const Options& options) {
  return std::max(options.detail, property.probability ? Detail::Count : Detail::First);
}

Obligations obligations_of(logic::Spec spec, const Options& options) {
  Obligations result{std::move(spec), options};
  for (logic::Property& property : result.spec.properties) {
    result.duties.push_back(property.claim ? duty_of_claim(result.spec, property, options)
                                           : Duty{obligation_of(result.spec.graph, property)});
  }
  return result;
}

}  // namespace vigil::automata
