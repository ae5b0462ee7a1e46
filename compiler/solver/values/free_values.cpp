#include "vigil/solver/values/free_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vigil::solver {
namespace {

using trace::FieldType;

class ValueMaker {
 public:
  ValueMaker(ValueContext& context, bool wishes)
      : context_(context), terms_(context.terms), wishes_(wishes) {}

  FreeValue whole(const trace::FieldRequest& request, const Place& place, const Symbolic* before) {
    Symbolic value = make(request, place, before, terms_.boolean(true), 0);
    return {std::move(value), std::move(variables_), terms_.all(present_)};
  }

 private:
  static constexpr int kDeepest = 4;

  Term variable(Sort sort) { return variables_.emplace_back(terms_.variable(sort)); }

  Term integer_in(Int128 least, Int128 most, Int128 usual = 0) {
    const Term x = variable(Sort::Int);
    const Term value = x + terms_.integer(std::clamp<Int128>(usual, least, most));
    terms_.constrain(x,
                     at_most(terms_.integer(least), value) && at_most(value, terms_.integer(most)));
    return value;
  }

  /// About the latest variable.
  void wish(Wish::Rank rank, std::vector<Term> rungs) {
    if (wishes_) context_.wishes.push_back({rank, variables_.back(), std::move(rungs)});
  }

  /// `exists` is whether what it is a part of has it.
  Symbolic make(const trace::FieldRequest& request, const Place& place, const Symbolic* before,
                Term exists, int depth) {
    Symbolic value = Symbolic::missing(terms_);
    Term rest = !variable(Sort::Bool);
    wish(Wish::Rank::Present, {rest});
    present_.push_back(implies(exists, rest));
    const std::vector<Term Symbolic::*> kinds = kinds_of(request, place, depth);
    for (Term Symbolic::* kind : kinds) {
      if (kind == kinds.back()) {
        value.*kind = rest;
        break;
      }
      const Term is_later = variable(Sort::Bool);
      wish(Wish::Rank::Kind, {!is_later});
      value.*kind = rest && !is_later;
      rest = rest && is_later;
    }
    if (depth >= kDeepest && !place.parts.empty()) {
      context_.assumptions.insert(fmt::format("lists and records nest at most {} deep", depth));
    }
    if (!value.is_bool.is_false()) {
      value.truth = variable(Sort::Bool);
      wish(Wish::Rank::Value, {!value.truth});
    }
    if (!value.is_number.is_false()) value.number = number(request, place, before);
    if (!value.is_text.is_false()) value.text = text(request, place);
    if (!value.is_list.is_false()) add_items(value, request, place, exists, depth);
    if (!value.is_record.is_false()) add_members(value, request, place, exists, depth);
    return value;
  }

  /// The likeliest first.
  static std::vector<Term Symbolic::*> kinds_of(const trace::FieldRequest& request,
                                                const Place& place, int depth) {
    switch (request.type) {
      case FieldType::Bool: return {&Symbolic::is_bool};
      case FieldType::Number:
      case FieldType::Int:
      case FieldType::Float: return {&Symbolic::is_number};
      case FieldType::Text: return {&Symbolic::is_text};
      case FieldType::List: return {&Symbolic::is_list};
      case FieldType::Any: break;
    }
    std::vector kinds{&Symbolic::is_number, &Symbolic::is_text, &Symbolic::is_bool};
    if (place.thresholds.empty() && (!place.literals.empty() || place.is_spelled_out)) {
      std::swap(kinds[0], kinds[1]);
    } else if (place.thresholds.empty() && place.is_tested) {
      std::swap(kinds[0], kinds[2]);
    }
    const std::size_t lists = place.parts.count(Place::kItems);
    if (depth < kDeepest && (lists > 0 || place.is_passed)) {
      kinds.insert(lists > 0 && !request.text_or_list ? kinds.begin() : kinds.end(),
                   &Symbolic::is_list);
    }
    if (depth < kDeepest && place.parts.size() > lists) {
      kinds.insert(kinds.begin(), &Symbolic::is_record);
    }
    return kinds;
  }

  Term number(const trace::FieldRequest& request, const Place& place, const Symbolic* before) {
    // What nothing asks about is `usual`, and code from outside is likeliest to fail on 0.
    const Int128 usual = place.is_passed ? 1 : 0;
    const Term x = request.type == FieldType::Int ? integer_in(request.least, request.most, usual)
                   : usual == 0                   ? variable(Sort::Real)
                                                  : variable(Sort::Real) + terms_.integer(usual);
    if (!wishes_) return x;
    const auto is = [&](Rational number) { return equal(x, terms_.number(number)); };
    if (place.thresholds.empty() || *place.thresholds.begin() >= 0) {
      wish(Wish::Rank::Kind, {at_most(terms_.integer(0), x)});
    }
    std::vector<Term> near;
    std::vector<Term> on;
    for (const double threshold : place.thresholds) {
      for (const Rational number : neighbours_of(threshold)) {
        if (threshold < 0 || number.numerator >= 0) near.push_back(is(number));
      }
      on.push_back(is(Rational::spelling(threshold).value_or(Rational{})));
    }
    std::vector<Term> rungs;
    if (before != nullptr && !before->is_number.is_false()) {
      rungs.push_back(equal(x, before->number));
    }
    rungs.insert(rungs.end(), {terms_.any(near), terms_.any(on), is({1}), is({2}), is({0})});
    std::vector<Term> small{is({-1})};
    for (int i = 3; i <= 10; ++i) small.push_back(is({i}));
    rungs.push_back(terms_.any(small));
    for (const Int128 ten : {10, 100, 1000})
      rungs.push_back(is({2 * ten}) || is({5 * ten}) || is({10 * ten}));
    const Term is_modest = at_most(terms_.integer(0), x) && at_most(x, terms_.integer(1000));
    rungs.push_back(is_modest && is_multiple(x, {10}));
    rungs.push_back(is_modest && is_multiple(x, {1}));
    for (const Int128 parts : {1, 10, 100, 1000, 1'000'000}) {
      rungs.push_back(is_multiple(x, {1, parts}));
    }
    std::erase(rungs, terms_.boolean(false));
    wish(Wish::Rank::Value, std::move(rungs));
    return x;
  }

