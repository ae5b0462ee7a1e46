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
  step::for_each_expr(unit.step.body, [&](const step::Expr& expr) {
    if (expr.op == step::Expr::Op::Call) called.insert(static_cast<Builtin>(expr.id));
  });
  return called;
}

bool uses_floats(const step::Unit& unit) {
  const std::set<Builtin> without{
      Builtin::Has,          Builtin::SameText,   Builtin::OtherText,
      Builtin::HasSubstring, Builtin::StartsWith, Builtin::EndsWith,
      Builtin::Len,          Builtin::TextBefore, Builtin::TextNotAfter};
  return !std::ranges::includes(without, builtins_of(unit));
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
      comment(total.work
                  ? fmt::format(
                        "A step takes {}, besides the callback and the reading of texts and lists.",
                        work_note(total.work))
                  : "A step's work is constant on average, but one step may answer any number of "
                    "rows."),
      comment("Before finish(), verdict() and outcome() copy that property's bytes to the stack."),
      "//"};
  for (std::size_t i = 0; i < design.program.units.size(); ++i) {
    const step::Unit& unit = design.program.units[i];
    const Budget own = budget_of(design.program, unit, design.rooms[i]);
    lines.push_back(comment(fmt::format(
        "  {}: {} bytes, {}{}", design.module.spec.properties[unit.property].name, own.state_bytes,
        work_note(own.work), uses_floats(unit) ? ", needs floating point" : "")));
    for (const Room& room : design.rooms[i]) {
      lines.push_back(comment(fmt::format("    a queue of {}, {}", room.entries, room.source)));
    }
  }
  return lines;
}

}  // namespace

Budget total_budget(const Design& design) {
  // Five words for the clock, the rows, the flag and the callback; saved, six with the frame.
  Budget total{40, 48};
  for (std::size_t i = 0; i < design.program.units.size(); ++i) {
    const Budget own = budget_of(design.program, design.program.units[i], design.rooms[i]);
    total.state_bytes += own.state_bytes;
    total.saved_bytes += own.saved_bytes;
    total.work = total.work && own.work ? std::optional(*total.work + *own.work) : std::nullopt;
  }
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
  if (field == clock_field(spec)) {
    notes.emplace_back(design.timing.counts_own_numbers
                           ? "The clock, as conditions read it. step() sets it."
                           : "The clock in its own numbers, as conditions read it.");
  } else if (name != member) {
    notes.push_back(fmt::format("The field `{}`.", name));
  }
  if (spec.fields[field].hold) notes.emplace_back("If missing, its last value holds.");
  return fmt::to_string(fmt::join(notes, " "));
}

std::set<std::string> runtime_needs(const Design& design) {
  std::set<std::string> headers{"archive", "clock", "fields", "outcome"};
  for (const step::Unit& unit : design.program.units) {
    if (!unit.queues.empty()) headers.insert(design.options.no_heap ? "fixed_queue" : "queue");
    if (!builtins_of(unit).empty()) headers.insert("sequences");
    if (std::ranges::count(unit.variables, step::Type::Kept, &step::Variable::type) > 0) {
      headers.insert("kept_archive");
    }
  }
  return headers;
}

}  // namespace vigil::emit
