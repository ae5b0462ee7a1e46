#include "vigil/solver/values/comparison.h"

#include <algorithm>
#include <array>

#include "vigil/trace/names.h"

namespace vigil::solver {
namespace {

Term are_same_texts(ValueContext& context, Term a, Term b) {
  return context.codes.reconcile(a, b) ? equal(a, b) : context.terms.variable(Sort::Bool);
}

Term one_or_zero(Term truth) {
  return ite(truth, truth.terms().integer(1), truth.terms().integer(0));
}

std::vector<std::string> names_in_either(const Symbolic& a, const Symbolic& b) {
  std::vector<std::string> names = a.names;
  for (const std::string& name : b.names) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

/// Beside a number or a Boolean, a text such as `NA` is missing.
Term is_absent_beside(ValueContext& context, const Symbolic& value, const Symbolic& other) {
  const Term is_mixed = value.is_text && (other.is_number || other.is_bool);
  if (is_mixed.is_false()) return value.is_missing();
  std::vector<std::string> texts = context.codes.texts();
  texts.emplace_back("NA");
  std::vector<Term> spellings;
  for (const std::string& text : texts) {
    const std::string word = trace::fold_name(text);
    if (word == "null" || word == "na" || word == "n/a" || word == "nan") {
      spellings.push_back(are_same_texts(context, value.text, context.terms.text(text)));
    }
  }
  return value.is_missing() || (is_mixed && context.terms.any(spellings));
}

}  // namespace

Term are_alike(ValueContext& context, const Symbolic& a, const Symbolic& b, Likeness likeness) {
  std::vector<Term> ways;
  const auto way = [&](Term kinds, auto contents) {
    if (!kinds.is_false()) ways.push_back(kinds && contents());
  };
  const Likeness of_parts = std::max(likeness, Likeness::Same);
  way(a.is_bool && b.is_bool, [&] { return equal(a.truth, b.truth); });
  way(a.is_number && b.is_number, [&] { return equal(a.number, b.number); });
  way(a.is_text && b.is_text, [&] { return are_same_texts(context, a.text, b.text); });
  if (likeness != Likeness::Exact) {
    way(a.is_bool && b.is_number, [&] { return equal(one_or_zero(a.truth), b.number); });
    way(a.is_number && b.is_bool, [&] { return equal(a.number, one_or_zero(b.truth)); });
  }
  way(a.is_list && b.is_list, [&] {
    std::vector<Term> parts{equal(a.length, b.length)};
    for (std::size_t i = 0; i < std::min(a.items.size(), b.items.size()); ++i) {
      parts.push_back(implies(a.has_item(i), are_alike(context, a.items[i], b.items[i], of_parts)));
    }
    return context.terms.all(parts);
  });
  way(a.is_record && b.is_record, [&] {
    context.assumptions.insert("a record has only the members that the specification names");
    std::vector<Term> parts;
    for (const std::string& name : names_in_either(a, b)) {
      parts.push_back(are_alike(context, member_of(a, name), member_of(b, name), of_parts));
    }
    return context.terms.all(parts);
  });
  if (likeness != Likeness::Equal) ways.push_back(a.is_missing() && b.is_missing());
  return context.terms.any(ways);
}

Term are_unequal(ValueContext& context, const Symbolic& a, const Symbolic& b) {
  return context.terms.all(std::array{!is_absent_beside(context, a, b),
                                      !is_absent_beside(context, b, a),
                                      !are_alike(context, a, b, Likeness::Equal)});
}

Term are_ordered(ValueContext& context, const Symbolic& a, const Symbolic& b, bool or_equal) {
  const auto test = or_equal ? at_most : less;
  const Term as_numbers = a.is_number && b.is_number && test(a.number, b.number);
  const Term are_texts = a.is_text && b.is_text;
  if (are_texts.is_false()) return as_numbers;
  const bool are_spelled = a.text.sort() == Sort::String && b.text.sort() == Sort::String;
  if (!are_spelled) context.unknowns.insert("the order of texts");
  return as_numbers ||
         (are_texts && (are_spelled ? test(a.text, b.text) : context.terms.variable(Sort::Bool)));
}

Term is_among(ValueContext& context, const Symbolic& item, const Symbolic& list) {
  std::vector<Term> ways;
  ways.reserve(list.items.size());
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    ways.push_back(list.has_item(i) && are_alike(context, item, list.items[i], Likeness::Equal));
  }
  return context.terms.any(ways);
}

Symbolic choose_value(ValueContext& context, Term condition, const Symbolic& a, const Symbolic& b) {
  if (condition.is_constant()) return condition.is_true() ? a : b;
  Symbolic chosen = Symbolic::missing(context.terms);
  const auto pick = [&](Term Symbolic::* kind, Term Symbolic::* part) {
    chosen.*kind = ite(condition, a.*kind, b.*kind);
    Term left = (a.*kind).is_false() ? b.*part : a.*part;
    Term right = (b.*kind).is_false() ? left : b.*part;
    const bool can_meet = part != &Symbolic::text || context.codes.reconcile(left, right);
    chosen.*part = can_meet ? ite(condition, left, right) : context.terms.variable(Sort::String);
  };
  pick(&Symbolic::is_bool, &Symbolic::truth);
  pick(&Symbolic::is_number, &Symbolic::number);
  pick(&Symbolic::is_text, &Symbolic::text);
  pick(&Symbolic::is_list, &Symbolic::length);
  chosen.is_record = ite(condition, a.is_record, b.is_record);
  for (std::size_t i = 0; i < std::max(a.items.size(), b.items.size()); ++i) {
    chosen.items.push_back(i >= a.items.size() ? b.items[i]
                           : i >= b.items.size()
                               ? a.items[i]
                               : choose_value(context, condition, a.items[i], b.items[i]));
  }
  chosen.names = names_in_either(a, b);
  for (const std::string& name : chosen.names) {
    chosen.members.push_back(
        choose_value(context, condition, member_of(a, name), member_of(b, name)));
  }
  return chosen;
}

Symbolic item_of(ValueContext& context, const Symbolic& list, const Symbolic& position) {
  Symbolic item = Symbolic::missing(context.terms);
  for (std::size_t i = 0; i < list.items.size(); ++i) {
    const Term is_it = position.is_number && equal(position.number, context.terms.integer(i));
    item = choose_value(context, is_it && list.has_item(i), list.items[i], item);
  }
  return item;
}

Symbolic member_of(const Symbolic& record, const std::string& name) {
  for (std::size_t i = 0; i < record.names.size(); ++i) {
    if (record.names[i] == name) return record.members[i].only_if(record.is_record);
  }
  return Symbolic::missing(record.truth.terms());
}

}  // namespace vigil::solver
