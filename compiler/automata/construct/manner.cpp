#include "vigil/automata/construct/manner.h"

#include "vigil/automata/obligations.h"

namespace vigil::automata {
namespace {

bool obliges_once(const logic::Graph& graph, const logic::Property& property) {
  const logic::Scope& scope = property.scope;
  if (property.at != logic::Property::At::FirstRow) return false;
  return !scope.opens || (scope.kind == logic::Scope::Kind::After && !scope.every_opening &&
                          !graph.looks_ahead(scope.opens->node));
}

}  // namespace

Manner manner_of(const Obligations& obligations, std::size_t position, bool truth) {
  const Duty& duty = obligations.duties[position];
  const logic::Property& property = obligations.spec.properties[position];
  const bool once = obliges_once(obligations.spec.graph, property);
  // An Escrow counts its rows together, however it is given them.
  const bool is_shown = truth && obligations.options.explains && !duty.obligation->confirmation;
  return {duty.deterministic_within,
          duty.blames_later,
          once,
          is_shown && !once && detail_of(property, obligations.options) == Detail::Count,
          duty.foresees,
          !truth};
}

}  // namespace vigil::automata
