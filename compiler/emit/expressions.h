// Prints step IR's expressions as C++.
#pragma once

#include <string>
#include <vector>

#include "vigil/emit/interface.h"
#include "vigil/step/program.h"

namespace vigil::emit {

/// What the parts of one unit, and the locals of one of its functions, are called.
struct Scope {
  const step::Program& program;
  const Interface& names;
  const step::Unit& unit;
  std::vector<std::string> variables;
  std::vector<std::string> location_types;  ///< By variable.
  std::vector<std::string> queues;
  std::vector<std::vector<std::string>> columns;
  std::vector<std::string> tools;
  std::vector<std::string> tables;
  std::vector<std::string> row_sets;
  std::vector<std::string> helpers;
  std::vector<std::string> locals;
  std::vector<std::string> arrays;
  std::string row = "at.row";
};

std::string print(const Scope& scope, const step::Expr& expr);

/// The type in which a variable is stored.
std::string type_of(const Scope& scope, std::size_t variable);

}  // namespace vigil::emit
