#include "vigil/check/terms.h"

#include <fmt/core.h>

namespace vigil::check {
namespace {

using Fit = Term::Fit;

std::string operand(const Term& term, Fit place = Fit::Anywhere) {
  return term.fit >= place ? term.text : "(" + term.text + ")";
}

}  // namespace

Term Terms::negation(const Term& a) { return {make_.negation(a.node), "not " + operand(a)}; }

Term Terms::both(const Term& a, const Term& b) {
  if (is_true(b)) return a;
  return {make_.both(a.node, b.node),
          operand(a, Fit::InConjunction) + " and " + operand(b, Fit::InConjunction),
          Fit::InConjunction};
}

Term Terms::either(const Term& a, const Term& b) {
  return {make_.either(a.node, b.node), operand(a) + " or " + operand(b), Fit::Alone};
}

Term Terms::until(const Term& a, const Term& b, const Time& in, bool strict) {
  const logic::NodeId node = make_.until(a.node, b.node, {in.id, strict});
  return search(node, "eventually", "until", a, b, in, strict);
}

Term Terms::since(const Term& a, const Term& b, const Time& in, bool strict) {
  const logic::NodeId node = make_.since(a.node, b.node, {in.id, strict});
  return search(node, "once", "since", a, b, in, strict);
}

Term Terms::search(logic::NodeId node, std::string_view prefix, std::string_view infix,
                   const Term& a, const Term& b, const Time& in, bool strict) {
  const std::string rest = fmt::format("{}{}{} {}", strict ? "strictly " : "",
                                       is_true(a) ? prefix : infix, in.text, operand(b));
  return is_true(a) ? Term{node, rest} : Term{node, operand(a) + " " + rest, Fit::Alone};
}

Term Terms::always(const Term& a, const Time& in) {
  return {make_.always(a.node, {in.id}), fmt::format("always{} {}", in.text, operand(a))};
}

Term Terms::previous(const Term& a) { return {make_.previous(a.node), "previous " + operand(a)}; }

Term Terms::time_left(const Time& from) {
  return {make_.time_left(from.id), "time_left() " + from.text, Fit::InConjunction};
}

Term Terms::at_most(const Term& a, bool runs, std::int64_t most, const Time& in) {
  const logic::NodeId opens = make_.first_row();
  return {make_.negation(make_.excess(a.node, runs, most, opens, make_.constant(true), in.id)),
          fmt::format("{} {}at most {} {}{}", operand(a), runs ? "" : "on ", most,
                      runs ? "time" : "row", most == 1 ? "" : "s"),
          Fit::Alone};
}

}  // namespace vigil::check
