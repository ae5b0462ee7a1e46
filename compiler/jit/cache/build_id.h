// Tells one build of a program or library from any other.
#pragma once

#include <string>

namespace vigil::jit {

/// The digest that the linker made of the file which holds this address. Empty if it made none.
std::string build_id_at(const void* address);

}  // namespace vigil::jit
