// The definition of how a cell becomes a value. columns.cpp has short cuts for the common cases.
#pragma once

#include "vigil/monitor/value.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

class JsonParser;

/// Items and their text go in the arena. Throws BadCell.
Value convert(const Cell& cell, const FieldRequest& field, JsonParser& json, Arena& arena);

/// A cell that is not Compound, read as FieldType::Any.
Value convert_scalar(const Cell& cell);

/// Whether text stands for a missing number: it is empty, `null`, `NA`, `N/A` or `NaN`.
bool marks_missing(std::string_view text);

}  // namespace vigil::trace
