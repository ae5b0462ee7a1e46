// What rules and their forms are called.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// Such as `next-row`.
std::string_view name_of(Form form);

/// The forms that a word stands for: one's name, or `rows`, `temporal`, `absence` or `duration`.
std::vector<Form> forms_named(std::string_view word);

/// Such as `Shipped_needs_Paid`. A name leaves out bounds and thresholds, so it outlasts more data.
/// They differ even where case is ignored: a later rule gets a number after its name.
std::vector<std::string> names_of(const Table& table, std::span<const Rule> rules);

}  // namespace vigil::mine
