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

std::vector<const Function*> functions_of(const Unit& unit);

/// Drops each Let whose local is never read.
void remove_unused_locals(Function& function);

}  // namespace vigil::step
