#include "vigil/step/print.h"

#include <array>

#include "vigil/diagnostics/diagnostic.h"
#include "vigil/logic/print.h"
#include "vigil/step/common.h"
#include "vigil/step/print/expressions.h"
#include "vigil/step/print/statements.h"

namespace vigil::step {
namespace {

using logic::index;
using print::joined;
using print::literal_text;
using print::Scope;

constexpr std::array kFieldTypes{"bool", "number", "int", "float", "text", "list", "any"};
constexpr std::array kRoles{"", " scratch", " shared"};

template <class Number>
std::string numbers(const std::vector<Number>& all) {
  std::vector<std::string> parts;
  parts.reserve(all.size());
  for (const Number number : all) parts.push_back(std::to_string(number));
  return joined(parts);
}

std::string range(std::int64_t least, std::int64_t most) {
  if (least == INT64_MIN && most == INT64_MAX) return "";
  return "[" + numbers(std::vector{least, most}) + "]";
}

std::string field_type(const trace::FieldRequest& field) {
  std::vector<std::string> choices;
  choices.reserve(field.choices.size());
  for (const std::string& choice : field.choices) choices.push_back(literal_text(choice));
  return kFieldTypes.at(index(field.type)) + range(field.least, field.most) +
         (choices.empty() ? "" : "(" + joined(choices) + ")");
}

std::string variable_text(const Scope& scope, std::size_t id) {
  const Variable& variable = scope.unit.variables[id];
  std::string text = scope.variables[id] + ": " + print::name_of(variable.type) +
                     range(variable.least, variable.most);
  if (variable.type == Type::Location) text += "(" + joined(variable.locations) + ")";
  if (variable.type == Type::Choice) {
    text += "(" + print::field_name(scope.program, variable.field) + ")";
  }
  if (variable.type != Type::Value && variable.type != Type::Kept && variable.type != Type::Sum) {
    const std::size_t owner = variable.type == Type::Choice ? variable.field : id;
    text += " = " + scope.text(Expr{Expr::Op::Integer, variable.type, variable.initial,
                                    static_cast<std::uint32_t>(owner)});
  }
  return text + kRoles.at(index(variable.role));
}

std::string extent_text(const logic::Spec& spec, const automata::Extent& extent) {
  switch (extent.kind) {
    case automata::Extent::Kind::Unlimited: return "unlimited";
    case automata::Extent::Kind::Window: return "window" + to_string(spec, extent.interval);
    case automata::Extent::Kind::Ripening: return "ripening" + to_string(spec, extent.interval);
    case automata::Extent::Kind::Runs: return "runs" + to_string(spec, extent.interval);
    case automata::Extent::Kind::Lag: return "lag";
    case automata::Extent::Kind::Fixed: return "fixed " + std::to_string(extent.entries);
  }
  throw InternalError("an extent has no text");
}

std::string queue_text(const Scope& scope, std::size_t id) {
  const Queue& queue = scope.unit.queues[id];
  std::vector<std::string> columns = print::names_of("", queue.columns);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i] += ": " + print::name_of(queue.columns[i].type);
  }
  return scope.queues[id] + "(" + joined(columns) + ")" +
         (queue.run_length ? " run_length " : " ") +
         (queue.extent.expendable ? "expendable " : "") + extent_text(scope.spec, queue.extent) +
         kRoles.at(index(queue.role));
}

std::string tool_text(const Program& program, const Tool& tool) {
  switch (tool.kind) {
    case Tool::Kind::Lower: return "lower";
    case Tool::Kind::Matches: return "matches " + literal_text(tool.pattern);
    case Tool::Kind::Extract: return "extract " + literal_text(tool.pattern);
    case Tool::Kind::Call: break;
  }
  const logic::Function& function = program.functions.at(tool.function);
  return function.name.empty() ? "python " + literal_text(function.python)
                               : "extern " + function.name;
}

std::string declarations(const Scope& scope) {
  const Unit& unit = scope.unit;
  std::string text;
  const auto line = [&](const std::string& words) { text += "  " + words + "\n"; };
  for (std::size_t i = 0; i < unit.variables.size(); ++i) line("var " + variable_text(scope, i));
  for (std::size_t i = 0; i < unit.queues.size(); ++i) line("queue " + queue_text(scope, i));
  for (std::size_t i = 0; i < unit.tables.size(); ++i) {
    std::string table = scope.tables[i] + ": width " + std::to_string(unit.tables[i].width);
    for (const auto& columns : unit.tables[i].indices) table += " index(" + numbers(columns) + ")";
    line(table);
  }
  for (const std::string& set : scope.row_sets) line(set + ": rows");
  for (std::size_t i = 0; i < unit.tools.size(); ++i) {
    line("tool." + std::to_string(i) + " = " + tool_text(scope.program, unit.tools[i]));
  }
  for (std::size_t i = 0; i < unit.arrays.size(); ++i) {
    line(scope.arrays[i] + " = [" + numbers(unit.arrays[i].items) + "]");
  }
  if (unit.triggers) line("triggers " + scope.variables.at(*unit.triggers));
  if (unit.rest) {
    line("fresh if " + scope.text(unit.rest->is_fresh));
    line("wake at " + scope.text(unit.rest->wake));
  }
  return text;
}

