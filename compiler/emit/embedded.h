// Files of the source tree that are built into the binary.
#pragma once

#include <span>
#include <string_view>

namespace vigil::emit {

struct Embedded {
  std::string_view name;  ///< Without its folder.
  std::string_view text;
};

/// codegen_templates/, in the order of their names.
std::span<const Embedded> templates();
/// The headers of runtime/monitor, likewise.
std::span<const Embedded> runtime_headers();

}  // namespace vigil::emit
