#include "vigil/emit/summary.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "vigil/emit/interface.h"
#include "vigil/emit/text.h"
#include "vigil/step/walk.h"

namespace vigil::emit {
namespace {

using step::Builtin;

std::set<Builtin> builtins_of(const step::Unit& unit) {
  std::set<Builtin> called;
  step::for_each_expr(unit, [&](const step::Expr& expr) {
    if (expr.op == step::Expr::Op::Call) called.insert(static_cast<Builtin>(expr.id));
  });
  return called;
}

bool has_variable(const step::Unit& unit, step::Type type) {
  return std::ranges::count(unit.variables, type, &step::Variable::type) > 0;
}

bool uses_floats(const step::Unit& unit) {
  const std::set<Builtin> without{Builtin::Has,          Builtin::SameText,     Builtin::OtherText,
                                  Builtin::HasSubstring, Builtin::StartsWith,   Builtin::Len,
                                  Builtin::TextBefore,   Builtin::TextNotAfter, Builtin::EndsWith,
                                  Builtin::IsNumber};
  bool spells_floats = false;
  step::for_each_statement(unit.step.body, [&](const step::Statement& statement) {
    const auto* visit = std::get_if<step::Visit>(&statement.what);
    spells_floats |= visit != nullptr && std::ranges::any_of(visit->parts, [](const auto& part) {
                       return !part.is_text && part.value.op != step::Expr::Op::Box;
                     });
  });
  // An argument may be converted to or from a float.
  const bool calls = std::ranges::count(unit.tools, step::Tool::Kind::Call, &step::Tool::kind) > 0;
  return spells_floats || calls || has_variable(unit, step::Type::Sum) ||
         !std::ranges::includes(without, builtins_of(unit));
}

void add(Budget& total, const Budget& part) {
  total.state_bytes += part.state_bytes;
  total.saved_bytes += part.saved_bytes;
  total.work = total.work && part.work ? std::optional(*total.work + *part.work) : std::nullopt;
}

/// As step::all_units numbers them. A group's own unit takes its table too.
Budget unit_budget(const Design& design, std::size_t unit) {
  const step::Program& program = design.program;
  const bool no_heap = design.options.no_heap;
  for (std::size_t i = 0; i < program.groups.size(); ++i) {
    const std::optional<KeyRoom>& room = design.key_rooms[i];
    if (unit == program.units.size() + i) {
      Budget budget =
          emit::budget_of(program, program.groups[i].lookup, design.rooms[unit], no_heap);
      add(budget, emit::budget_of(room));
      return budget;
    }
    if (std::ranges::count(program.groups[i].units, unit) > 0) {
      return emit::budget_of(program, program.units[unit], design.rooms[unit], no_heap,
                             room ? room->keys : 0);
    }
  }
  return emit::budget_of(program,
                         unit < program.units.size() ? program.units[unit] : *program.common,
                         design.rooms[unit], no_heap);
}

const char* detail_note(automata::Detail detail) {
  switch (detail) {
    case automata::Detail::First:
      return "The verdict and the first violation are exact. Later violations are reported too, "
             "but "
             "counts are not exact: one may be missed while an older obligation waits.";
    case automata::Detail::Count:
      return "Violations are counted exactly. Those that fail together may be reported as one.";
    default: return "Each violation is reported by itself.";
  }
}

std::string work_note(const std::optional<std::int64_t>& work) {
  return work ? fmt::format("at most {} tests and assignments", *work) : "no fixed limit";
}

std::vector<std::string> static_notes(const Design& design) {
  const Budget total = total_budget(design);
  std::vector<std::string> lines{
      comment(fmt::format("It never uses the heap. A Monitor takes at most {} bytes.",
                          total.state_bytes)),
      comment(
          total.work
              ? fmt::format(
                    "A step takes {}, besides the callback{}{} and the reading of texts and lists.",
                    work_note(total.work),
                    design.program.functions.empty() ? "" : ", the extern functions",
                    design.program.groups.empty() ? "" : ", the look-up and timers of keys,")
              : "A step's work is constant on average, but one step may answer any number of "
                "rows."),
      comment("Before finish(), verdict() and outcome() copy that property's bytes to the stack."),
      "//"};
  const std::vector<const step::Unit*> units = step::all_units(design.program);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const logic::Property& property = design.module.spec.properties[units[i]->property];
    const bool is_common = design.program.common && i + 1 == units.size();
    const bool is_lookup = i >= design.program.units.size() && !is_common;
    const std::string name = is_lookup ? "per " + words_of(*property.per) : property.name;
    const Budget own = unit_budget(design, i);
    lines.push_back(comment(
        fmt::format("  {}: {} bytes, {}{}", is_common ? "What they share" : name, own.state_bytes,
                    work_note(own.work), uses_floats(*units[i]) ? ", needs floating point" : "")));
    if (is_lookup) {
      const KeyRoom& room = *design.key_rooms[i - design.program.units.size()];
      lines.push_back(comment(fmt::format("    a table of {} keys, {}, of up to {} bytes each",
                                          room.keys, room.source, room.bytes)));
    }
    for (const Room& room : design.rooms[i]) {
      lines.push_back(comment(fmt::format("    a queue of {}{}, {}", room.entries,
                                          units[i]->rest ? " for each key" : "", room.source)));
    }
  }
  return lines;
}

}  // namespace

