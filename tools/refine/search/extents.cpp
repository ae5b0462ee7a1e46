#include "vigil/refine/search/extents.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace vigil::refine::seek {
namespace {

constexpr double kBoundless = std::numeric_limits<double>::infinity();
constexpr Extent kAnyNumber{-kBoundless, kBoundless};

Extent extent_of(const logic::Literal& literal) {
  if (const auto* real = std::get_if<double>(&literal)) return {*real, *real};
  const auto* whole = std::get_if<std::int64_t>(&literal);
  return whole != nullptr ? Extent{static_cast<double>(*whole), static_cast<double>(*whole)}
                          : kAnyNumber;
}

Extent product_of(Extent a, Extent b) {
  const auto corners = {a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most};
  if (std::ranges::any_of(corners, [](double x) { return std::isnan(x); })) return kAnyNumber;
  return {std::min(corners), std::max(corners)};
}

}  // namespace

Extent Extents::operator()(logic::NodeId id) {
  if (const auto known = known_.find(id); known != known_.end()) return known->second;
  const Extent extent = work_out(spec_.graph[id]);
  return known_[id] = std::isnan(extent.least) || std::isnan(extent.most) ? kAnyNumber : extent;
}

Extent Extents::of_field(logic::FieldId field) const {
  if (spec_.fields[index(field)].request.type == trace::FieldType::Bool) return {0, 1};
  Extent extent{kBoundless, -kBoundless};
  for_each_number(corpus_, columns_[index(field)], [&](Value value) {
    const double x = value.tag == Tag::Int ? static_cast<double>(value.integer) : value.real;
    extent = {std::min(extent.least, x), std::max(extent.most, x)};
    return true;
  });
  return extent.least <= extent.most ? extent : Extent{1, 1};
}

Extent Extents::work_out(const logic::Node& node) {
  using logic::Op;
  const auto part = [&](std::size_t i) { return (*this)(node.operands[i]); };
  const auto rows = static_cast<double>(corpus_.rows());
  switch (node.op) {
    case Op::Literal: return extent_of(std::get<logic::Literal>(node.detail));
    case Op::Constant: {
      const auto& value = spec_.constants[index(std::get<logic::ConstantId>(node.detail))].value;
      return extent_of(std::get<logic::Literal>(value));
    }
    case Op::Field: return of_field(std::get<logic::FieldId>(node.detail));
    case Op::Of:
    case Op::Prev:
    case Op::Least:
    case Op::Greatest:
    case Op::Average: return part(0);
    case Op::Negate: return {-part(0).most, -part(0).least};
    case Op::Add: return {part(0).least + part(1).least, part(0).most + part(1).most};
    case Op::Subtract: return {part(0).least - part(1).most, part(0).most - part(1).least};
    case Op::Multiply: return product_of(part(0), part(1));
    case Op::Divide:
      if (part(1).least <= 0 && part(1).most >= 0) return kAnyNumber;
      return product_of(part(0), {1 / part(1).most, 1 / part(1).least});
    case Op::Abs: return {0, std::max(std::abs(part(0).least), std::abs(part(0).most))};
    case Op::Min:
    case Op::Max:
      return {std::min(part(0).least, part(1).least), std::max(part(0).most, part(1).most)};
    case Op::Floor:
    case Op::Ceil: return {std::floor(part(0).least), std::ceil(part(0).most)};
    case Op::Sqrt: return {0, std::sqrt(std::max(part(0).most, 0.0))};
    case Op::Len: return {0, UINT32_MAX};
    case Op::Count: return {0, rows};
    case Op::Sum: return product_of(part(0), {0, rows});
    default: return kAnyNumber;
  }
}

}  // namespace vigil::refine::seek
