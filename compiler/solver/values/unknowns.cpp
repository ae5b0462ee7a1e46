#include "vigil/solver/values/unknowns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>

#include "vigil/reference/arithmetic.h"
#include "vigil/reference/texts.h"
#include "vigil/solver/values/comparison.h"
#include "vigil/solver/values/free_values.h"

namespace vigil::solver {
namespace {

Term term_for_double(Terms& terms, double number) {
  if (const auto exact = Rational::spelling(number)) return terms.number(*exact);
  // Too large or too small for a Rational, so Z3 multiplies it out.
  constexpr double kBeyondDoubles = 0x1p1023;
  constexpr int kBits = 64;
  if (std::isinf(number)) {
    return term_for_double(terms, std::copysign(kBeyondDoubles, number)) * terms.integer(4);
  }
  const bool is_large = std::fabs(number) > 1;
  const Term rest = term_for_double(terms, std::ldexp(number, is_large ? -kBits : kBits));
  const Term factor = terms.integer(Int128{1} << kBits);
  return is_large ? rest * factor : rest / factor;
}

Value value_for(Rational number) {
  if (number.is_whole() && number.numerator == static_cast<std::int64_t>(number.numerator)) {
    return static_cast<std::int64_t>(number.numerator);
  }
  return static_cast<double>(number.approximately());
}

/// Notes the numbers and the quoted texts in Python.
void note_literals(std::string_view code, Place& place) {
  const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"' || code[at] == '\'') {
      const std::size_t end = std::min(code.find(code[at], at + 1), code.size());
      place.literals.emplace(code.substr(at + 1, end - at - 1));
      at = end;
    } else if (code[at] >= '0' && code[at] <= '9' && (at == 0 || !is_in_word(code[at - 1]))) {
      double number = 0;
      at = std::from_chars(code.begin() + at, code.end(), number).ptr - code.begin() - 1;
      place.thresholds.insert(number);
    }
  }
}

/// The texts belong to the place.
std::vector<Value> arguments_to_try(logic::Kind kind, const Place& place) {
  static constexpr std::array<Value, 6> kPoints{0, 0, 0, 100, 0, 0};
  const auto may_be = [&](logic::Kind other) { return kind == other || kind == logic::Kind::Any; };
  std::vector<Value> values;
  if (may_be(logic::Kind::Number)) {
    for (const double threshold : place.thresholds) {
      for (const Rational near : neighbours_of(threshold)) values.push_back(value_for(near));
      values.push_back(value_for(Rational::spelling(threshold).value_or(Rational{})));
    }
    values.insert(values.end(), {0, 1, 2, 3, 10, 100, -1, 1000, 0.5, 0.01});
  }
  if (may_be(logic::Kind::Text)) {
    for (const std::string& text : place.literals) values.emplace_back(std::string_view(text));
    values.emplace_back(std::string_view(kOtherText));
  }
  if (may_be(logic::Kind::List)) {
    values.insert(values.end(), {Value::list(kPoints.data(), 3), Value::list(&kPoints[3], 3),
                                 Value::list(kPoints.data(), 0)});
  }
  if (values.empty()) values = {false, true};
  return values;
}

}  // namespace

Symbolic symbolic_of(Terms& terms, Value value) {
  if (value.is_bool()) return Symbolic::of_truth(terms.boolean(value.tag == Tag::True));
  if (value.tag == Tag::Int) return Symbolic::of_number(terms.integer(value.integer));
  if (value.tag == Tag::Float) return Symbolic::of_number(term_for_double(terms, value.real));
  if (value.tag == Tag::Text) return Symbolic::of_text(terms.text(value.text()));
  Symbolic whole = Symbolic::missing(terms);
  for (std::uint32_t i = 0; value.has_items() && i < value.size; ++i) {
    if (value.tag == Tag::Record) whole.names.emplace_back(value.items[i++].text());
    whole.members.push_back(symbolic_of(terms, value.items[i]));
  }
  whole.is_record = terms.boolean(value.tag == Tag::Record);
  return value.tag == Tag::List ? Symbolic::of_items(terms, std::move(whole.members)) : whole;
}

Symbolic Unknowns::apply(const logic::Node& node, std::span<const Symbolic> operands) {
  using logic::Op;
  const Symbolic& a = operands[0];
  if (node.op == Op::Call) {
    const auto& function = context_.spec.functions[index(std::get<logic::FunctionId>(node.detail))];
    const std::string name = function.name.empty() ? "$" + function.python + "$" : function.name;
    return uninterpreted(node, name, operands.subspan(1)).only_if(a.is_true());
  }
  if (node.op == Op::Pow) {
    return uninterpreted(node, "pow", operands).only_if(a.is_number && operands[1].is_number);
  }
  const std::string name =
      node.op == Op::Lower ? "lower"
      : node.op == Op::Number
          ? "number"
          : fmt::format("{}(…, \"{}\")", node.op == Op::Matches ? "matches" : "extract",
                        operands[1].text->text);
  if (a.is_text.is_false()) {
    return node.op == Op::Matches ? Symbolic::of_truth(a.is_text) : a.only_if(a.is_text);
  }
  const Symbolic result = uninterpreted(node, name, std::array{Symbolic::of_text(a.text)});
  if (node.op == Op::Matches) return Symbolic::of_truth(a.is_text && result.truth);
  return (node.op == Op::Lower ? Symbolic::of_text(result.text) : result).only_if(a.is_text);
}