Budget total_budget(const Design& design) {
  // Five words for the clock, the rows, the flag and the callback; saved, six with the frame.
  Budget total{40, 48};
  for (std::size_t i = 0; i < design.rooms.size(); ++i) add(total, unit_budget(design, i));
  return total;
}

std::string summary(const Design& design) {
  std::vector<std::string> lines{
      comment("Make a Monitor, give it each Row with step(), and ask for a verdict()."),
      comment(detail_note(design.module.detail))};
  if (design.options.no_heap) {
    lines.emplace_back("//");
    std::ranges::move(static_notes(design), std::back_inserter(lines));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

std::string time_note(const Design& design) {
  const logic::Spec& spec = design.module.spec;
  if (!spec.clock.needed && design.timing.tick.empty())
    return "It labels violations, and may not go back.";
  const std::string& tick = design.timing.tick;
  return fmt::format("In {}. It may repeat{}, but not go back.",
                     tick.empty() ? "the units of the bounds" : tick,
                     spec.clock_wraps ? " or wrap" : "");
}

std::string field_note(const Design& design, std::size_t field, const std::string& member) {
  const logic::Spec& spec = design.module.spec;
  const std::string& name = spec.fields[field].request.name;
  std::vector<std::string> notes;
  if (spec.fields[field].spells) {
    return fmt::format("How `{}` was written, to tell keys apart by. It may be left out.", name);
  }
  if (field == clock_field(spec)) {
    notes.emplace_back(design.timing.counts_own_numbers
                           ? "The clock, as conditions read it. step() sets it."
                           : "The clock in its own numbers, as conditions read it.");
  } else if (name != member) {
    notes.push_back(fmt::format("The field `{}`.", name));
  }
  if (const std::vector<std::string>& types = spec.fields[field].request.events; !types.empty()) {
    notes.push_back(fmt::format("Read on `{}` events.", fmt::join(types, "`, `")));
  }
  const auto is_namesake = [&](const logic::Field& other) {
    return !other.spells && other.request.name == name;
  };
  if (std::ranges::count_if(spec.fields, is_namesake) > 1) {
    notes.emplace_back("It is read in several ways: set each of its members that the value fits.");
  }
  if (spec.fields[field].hold) notes.emplace_back("If missing, its last value holds.");
  return fmt::to_string(fmt::join(notes, " "));
}

std::set<std::string> runtime_needs(const Design& design) {
  std::set<std::string> headers{"archive", "clock", "fields", "outcome"};
  const bool no_heap = design.options.no_heap;
  for (const step::Unit* unit : step::all_units(design.program)) {
    const char* on_heap = unit->rest ? "small_queue" : "queue";
    if (!unit->queues.empty()) headers.insert(no_heap ? "fixed_queue" : on_heap);
    if (!builtins_of(*unit).empty()) headers.insert("sequences");
    if (builtins_of(*unit).contains(Builtin::Number)) headers.insert("number_in");
    if (has_variable(*unit, step::Type::Kept)) headers.insert("kept_archive");
    if (has_variable(*unit, step::Type::Sum)) headers.insert("exact_sum");
    if (!unit->tables.empty()) headers.insert("table_archive");
    if (!unit->row_sets.empty()) headers.insert("row_set");
    if (unit->rest) headers.insert({"keys", no_heap ? "fixed_room" : "heap_room"});
    for (const step::Tool& tool : unit->tools) {
      if (tool.kind != step::Tool::Kind::Call)
        headers.insert(tool.is_regex() ? "regex" : "lowercase");
    }
  }
  if (!design.program.functions.empty()) {
    headers.insert("extern_call");
    if (!no_heap) headers.insert("answer");
  }
  return headers;
}

}  // namespace vigil::emit
