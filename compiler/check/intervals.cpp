#include "vigil/check/intervals.h"

#include <fmt/core.h>

#include <compare>

#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using Written = syntax::Bound;
using trace::Duration;

bool is_zero(const logic::Bound& bound) { return bound.length.amount.billionths == 0; }

std::size_t constant_named(const Written& written, const Symbols& symbols) {
  const std::optional<Symbol> symbol = symbols.find({written.text, written.span});
  if (symbol && symbol->kind == Symbol::Kind::Constant) return symbol->index;
  std::vector<std::string> names = symbols.constants_at(written.span);
  names.emplace_back("inf");
  const std::optional<std::string> nearest = trace::nearest_name(written.text, names);
  fail(written.span,
       fmt::format("a time bound is a number or a const, and '{}' is neither", written.text),
       nearest && !symbol ? fmt::format("did you mean '{}'?", *nearest)
                          : fmt::format("declare it as 'const {} = 5s;'", written.text));
}

logic::Bound bound_of(const Written& written, const Symbols& symbols) {
  logic::Bound bound{{{}, written.unit}, written.open, std::nullopt};
  std::string digits = written.text;
  if (written.kind == Written::Kind::Name) {
    const std::size_t index = constant_named(written, symbols);
    const ConstantValue& constant = symbols.constants[index];
    digits = constant.digits;
    if (digits.empty()) fail(written.span, fmt::format("'{}' is not a number", written.text));
    if (const auto* duration = std::get_if<Duration>(&constant.value)) {
      if (written.unit) {
        fail(written.span,
             fmt::format("'{}' is {}, and has a unit already", written.text, to_string(*duration)));
      }
      bound.length.unit = duration->unit;
    }
    bound.constant = static_cast<logic::ConstantId>(index);
  }
  const std::optional<trace::Decimal> amount = trace::parse_decimal(digits);
  if (!amount) fail(written.span, "a time bound is a decimal number below 10^20");
  if (amount->billionths < 0) {
    fail(written.span, fmt::format("a time bound cannot be negative, and this is {}", digits));
  }
  bound.length.amount = *amount;
  return bound;
}

/// Both have a unit, or neither.
std::strong_ordering compare(const Duration& a, const Duration& b) {
  if (a.unit == b.unit) return a.amount <=> b.amount;
  if (a.unit < b.unit) return 0 <=> compare(b, a);
  // Each unit is a multiple of the smaller ones. Dividing cannot overflow.
  const std::int64_t ratio = nanoseconds_in(*a.unit) / nanoseconds_in(*b.unit);
  const trace::Decimal whole{b.amount.billionths / ratio};
  if (a.amount != whole) return a.amount <=> whole;
  return b.amount.billionths % ratio == 0 ? std::strong_ordering::equal
                                          : std::strong_ordering::less;
}

void lend_unit(logic::Bound& lower, std::optional<trace::TimeUnit> unit,
               const syntax::Interval& written) {
  if (lower.length.unit || !unit) return;
  if (written.lower && written.lower->in_time_units && (lower.constant || !is_zero(lower))) {
    fail(written.lower->span,
         fmt::format("this bound is in time units, but the upper one is in {}", symbol(*unit)),
         "give both bounds a unit, or neither");
  }
  lower.length.unit = unit;
}

void share_unit(logic::Bound& lower, logic::Bound& upper, const syntax::Interval& written) {
  lend_unit(lower, upper.length.unit, written);
  if (upper.length.unit || !lower.length.unit) return;
  if (is_zero(upper)) {
    upper.length.unit = lower.length.unit;
  } else if (is_zero(lower) && !lower.constant) {
    lower.length.unit.reset();
  } else {
    fail(written.upper->span, "the lower bound has a unit, so this one needs one too",
         fmt::format("write '{} {}'", written.upper->text, symbol(*lower.length.unit)));
  }
}

}  // namespace

logic::Interval interval_of(const syntax::Interval& written, const Symbols& symbols) {
  logic::Interval interval{{}, std::nullopt, written.span};
  logic::Bound& lower = interval.lower;
  if (written.lower) {
    if (written.lower->kind == Written::Kind::Infinite) {
      fail(written.lower->span, "only an upper bound can be infinite");
    }
    lower = bound_of(*written.lower, symbols);
  }
  if (!written.upper || written.upper->kind == Written::Kind::Infinite) {
    if (written.upper) lend_unit(lower, written.upper->unit, written);
    return interval;
  }

  logic::Bound& upper = interval.upper.emplace(bound_of(*written.upper, symbols));
  share_unit(lower, upper, written);
  const std::strong_ordering order = compare(lower.length, upper.length);
  if (std::is_gt(order)) {
    fail(written.span,
         fmt::format("this interval is reversed: {} is more than {}", to_string(lower.length),
                     to_string(upper.length)),
         "put the smaller bound first");
  }
  if (std::is_eq(order) && (lower.open || upper.open)) {
    fail(written.span, "this interval is empty",
         fmt::format("for exactly {0}, write [{0}, {0}]", to_string(upper.length)));
  }
  return interval;
}

}  // namespace vigil::check
