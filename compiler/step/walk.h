// Visits the parts of step IR.
#pragma once

#include <functional>
#include <vector>

#include "vigil/step/program.h"

namespace vigil::step {

/// Every statement of the block, nested ones too.
void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit);

/// Every expression of the block, nested ones and operands too.
void for_each_expr(const Block& block, const std::function<void(const Expr&)>& visit);
void for_each_expr(const Expr& expr, const std::function<void(const Expr&)>& visit);
void for_each_expr(const Unit& unit, const std::function<void(const Expr&)>& visit);

/// Requires a Group's own unit.
const Visit& visit_of(const Unit& lookup);

/// Those of the properties, then those of the groups, and last the common one if there is one.
std::vector<const Unit*> all_units(const Program& program);

/// By local, whether it is given a value again after its Let.
std::vector<bool> assigned_locals(const Function& function);

/// Drops the statements that set a local on which nothing depends.
void remove_unused_locals(Function& function);

}  // namespace vigil::step
