// Gives a column of values, as they came, the one type that reads them all. See Note: Types.
#pragma once

#include <span>

#include "vigil/mine_table/table.h"
#include "vigil/monitor/value.h"

namespace vigil::mine {

/// Its text belongs to the datum.
Value to_value(const Datum& datum);

/// Whether a field of numbers reads it as missing, as it does `NA`.
bool stands_for_no_number(const Datum& datum);

Type type_of(std::span<const Datum> values);

/// Converts a coded column's values to their type, joins those that are then equal, and orders and
/// counts them.
void settle_type(Column& column);

}  // namespace vigil::mine
