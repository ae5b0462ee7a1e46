#pragma once

#include "vigil/text/network.h"

namespace vigil::text {

/// Stands in reports for a monitor that no property of the specification describes.
logic::Property property_for(const Monitor& monitor, const Token& name, std::string text,
                             logic::Graph& graph);

}  // namespace vigil::text
