#include "vigil/passes/catalogue.h"

#include <utility>

#include "vigil/passes/automata/fuse.h"
#include "vigil/passes/automata/minimise.h"
#include "vigil/passes/automata/one_clock.h"
#include "vigil/passes/automata/prune.h"
#include "vigil/passes/automata/share_keys.h"
#include "vigil/passes/automata/skip.h"
#include "vigil/passes/formulas/determinise.h"
#include "vigil/passes/formulas/fold.h"
#include "vigil/passes/formulas/foresee.h"
#include "vigil/passes/formulas/merge_intervals.h"
#include "vigil/passes/formulas/share.h"
#include "vigil/passes/formulas/to_past.h"
#include "vigil/passes/layout/pack.h"
#include "vigil/passes/layout/tables.h"
#include "vigil/passes/layout/words.h"

namespace vigil::passes {
namespace {

struct CatalogueEntry {
  int level;  ///< The least that runs it.
  Pass pass;
};

/// `words` comes before `fuse`, which leaves alone what that has claimed.
std::vector<CatalogueEntry> entries() {
  return {
      {1, {"fold", "Folds constants, and operators that they settle", fold}},
      {1, {"merge-intervals", "Makes one timed operator of two", merge_intervals}},
      {2, {"to-past", "Looks back in place of ahead, where that saves memory", to_past}},
      {2,
       {"determinise", "Makes one deterministic automaton of an untimed obligation", determinise}},
      {2, {"foresee", "Spares the automata what later rows of a batch settle", foresee}},
      {2, {"share", "Works out once what several properties have in common", share}},
      {1,
       {"one-clock", "Puts registers in place of a queue that never holds two entries", one_clock}},
      {2, {"words", "Runs automata about the past on 64 rows at once", words}},
      {2, {"fuse", "Makes one automaton of untimed ones that feed each other", fuse}},
      {2, {"minimise", "Merges equivalent locations, and simplifies guards", minimise}},
      {1, {"prune", "Removes dead locations, edges, wires, clocks, registers and queues", prune}},
      {1, {"share-keys", "Looks a key up once for all properties that have it", share_keys}},
      {2, {"skip", "Passes over the rows on which nothing can move", skip}},
      {2, {"tables", "Looks moves up in a table, where branches would cost more", tables}},
      {1, {"pack", "Gives the state as few bytes as it needs", pack}},
  };
}

}  // namespace

std::vector<Pass> built_in() { return at_level(2); }

std::vector<Pass> at_level(int level) {
  std::vector<Pass> chosen;
  for (CatalogueEntry& entry : entries()) {
    if (entry.level <= level) chosen.push_back(std::move(entry.pass));
  }
  return chosen;
}

std::vector<Pass> at_level(int level, std::vector<Pass> known) {
  for (const CatalogueEntry& entry : entries()) {
    if (entry.level <= level) continue;
    std::erase_if(known, [&](const Pass& pass) { return pass.name == entry.pass.name; });
  }
  return known;
}

}  // namespace vigil::passes
