#include "vigil/python/api.h"

#include <dlfcn.h>

#include <string>

#include "vigil/python/script.h"

namespace vigil::python {
namespace {

template <class Pointer>
void find(void* library, const char* name, Pointer& pointer) {
  pointer = reinterpret_cast<Pointer>(dlsym(library, name));
  if (pointer != nullptr) return;
  throw Error(std::string("Python's library lacks ") + name, "name another with VIGIL_PYTHON");
}

}  // namespace

Api::Api(void* library) {
#define VIGIL_FIND(name, type) find(library, #name, name);
  VIGIL_PYTHON_SYMBOLS(VIGIL_FIND)
#undef VIGIL_FIND
  find(library, "_Py_NoneStruct", none);
  find(library, "_Py_TrueStruct", yes);
  find(library, "_Py_FalseStruct", no);
}

}  // namespace vigil::python
