// Arithmetic on values. A result is missing if an operand is not a number, or if it would be NaN.
// An integer result that does not fit in 64 bits is computed again in doubles.
#pragma once

#include "vigil/monitor/value.h"

namespace vigil::reference {

/// Requires a number.
double as_double(Value number);

Value negate(Value a);
Value absolute(Value a);
Value add(Value a, Value b);
Value subtract(Value a, Value b);
Value multiply(Value a, Value b);
/// Always a float; missing if `b` is zero.
Value divide(Value a, Value b);
/// Takes the sign of `a`; missing if `b` is zero.
Value remainder(Value a, Value b);
/// On a tie these give `a`.
Value minimum(Value a, Value b);
Value maximum(Value a, Value b);
Value square_root(Value a);
Value power(Value base, Value exponent);
/// These give an integer where it fits.
Value round_down(Value a);
Value round_up(Value a);

}  // namespace vigil::reference