Symbolic Unknowns::uninterpreted(const logic::Node& node, const std::string& name,
                                 std::span<const Symbolic> arguments) {
  Terms& terms = context_.terms;
  const auto applies = [&](const Fact& fact) {
    std::vector<Term> parts{terms.boolean(fact.arguments.size() == arguments.size())};
    for (std::size_t i = 0; i < std::min(arguments.size(), fact.arguments.size()); ++i) {
      parts.push_back(are_alike(context_, arguments[i], fact.arguments[i], Likeness::Exact));
    }
    return terms.all(parts);
  };
  const FreeValue free = free_value(context_, node.kind, context_.places.of(node));
  std::vector<Term> axioms;
  const auto state = [&](const Fact& fact) {
    const Term is_case = applies(fact);
    axioms.push_back(
        implies(is_case, are_alike(context_, free.value, fact.result, Likeness::Same)));
    return is_case;
  };
  if (node.op == logic::Op::Lower) axioms.push_back(free.is_complete);

  std::vector<Term> cases;
  for (const Fact& sample : samples_of(node)) {
    if (cases.emplace_back(state(sample)).is_true()) return sample.result;
  }
  context_.unknowns.insert(name);
  std::vector<Fact>& uses = uses_[name];
  for (const Fact& use : uses) {
    if (state(use).is_true()) return use.result;
  }
  const Term axiom = terms.all(axioms);
  // One variable carries the axiom, and each of the others brings it along.
  const Term anchor = terms.variable(Sort::Bool);
  terms.constrain(anchor, axiom);
  for (const Term variable : free.variables) terms.constrain(variable, anchor);
  context_.wishes.push_back({Wish::Rank::Real, anchor, {terms.any(cases)}});
  uses.push_back({{arguments.begin(), arguments.end()}, free.value});
  return free.value;
}

const std::vector<Unknowns::Fact>& Unknowns::samples_of(const logic::Node& node) {
  using logic::Op;
  const auto [entry, is_new] = samples_.try_emplace(node);
  std::vector<Fact>& samples = entry->second;
  if (!is_new) return samples;
  if (node.op == Op::Call || node.op == Op::Pow) {
    sample_function(node, samples);
    return samples;
  }
  Terms& terms = context_.terms;
  for (const std::string& text : texts_to_try(context_.places.of(node))) {
    terms.budget().heed();
    const auto add = [&](Value result) {
      samples.push_back({{Symbolic::of_text(terms.text(text))}, symbolic_of(terms, result)});
    };
    if (node.op == Op::Lower) {
      add(std::string_view(reference::lowered(text)));
    } else if (node.op == Op::Number) {
      add(reference::number_spelled(text));
    } else {
      const auto* pattern = literal_in(context_.spec, context_.spec.graph[node.operands[1]]);
      const reference::Search search = reference::search(text, std::get<std::string>(*pattern));
      const Value group = search.first_group ? Value(*search.first_group) : Value();
      if (!search.gave_up) add(node.op == Op::Matches ? Value(search.found) : group);
    }
  }
  return samples;
}

void Unknowns::sample_function(const logic::Node& node, std::vector<Fact>& samples) {
  constexpr std::size_t kMostSamples = 150;
  const logic::Spec& spec = context_.spec;
  const auto* id = std::get_if<logic::FunctionId>(&node.detail);
  const logic::Function* function = id != nullptr ? &spec.functions[index(*id)] : nullptr;
  if (function != nullptr && !function->code) return;

  const auto operands = std::span(node.operands).subspan(function != nullptr ? 1 : 0);
  std::vector<Place> places;
  places.reserve(operands.size());
  std::vector<std::vector<Value>> choices;
  std::size_t combinations = 1;
  for (const logic::NodeId operand : operands) {
    Place& place = places.emplace_back(context_.places.of(spec.graph[operand]));
    const std::set<double>& of_result = context_.places.of(node).thresholds;
    place.thresholds.insert(of_result.begin(), of_result.end());
    if (function != nullptr) note_literals(function->python, place);
    const logic::Literal* literal = literal_in(spec, spec.graph[operand]);
    const auto as_value = [](const auto& content) { return std::vector{Value(content)}; };
    choices.push_back(literal != nullptr ? std::visit(as_value, *literal)
                                         : arguments_to_try(spec.graph[operand].kind, place));
    combinations = std::min<std::size_t>(combinations * choices.back().size(), UINT32_MAX);
  }

  // A prime stride spreads the samples over all the arguments' choices.
  const std::size_t stride = combinations <= kMostSamples ? 1 : 1'000'003;
  for (std::size_t i = 0; i < std::min(combinations, kMostSamples); ++i) {
    context_.terms.budget().heed();
    std::vector<Value> arguments;
    Fact fact;
    std::size_t digits = i * stride;
    for (const std::vector<Value>& choice : choices) {
      arguments.push_back(choice[digits % choice.size()]);
      fact.arguments.push_back(symbolic_of(context_.terms, arguments.back()));
      digits /= choice.size();
    }
    Value result;
    Answer answer;
    if (function == nullptr) {
      result = reference::power(arguments[0], arguments[1]);
    } else if (!function->code(arguments.data(), result, answer)) {
      continue;
    }
    fact.result = symbolic_of(context_.terms, result);
    samples.push_back(std::move(fact));
  }
}

}  // namespace vigil::solver
