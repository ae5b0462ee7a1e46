// Values to and from Python. Each function requires a Lock, and fails only with an exception set.
#pragma once

#include <optional>

#include "vigil/monitor/value.h"
#include "vigil/monitor/value_store.h"
#include "vigil/python/interpreter.h"

namespace vigil::python {

Ref to_python(const Interpreter& python, Value value);

/// What the value points to goes into `store`.
std::optional<Value> from_python(const Interpreter& python, Object* object, ValueStore& store);

}  // namespace vigil::python
