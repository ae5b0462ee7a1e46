// Gives the networks that have the same key one table, so that a row's key is worked out, hashed
// and looked up once, and a key has one timer.
//
//   A per id                    A per id
//   B per id idle 5   becomes   B per id idle 5 table_of A
//   C per host                  C per host
//
// Keys are the same if their parts are the same values in the same order, and for claims, if the
// same rows have one. How a key's trace ends may differ. A key is then kept for as long as any of
// the networks has something to remember of it, and they all count it among their live keys.
// But for that count, it preserves everything that a report shows.
#pragma once

#include "vigil/passes/pass.h"

namespace vigil::passes {

void share_keys(automata::Module& module, Context& context);

}  // namespace vigil::passes
