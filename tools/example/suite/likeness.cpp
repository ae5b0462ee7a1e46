#include "vigil/example/suite/likeness.h"

#include <algorithm>
#include <set>

#include "vigil/example/parts.h"
#include "vigil/example/suite/sites.h"
#include "vigil/logic/variables.h"

namespace vigil::example {
namespace {

bool lies_under(const logic::Graph& graph, logic::NodeId part, logic::NodeId whole) {
  std::set<logic::NodeId> nodes;
  gather_under(graph, whole, nodes);
  return nodes.contains(part);
}

}  // namespace

Likeness::Likeness(const logic::Spec& spec, solver::SymbolicTrace& trace,
                   solver::Unrolling& unrolling)
    : graph_(spec.graph),
      trace_(trace),
      unrolling_(unrolling),
      fields_(fields_in(spec, spec.properties[0])) {
  for (const logic::NodeId id : nodes_in(spec, spec.properties[0])) {
    if (is_atom(graph_[id]) && mentions_in(graph_, id).empty()) conditions_.push_back(id);
  }
}

solver::Term Likeness::complete() {
  solver::Term all = trace_.terms().boolean(true);
  for (const logic::FieldId field : fields_) all = all && trace_.complete(field);
  return all;
}

solver::Term Likeness::is_as_in(const solver::Model& model, logic::NodeId condition,
                                std::size_t row) {
  const solver::Term truth = unrolling_.truth(0, condition, row);
  return model.holds(truth) ? truth : !truth;
}

solver::Term Likeness::differs(const solver::Model& model, logic::NodeId condition) {
  if (std::ranges::count(conditions_, condition) == 0) return trace_.terms().boolean(true);
  std::vector<solver::Term> same;
  same.reserve(trace_.rows());
  for (std::size_t row = 0; row < trace_.rows(); ++row) {
    same.push_back(is_as_in(model, condition, row));
  }
  return !trace_.terms().all(same);
}

void Likeness::add_times(const solver::Model& model, std::vector<solver::Term>& terms) {
  for (std::size_t row = 0; row < trace_.rows(); ++row) {
    terms.push_back(trace_.time_is_as_in(model, row));
  }
}

void Likeness::add_cells(const solver::Model& model, std::vector<solver::Term>& terms) {
  for (const logic::FieldId field : fields_) {
    for (std::size_t row = 0; row < trace_.rows(); ++row) {
      terms.push_back(trace_.is_as_in(model, field, row));
    }
  }
}

void Likeness::add_conditions(const solver::Model& model, std::optional<logic::NodeId> except,
                              std::vector<solver::Term>& terms) {
  for (const logic::NodeId id : conditions_) {
    if (except && (lies_under(graph_, id, *except) || lies_under(graph_, *except, id))) continue;
    for (std::size_t row = 0; row < trace_.rows(); ++row) terms.push_back(is_as_in(model, id, row));
  }
}

solver::Outcome check_with_wishes(solver::Session& session, std::vector<solver::Term>& required,
                                  const std::vector<solver::Term>& wishes) {
  const solver::Outcome plain = session.check(required);
  if (plain != solver::Outcome::Sat || wishes.empty()) return plain;
  constexpr std::uint32_t kEffort = 1'000'000;
  // Takes the wishes from `from` to `to` at once if it can, and else half by half.
  const auto take = [&](const auto& self, std::size_t from, std::size_t to) -> void {
    const std::size_t before = required.size();
    for (std::size_t i = from; i < to; ++i) required.push_back(wishes[i]);
    if (session.check(required, kEffort) == solver::Outcome::Sat) return;
    required.resize(before);
    if (to - from == 1) return;
    self(self, from, (from + to) / 2);
    self(self, (from + to) / 2, to);
  };
  take(take, 0, wishes.size());
  return session.check(required);
}

}  // namespace vigil::example
