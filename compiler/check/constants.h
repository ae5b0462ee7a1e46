// The values of literals and of `const`s.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "vigil/logic/spec.h"
#include "vigil/syntax/tree.h"

namespace vigil::check {

struct ConstantValue {
  std::variant<logic::Literal, trace::Duration> value;
  std::string
      digits;  ///< A number as it was written, since a bound must not pass through a double.
  bool is_guess = false;  ///< It is text only because `--set` gave nothing else that is known.
};

/// The value of a Number, String or Boolean, whatever its unit.
logic::Literal literal_of(const syntax::Expr& literal);

ConstantValue constant_of(const syntax::Definition& definition);

/// The value that `--set name=text` gives a constant, which keeps its kind.
ConstantValue overridden(const ConstantValue& declared, std::string_view name,
                         std::string_view text);

/// The value that `--set` gives a name with no declaration: what it spells, else text.
ConstantValue supplied(std::string_view text);

}  // namespace vigil::check
