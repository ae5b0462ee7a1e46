// Functions of lists, records and texts. On any other operand they are missing, or false.
#pragma once

#include "vigil/monitor/value.h"

namespace vigil::reference {

/// From 0; missing unless `position` is a whole number within the list.
Value item_at(Value list, Value position);
Value member(Value record, Value key);
/// A list's items, or a text's code points.
Value length(Value sequence);

/// Euclidean, on lists of numbers of one length. The squares are summed in order, as doubles.
Value distance(Value p, Value q);
Value norm(Value p);

bool is_in(Value item, Value list);
/// An item of a list, or a part of a text.
bool contains(Value sequence, Value part);
bool starts_with(Value text, Value prefix);
bool ends_with(Value text, Value suffix);

}  // namespace vigil::reference
