// The text of step IR's names and expressions.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/step/program.h"

namespace vigil::step::print {

std::string name_of(Type type);
std::string literal_text(const logic::Literal& literal);
std::string field_name(const Program& program, std::size_t field);
/// With commas between.
std::string joined(const std::vector<std::string>& parts);

/// Each with the prefix, in braces unless it is a word, and with `.2` or so if it is used again.
std::vector<std::string> distinct(const std::string& prefix, std::vector<std::string> names);

template <class Part>
std::vector<std::string> names_of(const std::string& prefix, const std::vector<Part>& parts) {
  std::vector<std::string> names;
  names.reserve(parts.size());
  for (const Part& part : parts) names.push_back(part.name);
  return distinct(prefix, std::move(names));
}

/// What the expressions of one unit can name.
struct Scope {
  const logic::Spec& spec;
  const Program& program;
  const std::vector<std::string>& shared;
  const Unit& unit;
  std::vector<std::string> variables = names_of("$", unit.variables);
  std::vector<std::string> queues = names_of("@", unit.queues);
  std::vector<std::string> tables = names_of("table.", unit.tables);
  std::vector<std::string> arrays = names_of("array.", unit.arrays);
  std::vector<std::string> helpers = names_of("", unit.helpers);
  std::vector<std::string> row_sets = distinct("set.", unit.row_sets);
  std::vector<std::string> locals = {};  ///< Of the function at hand.

  [[nodiscard]] std::string text(const Expr& expr) const;
  [[nodiscard]] std::string text(const std::vector<Expr>& list) const;
};

}  // namespace vigil::step::print
