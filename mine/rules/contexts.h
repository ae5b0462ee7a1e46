// The conjunctions within which seeds are sought; see Note [Seeds].
#pragma once

#include <cstdint>
#include <vector>

#include "vigil/mine_rules/sample.h"

namespace vigil::mine::rules {

/// Indices of items, ascending.
using Context = std::vector<std::uint32_t>;

/// Whether a condition on this variable may be added. Where inputs are known, a rule that looks
/// back has no other condition on its own row.
bool may_join(const Space& space, const Sample& sample, const Context& context,
              std::uint32_t index);

/// Each with one more item. If there would be more than `most`, those of the commonest are kept.
std::vector<Context> extend(const Space& space, const Sample& sample,
                            const std::vector<Context>& contexts, std::size_t most);

}  // namespace vigil::mine::rules
