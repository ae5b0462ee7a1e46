// How a specification writes a table's fields and values.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// In backticks if need be, in braces, after `per` and in a declaration alike. Nothing if there is
/// no way; `assign_roles` leaves such a field out. It takes a millisecond or so.
std::optional<std::string> spell_field(const std::string& name);

/// A literal that equals the value: `true`, `-3`, `0.1`, `"a \"b\""`. Requires `can_spell`.
std::string spell_value(const Datum& value);
/// False for a missing value, an infinity, and text with a control character that has no escape.
bool can_spell(const Datum& value);

/// The lines that start a specification: `lines`, `time`, `event`, and a `field` for each of these
/// columns, so that it is read as it was here, and a trace may lack it.
std::string declarations(const Table& table, std::span<const std::size_t> columns);

}  // namespace vigil::mine
