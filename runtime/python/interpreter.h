// A running CPython, with compiler.py loaded.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "vigil/python/api.h"
#include "vigil/python/locate.h"

namespace vigil::python {

/// All but its constructor and destructor require a Lock.
class Interpreter : public Api {
 public:
  /// Throws Error.
  explicit Interpreter(const Installation& installation);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  /// Runs what modules have left for the end, and flushes their files.
  ~Interpreter();

  [[nodiscard]] Ref own(Object* object) const { return {object, Py_DecRef}; }
  [[nodiscard]] Ref share(Object* object) const {
    Py_IncRef(object);
    return own(object);
  }

  /// Bytes that are not UTF-8 survive the way there and back.
  [[nodiscard]] Ref text(std::string_view bytes) const;
  [[nodiscard]] std::optional<std::string> bytes_of(Object* text) const;

  /// Calls what compiler.py has by that name. Gives null if an argument is.
  [[nodiscard]] Ref call(const char* name, std::initializer_list<Object*> arguments) const;

  /// Clears the exception that was raised, and gives its type and message.
  [[nodiscard]] std::string take_exception() const;

 private:
  void start(const std::string& program);

  Object* compiler_ = nullptr;  ///< The dictionary of compiler.py.
  ThreadState* first_thread_ = nullptr;
};

/// Holds Python's global lock.
class Lock {
 public:
  explicit Lock(const Api& api);
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { api_.PyGILState_Release(state_); }

 private:
  const Api& api_;
  int state_;
};

}  // namespace vigil::python
