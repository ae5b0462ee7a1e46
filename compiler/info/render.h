// Descriptions as text and as JSON.
#pragma once

#include <string>
#include <vector>

#include "vigil/info/info.h"

namespace vigil::info {

/// Without its warnings. It is safe to show on a terminal.
std::string to_text(const Description& description);

std::string to_json(const std::vector<Description>& descriptions, const Source& source);

}  // namespace vigil::info
