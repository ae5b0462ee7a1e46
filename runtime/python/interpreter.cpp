#include "vigil/python/interpreter.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "vigil/python/script.h"
#include "vigil/python/sources.h"

namespace vigil::python {
namespace {

constexpr int kFileInput = 257;  // Py_file_input

bool& is_starting() {
  static bool flag = false;
  return flag;
}

/// A Python that cannot start exits with status 1, which would read as a violation.
void mend_exit_status() {
  if (!is_starting()) return;
  std::fputs("error: Python could not start\n  help: check PYTHONHOME and VIGIL_PYTHON\n", stderr);
  std::_Exit(2);
}

/// Keeps a thread's state in Python alive between its calls, each of which would else make one.
class Visitor {
 public:
  explicit Visitor(const Api& api)
      : api_(api), state_(api.PyGILState_Ensure()), thread_(api.PyEval_SaveThread()) {}
  Visitor(const Visitor&) = delete;
  Visitor& operator=(const Visitor&) = delete;
  ~Visitor() {
    api_.PyEval_RestoreThread(thread_);
    api_.PyGILState_Release(state_);
  }

 private:
  const Api& api_;
  int state_;
  ThreadState* thread_;
};

/// Whether Python keeps this thread's state.
bool& is_known() {
  thread_local bool flag = false;
  return flag;
}

}  // namespace

Interpreter::Interpreter(const Installation& installation) : Api(installation.library) {
  start(installation.program);
  is_known() = true;
  first_thread_ = PyEval_SaveThread();
}

void Interpreter::start(const std::string& program) {
  Py_SetProgramName(Py_DecodeLocale(program.c_str(), nullptr));
  is_starting() = true;
  std::atexit(mend_exit_status);
  Py_InitializeEx(0);
  is_starting() = false;

  compiler_ = PyDict_New();
  const Ref code = own(Py_CompileString(kCompilerSource, "<vigil>", kFileInput));
  if (compiler_ == nullptr || !code ||
      PyDict_SetItemString(compiler_, "__builtins__", PyEval_GetBuiltins()) != 0 ||
      !own(PyEval_EvalCode(code.get(), compiler_, compiler_))) {
    throw Error("the Python of " + program + " cannot import its standard library",
                "check PYTHONHOME and PYTHONPATH, or name another with VIGIL_PYTHON");
  }
}

Interpreter::~Interpreter() {
  PyEval_RestoreThread(first_thread_);
  Py_DecRef(compiler_);
  Py_FinalizeEx();
}

Ref Interpreter::text(std::string_view bytes) const {
  return own(PyUnicode_DecodeUTF8(bytes.empty() ? "" : bytes.data(), std::ssize(bytes),
                                  "surrogateescape"));
}

std::optional<std::string> Interpreter::bytes_of(Object* text) const {
  const Ref bytes = own(PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape"));
  char* chars = nullptr;
  Size size = 0;
  if (!bytes || PyBytes_AsStringAndSize(bytes.get(), &chars, &size) != 0) return std::nullopt;
  return std::string(chars, static_cast<std::size_t>(size));
}

Ref Interpreter::call(const char* name, std::initializer_list<Object*> arguments) const {
  if (std::ranges::count(arguments, nullptr) > 0) return own(nullptr);
  const Ref tuple = own(PyTuple_New(std::ssize(arguments)));
  if (!tuple) return own(nullptr);
  Size position = 0;
  for (Object* argument : arguments) {
    PyTuple_SetItem(tuple.get(), position++, share(argument).release());
  }
  return own(PyObject_CallObject(PyDict_GetItemString(compiler_, name), tuple.get()));
}

std::string Interpreter::take_exception() const {
  Object* type = nullptr;
  Object* error = nullptr;
  Object* traceback = nullptr;
  PyErr_Fetch(&type, &error, &traceback);
  PyErr_NormalizeException(&type, &error, &traceback);
  const Ref words = call("describe", {error, traceback != nullptr ? traceback : none});
  const std::optional<std::string> described = words ? bytes_of(words.get()) : std::nullopt;
  PyErr_Clear();
  for (Object* part : {type, error, traceback}) Py_DecRef(part);
  return described.value_or("an exception that cannot be shown");
}

Lock::Lock(const Api& api) : api_(api) {
  if (!is_known()) {
    thread_local const Visitor visitor(api);
    is_known() = true;
  }
  state_ = api.PyGILState_Ensure();
}

}  // namespace vigil::python