std::string unit_text(Scope scope, const std::string& heading) {
  const Unit& unit = scope.unit;
  std::string text = "\n" + heading + (unit.packed ? " packed" : "") + " {\n" + declarations(scope);
  for (std::size_t i = 0; i < unit.helpers.size(); ++i) {
    text += function_text(scope, "helper " + scope.helpers[i], unit.helpers[i]);
  }
  const auto add = [&](const std::string& name, const Function& function) {
    if (!function.body.empty()) text += function_text(scope, name, function);
  };
  add("step", unit.step);
  if (unit.words) add("words", *unit.words);
  add("advance", unit.advance);
  add("finish", unit.finish);
  add("refer", unit.refer);
  return text + "}\n";
}

/// Each part is named by its position, so that none is written twice.
std::string hint_text(const logic::Spec& spec, const Program& program, const Hint& hint) {
  const auto name = [](std::size_t part) { return "#" + std::to_string(part); };
  const auto text_of = [&](const Outlook::Part& part) {
    const auto infix = [&](const std::string& op) { return name(part.a) + op + name(part.b); };
    switch (part.op) {
      case Outlook::Part::Op::Sieve: return "sieve." + std::to_string(part.a);
      case Outlook::Part::Op::True: return std::string("true");
      case Outlook::Part::Op::Not: return "~" + name(part.a);
      case Outlook::Part::Op::And: return infix(" & ");
      case Outlook::Part::Op::Or: return infix(" | ");
      case Outlook::Part::Op::Xor: return infix(" ^ ");
      case Outlook::Part::Op::Until: break;
    }
    return infix((part.timing.strict ? " strictly until" : " until") +
                 logic::to_string(spec, part.timing.interval) + " ");
  };
  std::vector<std::string> parts;
  for (const Outlook::Part& part : program.outlooks.at(hint.outlook).parts) {
    parts.push_back(name(parts.size()) + " = " + text_of(part));
  }
  std::string text = hint.in_order ? "foresee in_order " : "foresee ";
  text += hint.truth ? "(" : "not (";
  for (const std::string& part : parts) text += part + (&part == &parts.back() ? ")" : ", ");
  return text;
}

}  // namespace

std::string to_string(const logic::Spec& spec, const Program& program) {
  const std::vector<std::string> shared = print::distinct("shared.", program.shared);
  std::string text;
  for (std::size_t i = 0; i < program.fields.size(); ++i) {
    text += print::field_name(program, i) + ": " + field_type(program.fields[i]) + "\n";
  }
  const std::vector<Type> types = shared_types(program);
  for (std::size_t i = 0; i < shared.size(); ++i) {
    text += shared[i] + ": " + print::name_of(types[i]) + "\n";
  }
  for (std::size_t i = 0; i < program.sieves.size(); ++i) {
    const Sieve& sieve = program.sieves[i];
    text += "sieve." + std::to_string(i) + " = ";
    if (sieve.is_foreseen) {
      text += hint_text(spec, program, program.hints.at(sieve.field)) + "\n";
      continue;
    }
    if (!sieve.test) {
      text += shared.at(sieve.field) + "\n";
      continue;
    }
    text += std::string(function_name(*sieve.test)) + "(" +
            print::field_name(program, sieve.field) +
            (sieve.literal ? ", " + literal_text(*sieve.literal) : "") + ")\n";
  }

  const auto title = [&](std::size_t unit) {
    return logic::as_title(spec.properties.at(program.units.at(unit).property).name);
  };
  if (program.common) text += unit_text({spec, program, shared, *program.common}, "common");
  for (std::size_t i = 0; i < program.units.size(); ++i) {
    text += unit_text({spec, program, shared, program.units[i]}, "unit " + title(i));
  }
  for (const Group& group : program.groups) {
    std::vector<std::string> members;
    members.reserve(group.units.size());
    for (const std::size_t unit : group.units) members.push_back(title(unit));
    text += unit_text({spec, program, shared, group.lookup},
                      "keys of " + joined(members) + (group.is_forgetful ? " forgetful" : ""));
  }
  return text;
}

}  // namespace vigil::step
