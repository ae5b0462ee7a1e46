#include "vigil/solver/values/symbolic_trace.h"

#include <array>
#include <map>
#include <utility>

#include "vigil/solver/values/comparison.h"
#include "vigil/solver/values/operators.h"
#include "vigil/solver/values/sheet.h"

namespace vigil::solver {
namespace {

Term is_as_modelled(const Symbolic& value, const Model& model) {
  const auto keeps = [&](Term term) { return equal(term, model.constant(term)); };
  Terms& terms = value.truth.terms();
  if (model.holds(value.is_bool)) return value.is_bool && keeps(value.truth);
  if (model.holds(value.is_number)) return value.is_number && keeps(value.number);
  if (model.holds(value.is_text)) return value.is_text && keeps(value.text);
  std::vector<Term> parts{keeps(value.is_present())};
  if (model.holds(value.is_list)) parts.push_back(value.is_list && keeps(value.length));
  for (std::size_t i = 0; i < value.items.size() && model.holds(value.has_item(i)); ++i) {
    parts.push_back(is_as_modelled(value.items[i], model));
  }
  if (model.holds(value.is_record)) {
    parts.push_back(value.is_record);
    for (const Symbolic& member : value.members) parts.push_back(is_as_modelled(member, model));
  }
  return terms.all(parts);
}

}  // namespace

struct SymbolicTrace::Parts {
  Parts(Terms& terms, const logic::Spec& spec, std::size_t rows)
      : context{terms, spec}, sheet(context, rows), operators(context) {}

  ValueContext context;
  Sheet sheet;
  Operators operators;
  std::map<std::pair<logic::NodeId, std::size_t>, Symbolic> alone;
};

SymbolicTrace::SymbolicTrace(Terms& terms, const logic::Spec& spec, std::size_t rows)
    : parts_(std::make_unique<Parts>(terms, spec, rows)) {
  // A code that a model has used must not turn into a literal's later.
  for (std::size_t i = 0; i < spec.graph.size(); ++i) {
    const logic::Literal* literal = literal_in(spec, spec.graph[static_cast<logic::NodeId>(i)]);
    if (const auto* text = std::get_if<std::string>(literal)) {
      parts_->context.codes.code_of(terms, *text);
    }
  }
}

SymbolicTrace::~SymbolicTrace() = default;

Terms& SymbolicTrace::terms() const { return parts_->context.terms; }
const logic::Spec& SymbolicTrace::spec() const { return parts_->context.spec; }
std::size_t SymbolicTrace::rows() const { return parts_->sheet.rows(); }
Term SymbolicTrace::time(std::size_t row) { return parts_->sheet.time(row); }

TickRange SymbolicTrace::range(const logic::Interval& interval) const {
  return parts_->sheet.clock().range(spec(), interval);
}

const Symbolic& SymbolicTrace::cell(logic::FieldId field, std::size_t row) {
  return parts_->sheet.cell(field, row).value;
}

Symbolic SymbolicTrace::apply(const logic::Node& node, std::span<const Symbolic> operands) {
  return parts_->operators.apply(node, operands);
}

Symbolic SymbolicTrace::apply(logic::Op op, const Symbolic& a, const Symbolic& b) {
  return apply({op, logic::Kind::Any, {}, {}}, std::array{a, b});
}

Symbolic SymbolicTrace::choose(Term condition, const Symbolic& a, const Symbolic& b) {
  return choose_value(parts_->context, condition, a, b);
}

Term SymbolicTrace::same_key(const Symbolic& a, const Symbolic& b) {
  return are_alike(parts_->context, a, b, Likeness::Exact);
}

Term SymbolicTrace::same(const Symbolic& a, const Symbolic& b) {
  return are_alike(parts_->context, a, b, Likeness::Same);
}

const Symbolic& SymbolicTrace::alone(const logic::Graph& graph, logic::NodeId id, std::size_t row) {
  using logic::Op;
  ValueContext& context = parts_->context;
  if (const auto found = parts_->alone.find({id, row}); found != parts_->alone.end()) {
    return found->second;
  }
  const logic::Node& node = graph[id];
  Symbolic value;
  if (node.op == Op::Field) {
    const auto field = std::get<logic::FieldId>(node.detail);
    if (!spec().fields[index(field)].hold) return cell(field, row);
    // What is held may be any value of the field's type, so a cell of its own stands for it.
    value =
        free_cell(context, spec().fields[index(field)].request, context.places.of(field), nullptr)
            .value;
  } else if (logic::is_window(node.op) || node.op == Op::Prev || node.op == Op::Of ||
             node.op == Op::Item || node.op == Op::Until || node.op == Op::Since ||
             node.op == Op::TimeLeft || node.op == Op::Excess) {
    value = free_value(context, node.kind, context.places.of(node)).value;
    if (node.op == Op::Sum) value = Symbolic::of_number(value.number);
    if (node.op == Op::Count) {
      const Term count = terms().variable(Sort::Int);
      terms().constrain(count, at_most(terms().integer(0), count));
      value = Symbolic::of_number(count);
    }
  } else {
    std::vector<Symbolic> operands;
    operands.reserve(node.operands.size());
    for (const logic::NodeId operand : node.operands)
      operands.push_back(alone(graph, operand, row));
    value = apply(node, operands);
  }
  return parts_->alone.emplace(std::pair(id, row), std::move(value)).first->second;
}

Term SymbolicTrace::complete(logic::FieldId field) {
  std::vector<Term> cells;
  for (std::size_t row = 0; row < rows() && !spec().fields[index(field)].spells; ++row) {
    cells.push_back(parts_->sheet.cell(field, row).is_complete);
  }
  return terms().all(cells);
}

Term SymbolicTrace::complete() {
  std::vector<Term> fields;
  fields.reserve(spec().fields.size());
  for (std::size_t i = 0; i < spec().fields.size(); ++i) {
    fields.push_back(complete(static_cast<logic::FieldId>(i)));
  }
  return terms().all(fields);
}

Term SymbolicTrace::is_as_in(const Model& model, logic::FieldId field, std::size_t row) {
  if (spec().fields[index(field)].spells || !model.holds(parts_->sheet.matters(field, row))) {
    return terms().boolean(true);
  }
  return is_as_modelled(cell(field, row), model);
}

Term SymbolicTrace::time_is_as_in(const Model& model, std::size_t row) {
  return equal(time(row), model.constant(time(row)));
}

Term SymbolicTrace::is_as_in(const Model& model) {
  std::vector<Term> parts;
  for (std::size_t row = 0; row < rows(); ++row) {
    parts.push_back(time_is_as_in(model, row));
    for (std::size_t i = 0; i < spec().fields.size(); ++i) {
      parts.push_back(is_as_in(model, static_cast<logic::FieldId>(i), row));
    }
  }
  return terms().all(parts);
}

Model SymbolicTrace::tidy_model(Session& session, std::span<const Term> assumptions) {
  std::vector<Wish> wishes = parts_->sheet.wishes(session);
  wishes.insert(wishes.end(), parts_->context.wishes.begin(), parts_->context.wishes.end());
  return grant(session, assumptions, std::move(wishes));
}

Specimen SymbolicTrace::specimen(const Model& model) { return parts_->sheet.specimen(model); }

std::vector<std::string> SymbolicTrace::unknowns() const {
  return {parts_->context.unknowns.begin(), parts_->context.unknowns.end()};
}

std::vector<std::string> SymbolicTrace::assumptions() const {
  return {parts_->context.assumptions.begin(), parts_->context.assumptions.end()};
}

}  // namespace vigil::solver
