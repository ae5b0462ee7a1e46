// Pipelines that give a table to every automaton, whatever it costs, so that tests meet many.
#pragma once

#include "vigil/automata/walk.h"
#include "vigil/passes/catalogue.h"
#include "vigil/passes/driver.h"
#include "vigil/passes/layout/pack.h"

namespace vigil::testing {

inline passes::Pipeline all_tables_after(int level) {
  const auto force = [](automata::Module& module, passes::Context&) {
    for (automata::Network* network : networks_of(module)) {
      for (automata::Automaton* automaton : automata_of(*network)) {
        automaton->code = automata::Code::Table;
      }
    }
  };
  passes::Pipeline pipeline{passes::at_level(level)};
  pipeline.passes.push_back({"all-tables", "", force});
  pipeline.passes.push_back({"pack", "", passes::pack});
  return pipeline;
}

}  // namespace vigil::testing
