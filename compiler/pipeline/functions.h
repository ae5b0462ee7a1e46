// What is needed to give a specification's functions their code.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/monitor/kept.h"
#include "vigil/python/script.h"

namespace vigil::pipeline {

/// Each argument is of its parameter's type. It may throw.
using Native = std::function<Kept(const std::vector<Value>& arguments)>;

/// Makes `native` the code of an `extern`, with the conversions that its types ask for.
void supply(logic::Function& function, Native native);

/// The name of an `extern`'s function in C, if it can have one.
std::optional<std::string> c_name_of(const logic::Function& function);

/// A specification's Python.
struct PythonParts {
  python::Script script;
  std::vector<Span> spans;             ///< As python::Error::part numbers them.
  std::vector<std::size_t> functions;  ///< For each expression, its place in Spec::functions.
};

PythonParts python_in(const logic::Spec& spec);

}  // namespace vigil::pipeline
