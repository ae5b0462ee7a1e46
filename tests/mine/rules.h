// Short ways to write rules in tests.
#pragma once

#include <string>
#include <utility>

#include "vigil/mine_rule/rule.h"

namespace vigil::mine {

inline Condition is(std::string field, std::string text) {
  return {std::move(field), Test::Is, Literal::of_text(std::move(text))};
}

inline Condition compares(std::string field, Test test, double number) {
  return {std::move(field), test, Literal::of_real(number)};
}

inline Rule rule_of(Form form, Conditions when, Conditions then = {}, int bound = -1) {
  Rule rule;
  rule.form = form;
  rule.when = std::move(when);
  rule.then = std::move(then);
  if (bound >= 0) rule.bound = Bound{bound};
  rule.measures = {.triggers = 10, .support = 10, .log_p = -20};
  return rule;
}

}  // namespace vigil::mine
