#include "vigil/jit/sieves.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/monitor/compare.h"
#include "vigil/monitor/sequences.h"
#include "vigil/run/workers.h"

namespace vigil::jit {
namespace {

using step::Builtin;
using Test = bool (*)(Value, Value);

Test test_for(Builtin builtin) {
  switch (builtin) {
    case Builtin::Has: return [](Value a, Value) { return has(a); };
    case Builtin::Truth: return [](Value a, Value) { return truth(a); };
    case Builtin::Equal: return &equal;
    case Builtin::NotEqual: return &not_equal;
    case Builtin::Less: return &less;
    case Builtin::LessEqual: return &less_equal;
    case Builtin::Greater: return &greater;
    case Builtin::GreaterEqual: return &greater_equal;
    case Builtin::SameText: return &same_text;
    case Builtin::OtherText: return &other_text;
    case Builtin::TextBefore: return &text_before;
    case Builtin::TextNotAfter: return &text_not_after;
    default: throw InternalError("a sieve for what is no comparison");
  }
}

Value value_of(const logic::Literal& literal) {
  if (const auto* text = std::get_if<std::string>(&literal)) return std::string_view(*text);
  if (const auto* truth = std::get_if<bool>(&literal)) return *truth;
  if (const auto* whole = std::get_if<std::int64_t>(&literal)) return *whole;
  return std::get<double>(literal);
}

/// An integer with no other between it and the number.
std::int64_t integer_beside(Value number) {
  if (number.tag == Tag::Int) return number.integer;
  if (number.real >= detail::kTwoToThe63) return INT64_MAX;
  return number.real < -detail::kTwoToThe63 ? INT64_MIN : static_cast<std::int64_t>(number.real);
}

std::optional<std::int64_t> centre_of(std::span<const Sieve> sieves) {
  constexpr std::size_t kLeastSieves = 5;
  constexpr std::int64_t kFar = INT64_MAX / 2;
  std::vector<std::int64_t> pivots;
  for (const Sieve& sieve : sieves) {
    if (sieve.orders_numbers) pivots.push_back(sieve.integer_pivot);
  }
  if (pivots.size() < kLeastSieves) return std::nullopt;
  const auto [least, most] = std::ranges::minmax(pivots);
  // The two ends of 16 bits stand for all that lies beyond them.
  if (least < -kFar || most > kFar || most - least > 2 * (INT16_MAX - 1)) return std::nullopt;
  return least + (most - least) / 2;
}

}  // namespace

Sieve::Sieve(const step::Sieve& source, std::size_t position)
    : slot(position),
      test(test_for(*source.test)),
      literal(source.literal ? value_of(*source.literal) : Value(0)) {
  const auto answer = [&](Value value) { return test(value, literal) ? ~std::uint64_t{0} : 0; };
  by_tag = {answer({}), answer(false), answer(true)};
  const Value number = detail::bool_as_number(literal);
  if (number.is_number()) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    orders_numbers = true;
    integer_pivot = integer_beside(number);
    real_pivot = number.tag == Tag::Int ? static_cast<double>(number.integer) : number.real;
    by_integer = {answer(INT64_MIN), answer(integer_pivot), answer(INT64_MAX)};
    by_real = {answer(-kInfinity), answer(real_pivot), answer(kInfinity)};
  }
  const Builtin builtin = *source.test;
  const bool is_equality = builtin == Builtin::Equal || builtin == Builtin::NotEqual ||
                           builtin == Builtin::SameText || builtin == Builtin::OtherText;
  if (!source.literal) {
    compares_texts = true;
    by_text = {answer(""), answer("")};
  } else if (is_equality && literal.tag == Tag::Text) {
    compares_texts = true;
    const std::string other = std::string(literal.text()) + "'";
    by_text = {answer(literal), answer(std::string_view(other))};
  }
}

Sifter::Sifter(std::span<const step::Sieve> sieves) : sources_(sieves) {
  for (std::size_t i = 0; i < sieves.size(); ++i) {
    if (!sieves[i].test) continue;
    const auto known = std::ranges::find(racks_, sieves[i].field, &Rack::field);
    Rack& rack = known != racks_.end() ? *known : racks_.emplace_back(Rack{sieves[i].field});
    rack.sieves.emplace_back(sieves[i], i);
  }
  for (Rack& rack : racks_) rack.centre = centre_of(rack.sieves);
}

std::uint64_t* Sifter::sift_fields(const trace::Batch& batch, run::Workers* workers) {
  masks_.resize((batch.size + kWordRows - 1) / kWordRows * sources_.size());
  if (workers == nullptr || racks_.empty()) {
    sift_rows(batch, 0, batch.size);
    return masks_.data();
  }
  const std::size_t rows = kWordRows * (workers->cores().eager ? 1 : 8);
  workers->run((batch.size + rows - 1) / rows, [&](std::size_t i) {
    sift_rows(batch, i * rows, std::min((i + 1) * rows, batch.size));
  });
  return masks_.data();
}

void Sifter::sift_rows(const trace::Batch& batch, std::size_t first, std::size_t end) {
  const std::size_t stride = sources_.size();
  for (const Rack& rack : racks_) {
    sift(rack, rows_from(batch.columns[rack.field], first), end - first,
         &masks_[first / kWordRows * stride], stride);
  }
}

void Sifter::sift_shared(void* const* columns, std::size_t rows) {
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    if (sources_[i].test || sources_[i].is_foreseen) continue;
    sift_flags(columns[sources_[i].field], rows, &masks_[i], sources_.size());
  }
}

}  // namespace vigil::jit
