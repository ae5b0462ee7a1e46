#include "vigil/solver/values/places.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "vigil/trace/names.h"

namespace vigil::solver {
namespace {

std::optional<double> number_written(const logic::Spec& spec, logic::NodeId id) {
  const logic::Node& node = spec.graph[id];
  if (node.op == logic::Op::Negate) {
    const auto inner = number_written(spec, node.operands[0]);
    return inner ? std::optional(-*inner) : std::nullopt;
  }
  const logic::Literal* literal = literal_in(spec, node);
  if (const auto* whole = std::get_if<std::int64_t>(literal)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(literal)) return *real;
  return std::nullopt;
}

const std::string* text_written(const logic::Spec& spec, logic::NodeId id) {
  return std::get_if<std::string>(literal_in(spec, spec.graph[id]));
}

}  // namespace

const logic::Literal* literal_in(const logic::Spec& spec, const logic::Node& node) {
  if (const auto* id = std::get_if<logic::ConstantId>(&node.detail)) {
    return std::get_if<logic::Literal>(&spec.constants[index(*id)].value);
  }
  return std::get_if<logic::Literal>(&node.detail);
}

double as_typed(double number) {
  if (std::fabs(number) > 0x1p24 || static_cast<float>(number) != number) return number;
  const std::string digits = fmt::format("{}", static_cast<float>(number));
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

std::vector<Rational> neighbours_of(double threshold) {
  constexpr double kLargest = 1e30;
  if (std::fabs(threshold) > kLargest) return {};
  const auto middle = Rational::spelling(as_typed(threshold));
  if (!middle) return {};
  constexpr Int128 kFinest = Int128{1'000'000'000'000'000'000} * 1'000'000'000'000'000'000;
  Rational step{1};
  while (step.denominator % middle->denominator != 0 && step.denominator < kFinest) {
    step.denominator *= 10;
  }
  while (middle->is_whole() && step.approximately() * 100 <= std::fabs(threshold)) {
    step.numerator *= 10;
  }
  if (middle->is_whole()) {
    const Int128 below = Rational::of(middle->numerator - 1, step.numerator).floor();
    const Int128 above = Rational::of(middle->numerator, step.numerator).floor() + 1;
    return {{above * step.numerator}, {below * step.numerator}};
  }
  return {sum(*middle, step).value_or(*middle), difference(*middle, step).value_or(*middle)};
}

Places::Places(const logic::Spec& spec)
    : spec_(spec), places_(spec.fields.size() + spec.graph.size()), parents_(places_.size()) {
  std::iota(parents_.begin(), parents_.end(), 0);
  std::map<std::string, std::size_t> namesakes;
  for (std::size_t i = 0; i < spec.fields.size(); ++i) {
    const trace::FieldRequest& request = spec.fields[i].request;
    places_[i].literals.insert(request.choices.begin(), request.choices.end());
    merge(namesakes.try_emplace(trace::fold_name(request.name), i).first->second, i);
  }
  for (std::size_t i = 0; i < spec.graph.size(); ++i) learn(static_cast<logic::NodeId>(i));
  for (const logic::Claim& claim : spec.claims) {
    if (claim.kind != logic::Claim::Kind::ForAll && claim.kind != logic::Claim::Kind::Exists) {
      continue;
    }
    const std::size_t items = part_of(claim.list, Place::kItems);
    for (const auto& [node, place] : nodes_) {
      if (node.op == logic::Op::Item && std::get<logic::VariableId>(node.detail) == claim.item) {
        merge(items, place);
      }
    }
  }
  // In `len(v) > n and n > 5`, the length has to pass a number that passes 5.
  for (const auto& [node, place] : nodes_) {
    if (node.op != logic::Op::Len) continue;
    std::set<double>& lengths = at(node.operands[0]).lengths;
    for (const double threshold : (*this)[place].thresholds) {
      if (!lengths.contains(threshold)) lengths.insert(threshold + 1);
    }
  }
}

const Place& Places::of(const logic::Node& node) const {
  const auto found = nodes_.find(node);
  return found == nodes_.end() ? blank_ : (*this)[found->second];
}

const Place& Places::part(const Place& whole, const std::string& step) const {
  const auto found = whole.parts.find(step);
  return found == whole.parts.end() ? blank_ : (*this)[found->second];
}

std::size_t Places::slot(logic::NodeId node) const { return spec_.fields.size() + index(node); }

std::size_t Places::root(std::size_t place) const {
  while (parents_[place] != place) place = parents_[place];
  return place;
}

std::size_t Places::part_of(logic::NodeId whole, const std::string& step) {
  const auto [entry, is_new] = at(whole).parts.try_emplace(step, places_.size());
  const std::size_t part = entry->second;
  if (is_new) {
    parents_.push_back(part);
    places_.emplace_back();
  }
  return part;
}

void Places::merge(std::size_t a, std::size_t b) {
  const std::size_t kept = std::min(root(a), root(b));
  const std::size_t gone = std::max(root(a), root(b));
  if (kept == gone) return;
  parents_[gone] = kept;
  Place from = std::exchange(places_[gone], {});
  Place& to = places_[kept];
  to.thresholds.merge(from.thresholds);
  to.lengths.merge(from.lengths);
  to.sought += from.sought;
  to.literals.merge(from.literals);
  to.patterns.merge(from.patterns);
  for (bool Place::* mark : {&Place::is_spelled_out, &Place::is_lowered, &Place::is_passed,
                             &Place::is_point, &Place::is_tested}) {
    to.*mark = to.*mark || from.*mark;
  }
  for (const auto& [step, part] : from.parts) {
    merge(places_[root(kept)].parts.try_emplace(step, part).first->second, part);
  }
}

/// Literals are shared by all that use them, so they join no place, and are only noted.
void Places::meet(std::size_t place, logic::NodeId node) {
  if (const auto number = number_written(spec_, node)) {
    places_[root(place)].thresholds.insert(*number);
  } else if (const std::string* text = text_written(spec_, node)) {
    places_[root(place)].literals.insert(*text);
  } else if (spec_.graph[node].kind == logic::Kind::Formula) {
    places_[root(place)].is_tested = true;
  } else {
    merge(place, slot(node));
  }
}

void Places::compare(logic::NodeId a, logic::NodeId b) {
  if (number_written(spec_, a) || literal_in(spec_, spec_.graph[a]) != nullptr) std::swap(a, b);
  meet(slot(a), b);
  const auto number = number_written(spec_, b);
  if (number && spec_.graph[a].op == logic::Op::Len) {
    at(spec_.graph[a].operands[0]).lengths.insert(*number);
  }
}

void Places::learn(logic::NodeId id) {
  using logic::Kind;
  using logic::Op;
  const logic::Node& node = spec_.graph[id];
  nodes_.emplace(node, slot(id));
  const logic::NodeId a = node.operands.empty() ? id : node.operands.front();
  const logic::NodeId b = node.operands.empty() ? id : node.operands.back();
  const auto may_be = [&](logic::NodeId value, Kind kind) {
    return spec_.graph[value].kind == kind || spec_.graph[value].kind == Kind::Any;
  };
  const auto seek = [&](logic::NodeId list, logic::NodeId item) {
    meet(part_of(list, Place::kItems), item);
    ++at(list).sought;
  };
  const auto spell_out = [&] {
    compare(a, b);
    at(a).is_spelled_out = at(b).is_spelled_out = true;
  };

  switch (node.op) {
    case Op::Field: merge(index(std::get<logic::FieldId>(node.detail)), slot(id)); break;
    case Op::List:
      for (const logic::NodeId item : node.operands) meet(part_of(id, Place::kItems), item);
      at(id).lengths.insert(static_cast<double>(node.operands.size()));
      break;
    case Op::Index:
      merge(part_of(a, Place::kItems), slot(id));
      at(a).lengths.insert(number_written(spec_, b).value_or(0) + 1);
      break;
    case Op::Member: merge(part_of(a, "." + *text_written(spec_, b)), slot(id)); break;
    case Op::In: seek(b, a); break;
    case Op::Contains:
      if (may_be(a, Kind::List)) seek(a, b);
      if (may_be(a, Kind::Text)) spell_out();
      break;
    case Op::StartsWith:
    case Op::EndsWith: spell_out(); break;
    case Op::Len:
      at(a).is_spelled_out = true;
      if (may_be(a, Kind::List)) part_of(a, Place::kItems);
      break;
    case Op::Dist:
    case Op::Norm:
      compare(a, b);
      part_of(a, Place::kItems);
      at(a).is_point = true;
      break;
    case Op::Equal:
    case Op::NotEqual: compare(a, b); break;
    case Op::Less:
    case Op::LessEqual:
    case Op::Greater:
    case Op::GreaterEqual:
      compare(a, b);
      if (may_be(a, Kind::Text) && may_be(b, Kind::Text)) spell_out();
      break;
    case Op::Truth: at(a).is_tested = true; break;
    case Op::Matches:
    case Op::Extract:
      meet(slot(id), a);
      at(id).patterns.insert(*text_written(spec_, b));
      break;
    case Op::Lower:
      meet(slot(id), a);
      at(id).is_lowered = true;
      break;
    case Op::Call:
      for (std::size_t i = 1; i < node.operands.size(); ++i) at(node.operands[i]).is_passed = true;
      break;
    case Op::Pick:
      for (std::size_t i = 1; i < node.operands.size(); ++i) meet(slot(id), node.operands[i]);
      break;
    case Op::Prev:
    case Op::Of:
    case Op::Spelled:
    case Op::Number:
    case Op::Abs:
    case Op::Min:
    case Op::Max:
    case Op::Floor:
    case Op::Ceil:
    case Op::Sum:
    case Op::Least:
    case Op::Greatest:
    case Op::Average:
      for (const logic::NodeId operand : node.operands) meet(slot(id), operand);
      break;
    default: break;
  }
}

}  // namespace vigil::solver