  Term text(const trace::FieldRequest& request, const Place& place) {
    const auto literal = [&](const std::string& text) {
      return place.has_strings() ? terms_.text(text) : context_.codes.code_of(terms_, text);
    };
    if (!request.choices.empty()) {
      const Term which = integer_in(0, request.choices.size() - 1);
      wish(Wish::Rank::Value, {equal(which, terms_.integer(0))});
      Term chosen = literal(request.choices.front());
      for (std::size_t i = 1; i < request.choices.size(); ++i) {
        chosen = ite(equal(which, terms_.integer(i)), literal(request.choices[i]), chosen);
      }
      return chosen;
    }
    const Term x = variable(place.has_strings() ? Sort::String : Sort::Int);
    if (!wishes_) return x;
    std::vector<Term> rungs;
    if (place.is_spelled_out || place.is_lowered || !place.patterns.empty()) {
      std::vector<Term> tried;
      for (const std::string& one : texts_to_try(place)) tried.push_back(equal(x, literal(one)));
      const std::size_t first_few = std::min<std::size_t>(tried.size(), 4);
      rungs.assign(tried.begin(), tried.begin() + static_cast<std::ptrdiff_t>(first_few));
      rungs.push_back(terms_.any(tried));
    }
    if (place.has_strings()) {
      rungs.push_back(is_plain(x));
    } else {
      rungs.insert(rungs.end(), {equal(x, terms_.integer(0)), at_most(terms_.integer(0), x)});
    }
    wish(Wish::Rank::Value, std::move(rungs));
    return x;
  }

  static trace::FieldRequest request_for(const trace::FieldRequest& whole,
                                         std::initializer_list<std::string> steps) {
    trace::FieldRequest part;
    for (const trace::ItemRequest& item : whole.items) {
      if (std::ranges::count(steps, item.step) == 0) continue;
      part.type = item.or_list ? FieldType::Any : item.type;
      part.items = item.items;
    }
    return part;
  }

  void add_items(Symbolic& list, const trace::FieldRequest& request, const Place& place,
                 Term exists, int depth) {
    constexpr double kFewest = 3;
    const double limit = depth == 0 ? 300 : 64;
    const double needed = std::max(place.lengths.empty() ? 0 : *place.lengths.rbegin() + 1,
                                   static_cast<double>(place.sought));
    const auto most = static_cast<std::size_t>(std::clamp(needed, kFewest, limit));
    std::string name = request.name.empty() ? "an inner list" : "'" + request.name + "'";
    if (request.type == FieldType::Any && !place.parts.contains(Place::kItems)) {
      name += ", if it is a list,";
    }
    if (wishes_) context_.assumptions.insert(fmt::format("{} has at most {} items", name, most));
    list.length = integer_in(0, most);
    std::vector<Term> rungs;
    for (std::size_t i = place.is_point ? 2 : 1; i <= most; ++i) {
      rungs.push_back(equal(list.length, terms_.integer(i)));
    }
    wish(Wish::Rank::Kind, std::move(rungs));
    for (std::size_t i = 0; i < most; ++i) {
      auto item = request_for(request, {Place::kItems, fmt::format("[{}]", i)});
      list.items.push_back(make(item, context_.places.part(place, Place::kItems), nullptr,
                                exists && list.has_item(i), depth + 1));
    }
  }

  void add_members(Symbolic& record, const trace::FieldRequest& request, const Place& place,
                   Term exists, int depth) {
    for (const auto& [step, part] : place.parts) {
      if (!step.starts_with('.')) continue;
      record.names.push_back(step.substr(1));
      record.members.push_back(make(request_for(request, {step}), context_.places.part(place, step),
                                    nullptr, exists && record.is_record, depth + 1));
    }
  }

  ValueContext& context_;
  Terms& terms_;
  bool wishes_;
  std::vector<Term> variables_;
  std::vector<Term> present_;
};

}  // namespace

FreeValue free_cell(ValueContext& context, const trace::FieldRequest& request, const Place& place,
                    const Symbolic* before) {
  return ValueMaker(context, true).whole(request, place, before);
}

FreeValue free_value(ValueContext& context, logic::Kind kind, const Place& place) {
  trace::FieldRequest request;
  switch (kind) {
    case logic::Kind::Formula: {
      const Term truth = context.terms.variable(Sort::Bool);
      return {Symbolic::of_truth(truth), {truth}, context.terms.boolean(true)};
    }
    case logic::Kind::Bool: request.type = FieldType::Bool; break;
    case logic::Kind::Number: request.type = FieldType::Number; break;
    case logic::Kind::Text: request.type = FieldType::Text; break;
    case logic::Kind::List: request.type = FieldType::List; break;
    case logic::Kind::Any: break;
  }
  FreeValue free = ValueMaker(context, false).whole(request, place, nullptr);
  if (place.parts.contains(Place::kItems) && !free.value.items.empty()) {
    context.assumptions.insert(
        fmt::format("a computed list has at most {} items", free.value.items.size()));
  }
  return free;
}

}  // namespace vigil::solver
