// The definition of how a cell becomes a value. QuickField has short cuts for the common cases.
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

/// A JSON scalar at `place` in a list or a record. `request` is null if it has no known use.
Value convert_item(const Cell& cell, const ItemRequest* request, std::string_view place);
/// Throws BadCell unless the request admits a compound that opens with this bracket.
void check_compound_item(char opener, const ItemRequest& request, std::string_view place);

/// Whether text starts as `007` or `0e12` do, which marks a code and not a number.
constexpr bool has_leading_zero(std::string_view text) {
  if (text.size() < 2 || text[0] != '0') return false;
  const char next = text.size() > 2 && (text[1] == 'e' || text[1] == 'E') ? text[2] : text[1];
  return next >= '0' && next <= '9';
}

/// Whether a field of numbers takes the text.
bool reads_as_number(std::string_view text);
/// Whether a field of Booleans does.
bool reads_as_boolean(std::string_view text);

/// Whether text stands for a missing number: it is empty, `null`, `NA`, `N/A` or `NaN`.
bool marks_missing(std::string_view text);

}  // namespace vigil::trace
