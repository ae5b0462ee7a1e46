// Works out what each field of a table is for, and which are likely keys.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/mine_table/progress.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// What the user says of the fields, which overrules the evidence.
struct RoleOptions {
  std::optional<std::string> event = std::nullopt;
  std::vector<std::vector<std::string>> keys = {};  ///< Each is one key, of one or more fields.
  bool finds_keys = true;                           ///< If none is given.
  std::vector<std::string> ignored = {};
  std::vector<std::string> kept = {};  ///< Mined whatever they look like, as a target must be.
};

/// Sets each column's role and reason, and the table's event and keys. Throws Cancelled, or
/// std::invalid_argument with a message for the user if the options name no field of the table.
void assign_roles(Table& table, const RoleOptions& options = {}, const Progress& progress = {});

}  // namespace vigil::mine
