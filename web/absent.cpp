#include "vigil/web/assets.h"

namespace vigil::web {

std::optional<Bundle> report() { return std::nullopt; }
std::optional<Bundle> studio() { return std::nullopt; }

}  // namespace vigil::web
