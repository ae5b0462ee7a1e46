// What a field is, as far as its own values show.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "vigil/mine_table/table.h"

namespace vigil::mine {

struct Look {
  Role role;
  std::string reason;
};

/// Never Event, Key or Duplicate, which depend on the other fields.
Look look_of(const Table& table, const Column& column);

/// How many values occur; for a column that is not coded, the least that it can be.
std::size_t variety(const Column& column);

/// Whether the first rows of a field show it to be free text, whatever follows.
bool starts_as_free_text(const Column& sample);

/// Two texts that differ only in case, spacing or a full stop, and so may be meant as one.
std::optional<std::pair<std::string, std::string>> near_twins(const Column& column);

/// Whether each column's value tells the other's, and they have too many for that to be a rule.
bool are_duplicates(const Column& a, const Column& b);

}  // namespace vigil::mine
