#include "vigil/solver/values/value.h"

#include <array>
#include <utility>

namespace vigil::solver {

Symbolic Symbolic::missing(Terms& terms) {
  const Term no = terms.boolean(false);
  const Term zero = terms.integer(0);
  return {no, no, no, no, no, no, zero, zero, zero};
}

Symbolic Symbolic::of_truth(Term truth) {
  Symbolic value = missing(truth.terms());
  value.is_bool = truth.terms().boolean(true);
  value.truth = truth;
  return value;
}

Symbolic Symbolic::of_number(Term number) {
  Symbolic value = missing(number.terms());
  value.is_number = number.terms().boolean(true);
  value.number = number;
  return value;
}

Symbolic Symbolic::of_text(Term text) {
  Symbolic value = missing(text.terms());
  value.is_text = text.terms().boolean(true);
  value.text = text;
  return value;
}

Symbolic Symbolic::of_items(Terms& terms, std::vector<Symbolic> items) {
  Symbolic value = missing(terms);
  value.is_list = terms.boolean(true);
  value.length = terms.integer(items.size());
  value.items = std::move(items);
  return value;
}

Term Symbolic::is_present() const {
  return truth.terms().any(std::array{is_bool, is_number, is_text, is_list, is_record});
}

Term Symbolic::is_true() const {
  if (is_number.is_false()) return is_bool && truth;
  return (is_bool && truth) || (is_number && !equal(number, truth.terms().integer(0)));
}

Term Symbolic::has_item(std::size_t position) const {
  return is_list && less(truth.terms().integer(position), length);
}

Symbolic Symbolic::only_if(Term condition) const {
  Symbolic value = *this;
  for (Term* kind :
       {&value.is_bool, &value.is_number, &value.is_text, &value.is_list, &value.is_record}) {
    *kind = *kind && condition;
  }
  return value;
}

}  // namespace vigil::solver
