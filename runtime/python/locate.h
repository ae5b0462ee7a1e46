// Finds and opens CPython's shared library.
#pragma once

#include <string>

namespace vigil::python {

struct Installation {
  void* library;  ///< From dlopen. It is never closed, as extension modules are not.
  /// The interpreter, from whose path Python works out where its modules are.
  std::string program;
};

/// That of VIGIL_PYTHON if it is set; else that of the `python3` on PATH; else the system's.
/// Throws Error.
Installation locate();

}  // namespace vigil::python
