#include "cases.h"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <stdexcept>

#include "vigil/logic/print.h"

namespace vigil::test {
namespace {

using logic::Spec;

void read_flag(const std::string& line, check::Options& options) {
  const std::string flag = line.substr(0, line.find(' '));
  const std::string value = line.substr(line.find(' ') + 1);
  if (flag == "bare") {
    options.bare = true;
  } else if (flag == "allow-python") {
    options.allow_python = true;
  } else if (flag == "set") {
    options.settings.emplace_back(value.substr(0, value.find('=')),
                                  value.substr(value.find('=') + 1));
  } else if (flag == "feature") {
    options.features.push_back(value);
  } else if (flag == "time") {
    options.time = value;
  } else if (flag == "time-unit") {
    options.time_unit = trace::parse_time_unit(value);
  } else if (flag == "event") {
    options.event = value;
  } else {
    throw std::invalid_argument("unknown flag: " + line);
  }
}

std::string spelt(const Diagnostic& diagnostic, const Source& source) {
  const auto place = [&](Span span) {
    const Position at = position_of(source, span.begin);
    return fmt::format("{}:{}: ", at.line, at.column);
  };
  std::string text = fmt::format(
      "{}{}: {}\n", diagnostic.span ? place(*diagnostic.span) : "",
      diagnostic.severity == Diagnostic::Severity::Error ? "error" : "warning", diagnostic.message);
  for (const auto& note : diagnostic.notes)
    text += place(note.span) + "note: " + note.message + "\n";
  return diagnostic.help.empty() ? text : text + "help: " + diagnostic.help + "\n";
}

std::string spelt(const logic::Keying& per, const Spec& spec) {
  std::vector<std::string> keys;
  keys.reserve(per.parts.size());
  for (const logic::Condition& part : per.parts) {
    const bool is_spelled = spec.graph[part.node].op == logic::Op::Spelled;
    keys.push_back((is_spelled ? "spelled " : "") + to_string(spec, part.node));
  }
  std::string text = fmt::format(" per {}", fmt::join(keys, ", "));
  if (per.until) text += " until " + to_string(spec, per.until->node);
  return per.idle ? text + " idle " + to_string(spec, *per.idle) : text;
}

std::string spelt(const ShareBound& bound) {
  constexpr std::array kRelations{"<", "<=", ">=", ">"};
  return fmt::format("; share {} {}", kRelations.at(logic::index(bound.relation)),
                     to_string(trace::Decimal{bound.billionths}));
}

std::string spelt(const logic::Event& event, const Spec& spec) {
  std::vector<std::string> members;
  members.reserve(event.members.size());
  for (const logic::VariableId id : event.members) {
    members.push_back(spec[id].event + (spec[id].name.empty() ? "" : " " + spec[id].name));
  }
  const std::string where = to_string(spec, event.where);
  return fmt::format("<{}{}>", fmt::join(members, ", "), where == "true" ? "" : " | " + where);
}

/// From its meaning, and not from its text.
std::string spelt(logic::ClaimId id, const Spec& spec) {
  using Kind = logic::Claim::Kind;
  constexpr std::array kKinds{"absent", "occurs", "after", "before", "given", "between", "since",
                              "forall", "exists", "not",   "and",    "or",    "implies", "equiv"};
  constexpr std::array kWhich{" first", " last", " each"};
  const logic::Claim& claim = spec[id];
  std::string text =
      (claim.name.empty() ? "" : claim.name + "=") + kKinds.at(logic::index(claim.kind));
  if (claim.kind >= Kind::After && claim.kind <= Kind::Given) {
    text += kWhich.at(logic::index(claim.which));
  }
  if (claim.within != logic::kUntimed) text += " " + to_string(spec, claim.within);
  if (claim.least != 1) text += fmt::format(" {}", claim.least);
  if (claim.kind == Kind::ForAll || claim.kind == Kind::Exists) {
    text += fmt::format(" {} in {}", spec[claim.item].name, to_string(spec, claim.list));
  }
  for (const logic::Event& event : claim.events) text += " " + spelt(event, spec);
  for (const logic::ClaimId part : claim.parts) text += " (" + spelt(part, spec) + ")";
  return text;
}

std::string describe_calls(const Spec& spec) {
  constexpr std::array kKinds{"formula", "bool", "number", "text", "list", "any"};
  std::string text;
  for (std::size_t i = 0; i < spec.graph.size(); ++i) {
    const auto id = static_cast<logic::NodeId>(i);
    const logic::Node& node = spec.graph[id];
    if (node.op != logic::Op::Call) continue;
    std::vector<std::string> parameters;
    for (const auto& one :
         spec.functions[index(std::get<logic::FunctionId>(node.detail))].parameters) {
      parameters.push_back(one.name + ": " + kKinds.at(logic::index(one.kind)));
    }
    text += fmt::format("call {} with ({}): {} if {}\n", to_string(spec, id),
                        fmt::join(parameters, ", "), kKinds.at(logic::index(node.kind)),
                        to_string(spec, node.operands[0]));
  }
  return text;
}

std::string spelt(const logic::Property& property, const Spec& spec) {
  if (property.claim) return property.name + ": " + spelt(*property.claim, spec) + "\n";
  constexpr std::array kScopes{"", "before ", "after ", "between ", "after-until "};
  const logic::Scope& scope = property.scope;
  std::string text = property.name + (property.per ? spelt(*property.per, spec) : "") + ": " +
                     kScopes.at(logic::index(scope.kind));
  if (scope.every_opening) text += "every ";
  if (scope.opens) text += "Q=" + to_string(spec, scope.opens->node) + " ";
  if (scope.closes) text += "R=" + to_string(spec, scope.closes->node) + " ";
  text += property.at == logic::Property::At::EveryRow ? "each row" : "first row";
  if (property.window != logic::kUntimed) text += " in " + to_string(spec, property.window);
  if (property.trigger) text += " with " + to_string(spec, property.trigger->node);
  text += ": " + to_string(spec, property.demand.node);
  if (property.sought) text += "; seeks " + to_string(spec, property.sought->node);
  if (property.probability) text += spelt(*property.probability);
  return text + "\n";
}

constexpr std::array kTypes{"bool", "number", "int", "float", "text", "list", "any"};

std::string spelt(const std::vector<trace::ItemRequest>& items) {
  std::string text;
  for (const trace::ItemRequest& item : items) {
    text +=
        fmt::format(" ({} {}{})", item.step, kTypes.at(logic::index(item.type)), spelt(item.items));
  }
  return text;
}

std::string spelt(const logic::Field& field) {
  const trace::FieldRequest& request = field.request;
  std::string text = request.name + ": " + kTypes.at(logic::index(request.type));
  if (request.least != INT64_MIN) text += fmt::format(" {}..{}", request.least, request.most);
  if (request.text_or_list) text += " text or list";
  if (request.single_precision) text += " single";
  if (!request.choices.empty()) text += fmt::format("({})", fmt::join(request.choices, "|"));
  if (!request.fallback.empty()) text += " or " + request.fallback;
  if (field.spells) text += fmt::format(" spells {}", index(*field.spells));
  if (!request.events.empty()) {
    text += fmt::format("{} on {}", spelt(request.items), fmt::join(request.events, "|"));
  }
  if (field.hold) text += " hold";
  return request.optional ? text + " optional" : text;
}

std::string spelt(const trace::ClockRequest& clock) {
  std::string text = clock.needed ? " needed" : "";
  if (clock.source == trace::ClockRequest::Source::Rows) text += " counts rows";
  if (clock.source == trace::ClockRequest::Source::Fields) {
    text += fmt::format(" from {}", fmt::join(clock.fields, ", "));
  }
  if (clock.unit) text += fmt::format(" in {}", symbol(*clock.unit));
  if (clock.needed && clock.assumes_seconds) text += " else seconds";
  if (!clock.format.empty()) text += " as " + clock.format;
  return text.empty() ? text : "clock" + text + "\n";
}

std::string spelt(const logic::Constant& constant) {
  if (const auto* duration = std::get_if<trace::Duration>(&constant.value)) {
    return fmt::format("const {} = {}\n", constant.name, to_string(*duration));
  }
  return std::visit(
      [&](const auto& value) { return fmt::format("const {} = {}\n", constant.name, value); },
      std::get<logic::Literal>(constant.value));
}

}  // namespace

std::vector<Case> read_cases(const std::filesystem::path& file) {
  std::vector<Case> cases;
  std::ifstream in(file);
  bool between = true;
  int number = 0;
  for (std::string line; std::getline(in, line);) {
    ++number;
    if (between && !line.empty()) cases.push_back({number});
    between = line.empty();
    if (line.starts_with("#> ")) {
      cases.back().expected += line.substr(3) + "\n";
    } else if (line.starts_with("#$ ")) {
      read_flag(line.substr(3), cases.back().options);
    } else if (!between) {
      cases.back().text += line + "\n";
    }
  }
  return cases;
}

std::string describe(const check::Result& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) text += spelt(diagnostic, result.source);
  if (!result.spec) return text;
  const Spec& spec = *result.spec;
  for (const logic::Property& property : spec.properties) text += spelt(property, spec);
  std::vector<std::string> fields;
  fields.reserve(spec.fields.size());
  for (const logic::Field& field : spec.fields) fields.push_back(spelt(field));
  if (!fields.empty()) text += fmt::format("fields {}\n", fmt::join(fields, ", "));
  for (const logic::Constant& constant : spec.constants) text += spelt(constant);
  for (const logic::Import& statement : spec.imports) text += statement.text + "\n";
  return text + describe_calls(spec) + spelt(spec.clock);
}

}  // namespace vigil::test
