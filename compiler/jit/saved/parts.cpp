#include "vigil/jit/saved/parts.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <utility>

#include "vigil/automata/print/terms.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/trace/printable.h"

namespace vigil::jit::saved {
namespace {

using step::Type;

/// By Sort.
constexpr std::array<std::string_view, 11> kSorts{"flag",    "count",    "time",   "row",
                                                  "integer", "location", "choice", "value",
                                                  "sum",     "queue",    "table"};

std::string word_for(Sort sort) { return std::string(kSorts.at(static_cast<std::size_t>(sort))); }

Sort sort_of(Type type) {
  switch (type) {
    case Type::Bool: return Sort::Flag;
    case Type::Count: return Sort::Count;
    case Type::Time: return Sort::Time;
    case Type::Row: return Sort::Row;
    case Type::Int: return Sort::Integer;
    case Type::Choice: return Sort::Choice;
    case Type::Location: return Sort::Location;
    case Type::Value:
    case Type::Kept: return Sort::Value;
    case Type::Sum: return Sort::Sum;
    case Type::Truth:
    case Type::Mask: break;
  }
  throw InternalError("a truth or a mask is in the state");
}

Part variable_part(const step::Program& program, const CompiledUnit& code, std::size_t id,
                   const std::string& name) {
  const step::Variable& variable = code.source->variables[id];
  Part part{name, sort_of(variable.type), code.layout.variables[id], code.layout.narrow[id]};
  if (variable.type == Type::Kept) part.owner = Owner::Kept;
  if (variable.type == Type::Choice) part.labels = program.fields[variable.field].choices;
  automata::UniqueNames unique;
  for (const std::string& location : variable.locations) part.labels.push_back(unique(location));
  return part;
}

std::vector<Slot> match_labels(Reader& in, const std::vector<std::string>& labels) {
  std::map<std::string_view, Slot> positions;
  for (std::size_t i = 0; i < labels.size(); ++i) positions.emplace(labels[i], i);
  std::vector<Slot> codes;
  for (std::size_t left = in.count(); left > 0; --left) {
    const std::string_view label = in.text();
    const auto found = positions.find(label);
    if (found == positions.end()) refuse("it cannot be " + trace::excerpt(label) + " here");
    codes.push_back(found->second);
  }
  return codes;
}

bool has_labels(Sort sort) { return sort == Sort::Location || sort == Sort::Choice; }
bool has_columns(Sort sort) { return sort == Sort::Queue || sort == Sort::Table; }

}  // namespace

UnitParts parts_of(const step::Program& program, const CompiledUnit& code,
                   const step::Names& names) {
  const step::Unit& unit = *code.source;
  UnitParts parts;
  for (std::size_t i = 0; i < names.variables.size(); ++i) {
    Parts& list = unit.shares(i) ? parts.shared : parts.own;
    list.push_back(variable_part(program, code, i, names.variables[i]));
  }
  for (std::size_t i = 0; i < unit.queues.size(); ++i) {
    const step::Queue& queue = unit.queues[i];
    Part part{names.queues[i].name, Sort::Queue, code.layout.queues[i]};
    for (std::size_t j = 0; j < queue.columns.size(); ++j) {
      part.columns.push_back(
          {names.queues[i].columns[j], sort_of(queue.columns[j].type), column_offset(queue, j)});
    }
    parts.own.push_back(std::move(part));
  }
  for (std::size_t i = 0; i < unit.tables.size(); ++i) {
    Part part{names.tables[i].name, Sort::Table, i};
    for (const std::string& column : names.tables[i].columns) {
      const std::size_t slot = part.columns.size() * sizeof(Value) / sizeof(Slot);
      part.columns.push_back({column, Sort::Value, slot, {}, Owner::Table});
    }
    parts.tables.push_back(std::move(part));
  }
  return parts;
}

void declare(Writer& out, const Parts& parts) {
  out.number(parts.size());
  for (const Part& part : parts) {
    out.text(part.name);
    out.text(word_for(part.sort));
    if (has_columns(part.sort)) declare(out, part.columns);
    if (!has_labels(part.sort)) continue;
    out.number(part.labels.size());
    for (const std::string& label : part.labels) out.text(label);
  }
}

Parts match(Reader& in, Parts parts) {
  Parts matched;
  for (std::size_t left = in.count(); left > 0; --left) {
    const std::string_view name = in.text();
    const auto found = std::ranges::find(parts, name, &Part::name);
    if (found == parts.end()) refuse("these automata have no " + trace::excerpt(name));
    Part& part = matched.emplace_back(std::move(*found));
    parts.erase(found);
    within(part.name, [&] {
      const std::string_view sort = in.text();
      if (sort != word_for(part.sort)) {
        refuse("it was saved as " + trace::excerpt(sort) + ", and is '" + word_for(part.sort) +
               "'");
      }
      if (has_columns(part.sort)) part.columns = match(in, std::move(part.columns));
      if (has_labels(part.sort)) part.codes = match_labels(in, part.labels);
    });
  }
  if (!parts.empty()) refuse(parts.front().name + " was not saved");
  return matched;
}

}  // namespace vigil::jit::saved
