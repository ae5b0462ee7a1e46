#include "vigil/emit/common.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "vigil/emit/members.h"
#include "vigil/emit/statements.h"
#include "vigil/step/lower/build.h"
#include "vigil/step/walk.h"

namespace vigil::emit {
namespace {

using Kind = step::Source::Kind;
using Op = step::Expr::Op;
using step::Type;

/// No branch is taken, lest one run that a skipped one would have ruled out.
void avoid_full_queues(step::Block& block, const Marks& marks) {
  for (step::Statement& statement : block) {
    auto* choose = std::get_if<step::Choose>(&statement.what);
    if (choose == nullptr) continue;
    std::set<std::size_t> pushed;
    for (const step::Branch& branch : choose->branches) {
      step::for_each_statement(branch.body, [&](const step::Statement& inner) {
        if (const auto* push = std::get_if<step::Push>(&inner.what)) pushed.insert(push->queue);
      });
    }
    for (const std::size_t queue : pushed) {
      const auto full =
          step::leaf(Op::Variable, Type::Bool, marks.of.at({Kind::Queue, queue}).variable);
      for (step::Branch& branch : choose->branches) {
        branch.condition = step::both(std::move(branch.condition), step::negation(full));
      }
    }
  }
}

bool is_call(const step::Unit& unit, step::Source part) {
  return part.kind == Kind::Tool && unit.tools[part.id].kind == step::Tool::Kind::Call;
}

step::Unit part_of(const step::Unit& unit, const std::vector<step::Source>& sources) {
  step::Unit part;
  for (const auto [kind, id] : sources) {
    if (kind == Kind::Tool) part.tools.push_back(unit.tools[id]);
    if (kind == Kind::Queue) part.queues.push_back(unit.queues[id]);
    if (kind == Kind::Variable) part.variables.push_back(unit.variables[id]);
  }
  return part;
}

}  // namespace

Marks add_marks(step::Program& program, bool no_heap) {
  Marks marks;
  if (!program.common) return marks;
  marks.stops = step::sources_of(program);
  step::Unit& unit = *program.common;
  const auto add = [&](step::Source part, const std::string& name) {
    marks.of[part] = {unit.variables.size(), program.shared.size()};
    const step::Expr flag = step::leaf(Op::Shared, Type::Bool, program.shared.size());
    program.shared.push_back(name);
    unit.step.body.push_back({step::Assign{flag, step::add_variable(unit, {name, Type::Bool})}});
  };
  for (std::size_t i = 0; i < unit.tools.size(); ++i) {
    if (!unit.tools[i].may_fail()) continue;
    add({Kind::Tool, i}, unit.tools[i].is_regex() ? "regex gave up" : "call failed");
  }
  for (std::size_t i = 0; no_heap && i < unit.queues.size(); ++i) {
    add({Kind::Queue, i}, unit.queues[i].name + " was full");
  }
  for (std::vector<step::Source>& sources : marks.stops) {
    std::erase_if(sources, [&](step::Source part) { return !marks.of.contains(part); });
  }
  if (!no_heap) return marks;
  avoid_full_queues(unit.step.body, marks);
  for (step::Function& helper : unit.helpers) avoid_full_queues(helper.body, marks);
  return marks;
}

std::vector<Room> room_for_common(const Design& design, std::vector<Diagnostic>& diagnostics) {
  const logic::Spec& spec = design.module.spec;
  const step::Unit& common = *design.program.common;
  std::vector<Diagnostic> own;
  std::vector<Room> rooms = room_for(spec, common, design.timing, design.options, own);
  if (own.empty()) return rooms;

  const std::vector<std::vector<step::Source>> sources = step::sources_of(design.program);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto is_about_it = [&](const Diagnostic& said) {
      return said.span && said.span->begin == spec.properties[i].span.begin;
    };
    if (std::ranges::any_of(diagnostics, is_about_it)) continue;
    step::Unit part = part_of(common, sources[i]);
    part.property = i;
    room_for(spec, part, design.timing, design.options, diagnostics);
  }
  if (std::ranges::count(diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity) == 0) {
    diagnostics.insert(diagnostics.end(), own.begin(), own.end());
  }
  return rooms;
}

std::string print_common(const Design& design, const Interface& names) {
  const step::Program& program = design.program;
  const step::Unit& unit = *program.common;
  const std::vector<Room>& rooms = design.rooms.back();
  const Members members(program, unit, names, rooms,
                        {"row", "at", "facts", "parts", "visit", "step", "name_of"});
  const Scope& scope = members.scope();

  std::string facts;
  const std::vector<Type> types = step::shared_types(program);
  for (std::size_t i = 0; i < types.size(); ++i) {
    facts += fmt::format("  {} {}{{}};\n", scalar_type(types[i]), names.shared[i]);
  }
  std::string reasons;
  for (const auto& [part, mark] : names.marks.of) {
    if (!is_call(unit, part)) continue;
    const std::string& why = names.reasons.at(mark.flag);
    facts += fmt::format("  std::string_view {}{{}};\n", why);
    reasons += fmt::format("    facts.{} = {}.fault();\n", why, scope.tools[part.id]);
  }
  std::string helpers;
  for (std::size_t i = 0; i < unit.helpers.size(); ++i) {
    helpers +=
        fmt::format("  void {}([[maybe_unused]] const Moment& at) {{\n{}  }}\n\n", scope.helpers[i],
                    print_body(scope, unit.helpers[i], rooms, members.taken()));
  }
  const std::string hidden = helpers + members.state() + members.shared();

  return fmt::format(
      R"(// A row, and what is worked out from it once for several properties.
struct Facts {{
  const Row& row;
{facts}}};

class Common {{
 public:
  void step(Facts& facts, [[maybe_unused]] const Moment& at) {{
    [[maybe_unused]] const Row& row = facts.row;
{step}{reasons}  }}

{parts}{hidden}}};)",
      fmt::arg("facts", facts), fmt::arg("reasons", reasons),
      fmt::arg("step", print_body(scope, unit.step, rooms, members.taken())),
      fmt::arg("parts", parts_function(members.names_in_state())),
      fmt::arg("hidden", hidden.empty() ? "" : "\n private:\n" + hidden));
}

RowParameter row_parameter(const step::Program& program, bool reads_row, bool reads_facts) {
  if (!program.common) return {reads_row ? "const Row& row" : "const Row&", ""};
  return {reads_row || reads_facts ? "const Facts& facts" : "const Facts&",
          reads_row ? "    const Row& row = facts.row;\n" : ""};
}

std::string print_stops(const step::Program& program, const Interface& names, std::size_t property,
                        const std::string& automata) {
  if (!program.common) return "";
  const bool is_inside = automata.empty();
  const std::string tally = is_inside ? "tally" : automata + ".tally";
  std::string text;
  for (const step::Source part : names.marks.stops[property]) {
    const std::size_t flag = names.marks.of.at(part).flag;
    const std::string stop =
        part.kind == Kind::Queue
            ? fmt::format("at.overflow({}, vigil::Health::Stopped)", tally)
            : fmt::format(
                  "at.give_up({}, at.row{})", is_inside ? "*this" : automata,
                  is_call(*program.common, part) ? ", facts." + names.reasons.at(flag) : "");
    text += is_inside ? fmt::format("    if (facts.{}) return {};\n", names.shared[flag], stop)
                      : fmt::format("    if (facts.{} && !{}.stopped()) {};\n", names.shared[flag],
                                    tally, stop);
  }
  return text;
}

}  // namespace vigil::emit
