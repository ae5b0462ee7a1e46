// The steps of an ItemRequest that lead to no one part.
#pragma once

namespace vigil::trace {

/// Each part that has no request of its own, however deep it lies.
inline constexpr const char* kOtherParts = "*";

/// Among the items of a member's request: it is no slip if no record has that member.
inline constexpr const char* kMayBeAbsent = "?";

}  // namespace vigil::trace
