// A plug-in with the mistakes that vigil must name. The variable FAULT picks one in what it offers.
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "vigil/automata/guards.h"
#include "vigil/logic/formulas.h"
#include "vigil/passes/plugin.h"

namespace {

using vigil::automata::Module;
using vigil::automata::Obligations;
using vigil::passes::Context;

void nothing(Module&, Context&) {}
void throws(Module&, Context&) { throw std::runtime_error("no luck"); }
void throws_number(Module&, Context&) { throw 1; }
void explodes(Module&, Context&) { throw vigil::automata::OverBudget(); }
void drops_wires(Module& module, Context&) { module.networks[0].wires.clear(); }
void drops_networks(Module& module, Context&) { module.networks.clear(); }
void drops_duties(Obligations& obligations, Context&) { obligations.duties.clear(); }

/// Well-formed, and wrong.
void excuses(Obligations& obligations, Context&) {
  obligations.duties[0].obligation->met =
      vigil::logic::Formulas(obligations.spec.graph).constant(true);
}

}  // namespace

VIGIL_PLUGIN(offers) {
  const char* variable = std::getenv("FAULT");
  const std::string fault = variable != nullptr ? variable : "";
  if (fault == "throws") throw std::runtime_error("no licence");
  if (fault == "clash") offers = {{{"prune", "", nothing}}};
  if (fault == "name") offers = {{{"a,b", "", nothing}}};
  if (fault == "empty") offers = {{{"idle", "", vigil::passes::OnAutomata()}}};
  if (fault == "place") offers = {{{"idle", "", nothing}, "fold"}};
  if (fault == "order") {
    offers = {
        {{"late", "", nothing}}, {{"early", "", nothing}, "one-clock"}, {{"first", "", excuses}}};
  }
  if (!fault.empty()) return;
  offers = {{{"throws", "", throws}},
            {{"throws-number", "", throws_number}},
            {{"explodes", "", explodes}},
            {{"drops-wires", "", drops_wires}},
            {{"drops-networks", "", drops_networks}},
            {{"drops-duties", "", drops_duties}},
            {{"excuses", "", excuses}}};
}
