#include "solver/recording.h"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "vigil/check/check.h"
#include "vigil/monitor/verdict.h"
#include "vigil/pipeline/plan.h"
#include "vigil/reference/judge.h"
#include "vigil/reference/keys.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"

namespace vigil::solver {
namespace {

/// A symbolic record has only the members that the specification reads, so no others are compared.
Term is_just(SymbolicTrace& symbolic, const Symbolic& cell, Value value) {
  Terms& terms = symbolic.terms();
  // Where nothing looks inside a list or a record the solver needs none, and a text stands in.
  if (value.has_items() && (value.tag == Tag::List ? cell.is_list : cell.is_record).is_false()) {
    return is_just(symbolic, cell, std::string_view(reference::key_text({&value, 1})));
  }
  switch (value.tag) {
    case Tag::Missing: return cell.is_missing();
    case Tag::False: return cell.is_bool && !cell.truth;
    case Tag::True: return cell.is_bool && cell.truth;
    case Tag::Int: return cell.is_number && equal(cell.number, terms.integer(value.integer));
    case Tag::Float:
      return cell.is_number &&
             equal(cell.number, terms.number(Rational::spelling(value.real).value()));
    case Tag::Text: {
      const logic::Literal text = std::string(value.text());
      return symbolic.same(cell,
                           symbolic.apply({logic::Op::Literal, logic::Kind::Text, {}, text}, {}));
    }
    case Tag::List: {
      Term all = cell.is_list && equal(cell.length, terms.integer(value.size));
      for (std::size_t i = 0; i < value.size; ++i) {
        all = all && is_just(symbolic, cell.items.at(i), value.items[i]);
      }
      return all;
    }
    case Tag::Record: break;
  }
  Term all = cell.is_record;
  for (std::size_t i = 0; i < value.size; i += 2) {
    const auto name = std::ranges::find(cell.names, value.items[i].text());
    if (name == cell.names.end()) continue;
    all = all && is_just(symbolic, cell.members[name - cell.names.begin()], value.items[i + 1]);
  }
  return all;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Finding& finding) {
  out << (finding.holds ? "holds" : "fails") << ", " << finding.triggers << " triggers, blames";
  for (const RowNumber row : finding.violations) out << ' ' << row;
  return out;
}

logic::Spec checked_spec(const std::string& text) {
  check::Result checked = check::check_spec({"test.vigil", text});
  if (checked.spec) return std::move(*checked.spec);
  throw std::runtime_error(render(checked.diagnostics.at(0), checked.source));
}

Recording::Recording(const logic::Spec& spec, const std::string& text) : spec_(spec) {
  const run::Plan plan = pipeline::plan_of(spec);
  const auto reader = trace::open_text("test.jsonl", text, plan.schema, {});
  trace.columns.resize(spec.fields.size());
  while (const trace::Batch* batch = reader->next()) {
    trace.times.insert(trace.times.end(), batch->times, batch->times + batch->size);
    for (std::size_t field = 0; field < batch->columns.size(); ++field) {
      for (std::size_t i = 0; i < batch->size; ++i) {
        trace.columns[field].push_back(owned_.emplace_back(batch->columns[field][i]).value());
      }
    }
  }
  ranges_ = run::bind_intervals(plan.intervals, reader->time_base());
  unit = reader->time_base().ticks_per_number;
}

Finding Recording::judge(std::size_t property, const reference::Trace& other) const {
  const logic::Property& stated = spec_.properties[property];
  reference::Judgement judged = reference::judge(spec_, stated, other, ranges_, End::Closed);
  const Verdict verdict = verdict_on({std::ssize(judged.violations), 0, judged.triggers},
                                     stated.probability ? &*stated.probability : nullptr);
  return {verdict == Verdict::Holds, std::move(judged.violations), judged.triggers};
}

Term Recording::has_cells(SymbolicTrace& symbolic, std::size_t row, std::size_t own_row) const {
  std::vector<Term> cells;
  for (std::size_t field = 0; field < spec_.fields.size(); ++field) {
    if (spec_.fields[field].spells) continue;  // The other field settles it.
    const Symbolic& cell = symbolic.cell(static_cast<logic::FieldId>(field), row);
    cells.push_back(is_just(symbolic, cell, trace.columns[field][own_row]));
  }
  return symbolic.terms().all(cells);
}

Term Recording::duration(SymbolicTrace& symbolic, Ticks ticks) const {
  logic::Interval one;
  one.lower.length.amount = {trace::Decimal::kOne};
  return symbolic.terms().number(Rational::of(Int128{ticks} * symbolic.range(one).lower, unit));
}

Finding finding_in(const Model& model, Unrolling& unrolling, std::size_t property,
                   std::size_t rows) {
  Finding finding{model.holds(unrolling.holds(property))};
  for (std::size_t row = 0; row < rows; ++row) {
    if (model.holds(unrolling.violated(property, row))) {
      finding.violations.push_back(static_cast<RowNumber>(row));
    }
    if (model.holds(unrolling.triggered(property, row))) ++finding.triggers;
  }
  return finding;
}

bool is_encoded_exactly(const logic::Spec& spec, std::size_t property) {
  Terms terms;
  SymbolicTrace symbolic(terms, spec, 7);
  Unrolling(spec, symbolic).holds(property);
  return symbolic.unknowns().empty();
}

}  // namespace vigil::solver
