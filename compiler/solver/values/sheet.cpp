#include "vigil/solver/values/sheet.h"

#include <algorithm>

#include "vigil/report/quoting.h"
#include "vigil/solver/values/comparison.h"
#include "vigil/solver/values/writing.h"
#include "vigil/trace/clock/clock_names.h"
#include "vigil/trace/names.h"

namespace vigil::solver {
namespace {

using JsonMembers = std::vector<std::pair<std::string, std::string>>;

JsonMembers clock_members(const ClockPlan& clock, std::string time) {
  JsonMembers members;
  for (const std::string& field : clock.fields) {
    const std::size_t end = &field == &clock.fields.back() ? std::string::npos : time.find(' ');
    const std::string part = time.substr(0, end);
    const bool is_number = clock.base.kind == trace::TimeBase::Kind::Numbers;
    members.emplace_back(field, is_number ? part : report::json_string(part));
    // `%e` pads a day with a space, which parts no fields.
    time.erase(0, time.find_first_not_of(' ', part.size()));
  }
  return members;
}

/// For `has(a)`, the object around `a.b` is value enough.
void give_way_to_members(JsonMembers& members, const std::string& name) {
  if (std::ranges::any_of(members, [&](auto& one) { return one.first.starts_with(name + "."); })) {
    std::erase_if(members, [&](const auto& one) { return one.first == name; });
  }
}

}  // namespace

Sheet::Sheet(ValueContext& context, std::size_t rows)
    : context_(context), clock_(plan_clock(context.spec)), counters_(rows) {
  Terms& terms = context.terms;
  const logic::Spec& spec = context.spec;
  context.assumptions.insert(clock_.assumptions.begin(), clock_.assumptions.end());
  for (std::size_t row = 0; row < rows; ++row) {
    if (row == 0 || !clock_.is_free) {
      times_.push_back(terms.integer(Int128{clock_.step} * row));
      continue;
    }
    counters_[row] = terms.variable(Sort::Int);
    const Term time = times_.emplace_back(terms.integer(clock_.quantum) * counters_[row]);
    terms.constrain(counters_[row],
                    at_most(times_[row - 1], time) && less(time, terms.integer(INT64_MAX)));
  }

  const Int128 second = clock_.is_epoch ? clock_.base.ticks_per_number : 0;
  origin_ = terms.integer(second * kFirstDate);
  if (std::ranges::any_of(spec.fields, [&](const auto& field) { return clock_.has(field); })) {
    const Term start = terms.variable(Sort::Int);
    const Term shift = terms.integer(clock_.quantum) * start;
    origin_ = origin_ + shift;
    context.wishes.push_back({Wish::Rank::Time, start, rungs_for_gap(shift)});
    std::vector<Term>& rungs = context.wishes.back().rungs;
    rungs.insert(rungs.begin(), equal(start, terms.integer(0)));
  }

  for (const logic::Variable& variable : spec.variables) {
    if (variable.event.empty()) continue;
    for (const logic::NodeId side : spec.graph[variable.is_of_type].operands) {
      const auto* id = std::get_if<logic::FieldId>(&spec.graph[side].detail);
      if (id != nullptr) event_field_ = *id;
    }
  }
}

bool Sheet::is_column(logic::FieldId id) const {
  const logic::Field& field = context_.spec.fields[index(id)];
  return !field.spells && !clock_.has(field);
}

const FreeValue& Sheet::cell(logic::FieldId id, std::size_t row) {
  // In order, so that each may wish to be like the one before.
  std::size_t next = row + 1;
  while (next > 0 && !cells_.contains({id, next - 1})) --next;
  for (; next <= row; ++next) cells_.emplace(std::pair(id, next), make_cell(id, next));
  return cells_.at({id, row});
}

FreeValue Sheet::make_cell(logic::FieldId id, std::size_t row) {
  Terms& terms = context_.terms;
  const logic::Field& field = context_.spec.fields[index(id)];
  if (field.spells) {
    context_.assumptions.insert("a key's value is always spelled the same way");
    return {Symbolic::missing(terms), {}, terms.boolean(true)};
  }
  if (clock_.has(field) && clock_.base.kind == trace::TimeBase::Kind::Numbers &&
      field.request.type != trace::FieldType::Text) {
    const Term number = (origin_ + time(row)) / terms.integer(clock_.base.ticks_per_number);
    return {Symbolic::of_number(number), {}, terms.boolean(true)};
  }
  const Symbolic* before = row == 0 ? nullptr : &cells_.at({id, row - 1}).value;
  FreeValue made = free_cell(context_, field.request, context_.places.of(id), before);
  if (trace::rank_as_clock(field.request.name) && !made.value.is_number.is_false()) {
    // It is not read as a clock, but people will take it for one.
    const Term now = made.value.number;
    const Term last = before == nullptr ? terms.integer(-1) : before->number;
    context_.wishes.push_back(
        {Wish::Rank::Time, {}, {equal(now, last + terms.integer(1)), less(last, now)}});
  }
  return made;
}

Term Sheet::matters(logic::FieldId id, std::size_t row) {
  Terms& terms = context_.terms;
  const std::vector<std::string>& events = context_.spec.fields[index(id)].request.events;
  if (events.empty() || !event_field_) return terms.boolean(true);
  std::vector<Term> types;
  types.reserve(events.size());
  for (const std::string& event : events) {
    types.push_back(are_alike(context_, cell(*event_field_, row).value,
                              Symbolic::of_text(terms.text(event)), Likeness::Equal));
  }
  return terms.any(types);
}

std::vector<Term> Sheet::rungs_for_gap(Term gap) const {
  Terms& terms = context_.terms;
  const Int128 step = clock_.step;
  const auto is = [&](Int128 ticks) { return equal(gap, terms.integer(ticks)); };
  std::vector<Term> telling;
  for (const Ticks bound : clock_.bounds)
    telling.insert(telling.end(), {is(bound), is(bound + step)});
  std::vector<Term> small;
  for (int i = 2; i <= 10; ++i) small.push_back(is(i * step));
  std::vector<Term> rungs{is(step), terms.any(telling), terms.any(small)};
  const Term moves = less(terms.integer(0), gap);
  rungs.push_back(moves && is_multiple(gap, {step}));
  if (step % 10 == 0) {
    rungs.insert(rungs.end(),
                 {is(step / 2), is(step / 10), moves && is_multiple(gap, {step / 10})});
  }
  rungs.push_back(is(0));
  for (const Int128 parts : {100, 1000, 1'000'000}) {
    if (step % parts == 0) rungs.push_back(is_multiple(gap, {step / parts}));
  }
  return rungs;
}

std::vector<logic::FieldId> Sheet::columns() const {
  std::vector<logic::FieldId> ids;
  for (std::size_t i = 0; i < context_.spec.fields.size(); ++i) {
    const auto id = static_cast<logic::FieldId>(i);
    const bool is_event = id == event_field_ || !context_.spec.fields[i].request.fallback.empty();
    if (is_column(id)) ids.insert(is_event ? ids.begin() : ids.end(), id);
  }
  return ids;
}

std::vector<Wish> Sheet::wishes(const Session& session) {
  std::vector<Wish> wishes;
  for (std::size_t row = 1; row < rows() && clock_.is_free; ++row) {
    wishes.push_back({Wish::Rank::Time, {}, rungs_for_gap(time(row) - time(row - 1))});
  }
  // Events may ask for one name in different ways, but a row has one value for it.
  const auto is_met = [&](logic::FieldId id, std::size_t row) {
    const auto found = cells_.find({id, row});
    return found != cells_.end() && std::ranges::any_of(found->second.variables, [&](Term one) {
             return session.has_met(one);
           });
  };
  std::map<std::string, std::vector<logic::FieldId>> namesakes;
  for (const logic::FieldId id : columns()) {
    auto& earlier = namesakes[trace::fold_name(context_.spec.fields[index(id)].request.name)];
    for (const logic::FieldId other : earlier) {
      for (std::size_t row = 0; row < rows(); ++row) {
        if (!is_met(id, row) && !is_met(other, row)) continue;
        const Term agree =
            are_alike(context_, cell(id, row).value, cell(other, row).value, Likeness::Same);
        const Term clash = matters(id, row) && matters(other, row);
        wishes.push_back({Wish::Rank::Real, {}, {implies(clash, agree)}});
      }
    }
    earlier.push_back(id);
  }
  return wishes;
}

Specimen Sheet::specimen(const Model& model) {
  const logic::Spec& spec = context_.spec;
  Specimen specimen;
  for (const std::string& field : clock_.fields) {
    specimen.clock += (specimen.clock.empty() ? "" : ", ") + field;
  }
  if (clock_.base.unit) specimen.time_unit = symbol(*clock_.base.unit);
  if (spec.layout.format != trace::Format::Detect) specimen.flags = "--input-format jsonl";

  std::vector<std::pair<logic::FieldId, std::size_t>> homes;
  std::map<std::string, std::size_t> positions;
  for (const logic::FieldId id : columns()) {
    const std::string& name = spec.fields[index(id)].request.name;
    const auto [entry, is_new] = positions.try_emplace(trace::fold_name(name), positions.size());
    if (is_new) specimen.columns.push_back(name);
    homes.emplace_back(id, entry->second);
  }

  ValueWriter writer(context_, model);
  for (std::size_t row = 0; row < rows(); ++row) {
    const bool is_open = !counters_[row].is_null() && !model.has_value(counters_[row]);
    const Ticks ticks =
        is_open ? specimen.rows.back().ticks + clock_.step : model.integer(time(row));
    Specimen::Row& line = specimen.rows.emplace_back();
    line.ticks = ticks;
    line.time = clock_.write(model.number(origin_).numerator + ticks);
    line.cells.resize(specimen.columns.size());
    for (const auto& [id, position] : homes) {
      if (!line.cells[position].empty() || !model.holds(matters(id, row))) continue;
      Symbolic value = cell(id, row).value;
      if (spec.fields[index(id)].request.single_precision) {
        const auto near = static_cast<double>(model.number(value.number).approximately());
        value.number = context_.terms.number(rounded(as_typed(near)));
      }
      line.cells[position] = writer.json(value, context_.places.of(id));
    }
    // What is missing is written as null, since a field that no row has is an error.
    JsonMembers members = clock_members(clock_, line.time);
    for (std::size_t i = 0; i < line.cells.size(); ++i) {
      if (!line.cells[i].empty()) members.emplace_back(specimen.columns[i], line.cells[i]);
      if (line.cells[i] == "null") line.cells[i].clear();
    }
    for (const auto& [id, position] : homes) {
      const trace::FieldRequest& request = spec.fields[index(id)].request;
      if (request.type == trace::FieldType::Any && !request.compared && !request.any_as_text &&
          !line.cells[position].empty()) {
        give_way_to_members(members, request.name);
      }
    }
    specimen.json_lines += json_object(members) + "\n";
  }
  return specimen;
}

}  // namespace vigil::solver
