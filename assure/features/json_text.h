// Lets this folder write JSON with the library compiled in only one of its files.
#pragma once

#include <string>
#include <string_view>

namespace vigil::features {

/// In quotes, and escaped.
std::string json_text(std::string_view text);

}  // namespace vigil::features
