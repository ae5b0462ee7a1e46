#include "vigil/check/amounts.h"

#include <fmt/core.h>

#include <string_view>

#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/names.h"

namespace vigil::check {
namespace {

using syntax::Expr;

/// A number with no unit. `what` names the amount, and `example` is a value for it.
ConstantValue amount_of(const Expr& written, const Symbols& symbols, std::string_view what,
                        std::string_view example) {
  const std::string rule = fmt::format("{} is a plain number or a const", what);
  if (written.kind == Expr::Kind::Number && !written.unit) return constant_of({{}, written});
  if (written.kind != Expr::Kind::Name) fail(written.span, rule);
  const std::optional<Symbol> symbol = symbols.find({written.text, written.span});
  if (!symbol || symbol->kind != Symbol::Kind::Constant) {
    const auto nearest = trace::nearest_name(written.text, symbols.constants_at(written.span));
    fail(written.span, fmt::format("{}, and '{}' is neither", rule, written.text),
         nearest && !symbol
             ? fmt::format("did you mean '{}'?", *nearest)
             : fmt::format("write digits, or declare 'const {} = {};'", written.text, example));
  }
  const ConstantValue& constant = symbols.constants[symbol->index];
  if (constant.digits.empty() || std::holds_alternative<trace::Duration>(constant.value)) {
    fail(written.span, fmt::format("{} is a plain number, and '{}' is not", what, written.text));
  }
  return constant;
}

ShareBound::Relation relation_of(syntax::Probability::Relation written) {
  using From = syntax::Probability::Relation;
  using To = ShareBound::Relation;
  switch (written) {
    case From::Below: return To::Below;
    case From::AtMost: return To::AtMost;
    case From::AtLeast: return To::AtLeast;
    default: return To::Above;
  }
}

}  // namespace

std::int64_t count_of(const Expr& written, const Symbols& symbols) {
  const ConstantValue amount = amount_of(written, symbols, "a count", "3");
  const auto* count = std::get_if<std::int64_t>(&std::get<logic::Literal>(amount.value));
  if (count == nullptr || *count < 0) {
    fail(written.span, fmt::format("a count is a whole number from 0 to 2^63 - 1, and this is {}",
                                   amount.digits));
  }
  return *count;
}

std::int64_t rank_of(const Expr& written, const Symbols& symbols) {
  // The ranks of a configuration are added up.
  constexpr std::int64_t kMost = 1'000'000'000;
  const ConstantValue amount = amount_of(written, symbols, "a rank", "3");
  const auto* rank = std::get_if<std::int64_t>(&std::get<logic::Literal>(amount.value));
  if (rank == nullptr || *rank < -kMost || *rank > kMost) {
    fail(written.span,
         fmt::format("a rank is a whole number from -10^9 to 10^9, and this is {}", amount.digits));
  }
  return *rank;
}

trace::Decimal quantity_of(const Expr& written, const Symbols& symbols) {
  const ConstantValue amount = amount_of(written, symbols, "an amount", "50");
  const std::optional<trace::Decimal> number = trace::parse_decimal(amount.digits);
  if (!number) fail(written.span, "an amount must be below 10^20");
  const auto* real = std::get_if<double>(&std::get<logic::Literal>(amount.value));
  if (number->billionths < 0 || (real != nullptr && *real < 0)) {
    fail(written.span, fmt::format("an amount cannot be negative, and this is {}", amount.digits),
         "how much there is of a resource comes from the context");
  }
  // Rounding would make 1e-10 cost nothing.
  if (real != nullptr && literal_of({Expr::Kind::Number, written.span,
                                     to_string(*number) + "e0"}) != logic::Literal(*real)) {
    fail(written.span, "an amount has at most nine decimal places", "count it in a smaller unit");
  }
  return *number;
}

ShareBound share_bound_of(const syntax::Probability& written, const Symbols& symbols) {
  const Span span = written.amount.span;
  const ConstantValue amount = amount_of(written.amount, symbols, "a probability", "0.95");
  const std::int64_t scale = written.percent ? 100 : 1;
  const std::optional<trace::Decimal> number = trace::parse_decimal(amount.digits);
  if (!number || number->billionths < 0 || number->billionths > scale * ShareBound::kOne) {
    const bool fits_percent =
        number && number->billionths > 0 && number->billionths <= 100 * ShareBound::kOne;
    fail(span,
         fmt::format("a probability lies from 0 to {}, and this is {}{}",
                     written.percent ? "100%" : "1", amount.digits, written.percent ? "%" : ""),
         fits_percent ? fmt::format("for a percentage, write '{}%'", written.amount.text) : "");
  }
  // Rounding would turn `lower than 1e-10` into a bound that nothing meets.
  const auto billionths = static_cast<std::int64_t>(number->billionths);
  const auto* real = std::get_if<double>(&std::get<logic::Literal>(amount.value));
  if (billionths % scale != 0 ||
      (real != nullptr && *real != static_cast<double>(billionths) / 1e9)) {
    fail(span, "a probability has at most nine decimal places, and a percentage seven");
  }
  return {relation_of(written.relation), billionths / scale};
}

}  // namespace vigil::check
