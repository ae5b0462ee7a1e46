// The part of CPython's stable ABI that is used, so that the build needs no Python.h.
#pragma once

#include <cstddef>
#include <memory>

namespace vigil::python {

struct Object;
struct ThreadState;
using Size = std::ptrdiff_t;

/// X(name, type)
#define VIGIL_PYTHON_SYMBOLS(X)                                            \
  X(Py_DecodeLocale, wchar_t*(const char*, std::size_t*))                  \
  X(Py_SetProgramName, void(const wchar_t*))                               \
  X(Py_InitializeEx, void(int))                                            \
  X(Py_FinalizeEx, int())                                                  \
  X(Py_IncRef, void(Object*))                                              \
  X(Py_DecRef, void(Object*))                                              \
  X(Py_CompileString, Object*(const char*, const char*, int))              \
  X(PyEval_EvalCode, Object*(Object*, Object*, Object*))                   \
  X(PyEval_GetBuiltins, Object*())                                         \
  X(PyEval_SaveThread, ThreadState*())                                     \
  X(PyEval_RestoreThread, void(ThreadState*))                              \
  X(PyGILState_Ensure, int())                                              \
  X(PyGILState_Release, void(int))                                         \
  X(PyErr_Occurred, Object*())                                             \
  X(PyErr_Clear, void())                                                   \
  X(PyErr_SetString, void(Object*, const char*))                           \
  X(PyErr_Fetch, void(Object**, Object**, Object**))                       \
  X(PyErr_NormalizeException, void(Object**, Object**, Object**))          \
  X(PyObject_CallObject, Object*(Object*, Object*))                        \
  X(PyObject_IsTrue, int(Object*))                                         \
  X(PyObject_Type, Object*(Object*))                                       \
  X(PyLong_FromLongLong, Object*(long long))                               \
  X(PyLong_AsLongLongAndOverflow, long long(Object*, int*))                \
  X(PyLong_AsDouble, double(Object*))                                      \
  X(PyFloat_FromDouble, Object*(double))                                   \
  X(PyFloat_AsDouble, double(Object*))                                     \
  X(PyUnicode_DecodeUTF8, Object*(const char*, Size, const char*))         \
  X(PyUnicode_DecodeFSDefault, Object*(const char*))                       \
  X(PyUnicode_AsEncodedString, Object*(Object*, const char*, const char*)) \
  X(PyBytes_AsStringAndSize, int(Object*, char**, Size*))                  \
  X(PyTuple_New, Object*(Size))                                            \
  X(PyTuple_SetItem, int(Object*, Size, Object*))                          \
  X(PyList_New, Object*(Size))                                             \
  X(PyList_Size, Size(Object*))                                            \
  X(PyList_GetItem, Object*(Object*, Size))                                \
  X(PyList_SetItem, int(Object*, Size, Object*))                           \
  X(PyDict_New, Object*())                                                 \
  X(PyDict_Next, int(Object*, Size*, Object**, Object**))                  \
  X(PyDict_SetItem, int(Object*, Object*, Object*))                        \
  X(PyDict_GetItemString, Object*(Object*, const char*))                   \
  X(PyDict_SetItemString, int(Object*, const char*, Object*))              \
  X(PyLong_Type, Object)                                                   \
  X(PyFloat_Type, Object)                                                  \
  X(PyUnicode_Type, Object)                                                \
  X(PyList_Type, Object)                                                   \
  X(PyDict_Type, Object)                                                   \
  X(PyExc_ValueError, Object*)

// NOLINTBEGIN(readability-identifier-naming): the names are CPython's.
struct Api {
  /// Throws Error if the library lacks a symbol.
  explicit Api(void* library);

#define VIGIL_POINTER(name, type) std::add_pointer_t<type> name;
  VIGIL_PYTHON_SYMBOLS(VIGIL_POINTER)
#undef VIGIL_POINTER
  Object* none;
  Object* yes;
  Object* no;
};
// NOLINTEND(readability-identifier-naming)

/// A reference that is owned. It is null where Python has raised an exception.
using Ref = std::unique_ptr<Object, void (*)(Object*)>;

}  // namespace vigil::python
