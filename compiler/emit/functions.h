// A specification's `extern` functions and Python expressions, in C++ and in C.
#pragma once

#include <string>
#include <vector>

#include "vigil/emit/files.h"
#include "vigil/emit/interface.h"

namespace vigil::emit {

/// Adds an error for each function that the options rule out.
void check_functions(const logic::Spec& spec, const Options& options,
                     std::vector<Diagnostic>& diagnostics);

/// Whether what it gives may point to anything.
bool needs_heap(const logic::Function& function);

struct Extern {
  std::string declaration;
  std::string c_declaration;
  std::string c_adapter;  ///< Defines the one by the other.
  bool has_values;        ///< Whether C needs the type of a vigil::Value for it.
};

/// Also fills in `names.calls`.
std::vector<Extern> externs_of(const Design& design, Interface& names);

/// The statements that fill in a program::Python called `python`.
std::string python_setup(const logic::Spec& spec);

}  // namespace vigil::emit
