// Fills in the templates.
#pragma once

#include <vector>

#include "vigil/automata/module.h"
#include "vigil/emit/budget.h"
#include "vigil/emit/emit.h"
#include "vigil/emit/key_room.h"
#include "vigil/emit/marks.h"
#include "vigil/emit/timing.h"
#include "vigil/step/program.h"

namespace vigil::emit {

/// All that is decided before any text is written.
struct Design {
  Options options;  ///< With its name and namespace filled in.
  automata::Module module;
  step::Program program;
  Timing timing;
  std::vector<std::vector<Room>> rooms;  ///< As step::all_units; each is empty if there is a heap.
  std::vector<std::optional<KeyRoom>> key_rooms;  ///< By group; likewise.
  Marks marks;
};

/// Whether a condition reads the clock's field, and `step` can set that from the row's time.
bool sets_clock_field(const Design& design);

std::vector<File> files_of(const Design& design);

}  // namespace vigil::emit
