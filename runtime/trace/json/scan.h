// The fast path for JSON: checks rows whose keys are all known, and finds the values in use.
//
// Rows mostly repeat the keys of the row before. So each key remembers the text that led from its
// value to the next one, and one vector comparison confirms the comma, the key and the spacing. If
// that guess is wrong, the key is looked up. The scan never reports a fault: it declines the row.
// Rows that have a line each are read in groups: see lines.h.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "vigil/trace/fields/cells.h"
#include "vigil/trace/json/key_tree.h"

namespace vigil::trace {

/// The end of a value that lies within one line and `depth` objects, or null if it is declined.
const char* scan_json_value(const char* at, int depth, Cell& cell, Arena& arena);

/// Adds a row for each object of an array or a sequence, from the one that starts the text, until
/// it declines one or the table is full. Gives the end of the last that it took, and moves `line`
/// there. The text is a Window's.
const char* scan_json_objects(std::string_view text, bool in_array, std::int64_t& line,
                              KeyTree& keys, CellTable& table);

}  // namespace vigil::trace
