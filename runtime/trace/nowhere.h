#pragma once

#include <cstddef>
#include <string_view>

namespace vigil::trace {

/// Where a search of a text ends if it finds nothing.
inline constexpr std::size_t kNowhere = std::string_view::npos;

}  // namespace vigil::trace
