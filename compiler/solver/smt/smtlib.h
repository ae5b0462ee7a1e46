// Terms as the text of SMT-LIB, and values back from it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "vigil/solver/smt/model.h"
#include "vigil/solver/smt/terms.h"

namespace vigil::solver {

/// A constant's value, or the name of any other term.
void write_name(std::string& out, Term term);
void write_declaration(std::string& out, Term variable);
/// `(let (…) `, which binds the name of a term that has operands, and leaves a parenthesis open.
void write_binding(std::string& out, Term term);

/// Reads what `get-value` prints for these variables. Gives false if one is irrational, and Z3 did
/// not write it in decimals. Throws Error on anything else.
bool read_values(std::string_view reply, std::span<const Term> variables, Model& model);

}  // namespace vigil::solver
