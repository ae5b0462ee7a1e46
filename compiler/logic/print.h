// Writes nodes as the text of formulas.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "vigil/logic/spec.h"

namespace vigil::logic {

/// Texts that stand for nodes. Each must bind as tightly as a name.
using Spellings = std::map<NodeId, std::string>;

/// Text that parses back, under the spec's declarations, to a formula of the same meaning.
/// Derived operators get their names back, and Op::Whole its braces. A shared node is written out
/// at each use; see abbreviations.h.
std::string to_string(const Spec& spec, NodeId node, const Spellings& spellings = {});

/// `[0, 5s]` or `(limit, inf)`.
std::string to_string(const Spec& spec, IntervalId interval);
std::string to_string(const Spec& spec, const Bound& bound);

/// The name of a field or a let, in backticks if it needs them.
std::string as_name(std::string_view name);

/// The name of a property, in quotes if it needs them.
std::string as_title(std::string_view name);

}  // namespace vigil::logic
