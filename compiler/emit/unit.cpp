#include "vigil/emit/unit.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "vigil/emit/common.h"
#include "vigil/emit/members.h"
#include "vigil/emit/statements.h"
#include "vigil/step/walk.h"

namespace vigil::emit {
namespace {

using Op = step::Expr::Op;

/// Which of its parameters a function reads, since compilers warn of the others.
struct Needs {
  bool own = false;
  bool row = false;
  bool facts = false;
  bool moment = false;
  bool ending = false;
  bool from = false;

  void note(const step::Unit& unit, const step::Expr& expr) {
    own |= expr.op == Op::Size || expr.op == Op::Cell || expr.op == Op::Total ||
           expr.op == Op::Average || (expr.op == Op::Variable && !unit.shares(expr.id));
    row |= expr.op == Op::Field || expr.op == Op::Present;
    facts |= expr.op == Op::Shared;
    moment |=
        expr.op == Op::Now || expr.op == Op::Row || expr.op == Op::Lower || expr.op == Op::Upper;
    ending |= expr.op == Op::Ends;
    from |= expr.op == Op::Row;
  }
};

template <class... Kinds>
bool is_one_of(const step::Statement& statement) {
  return (std::holds_alternative<Kinds>(statement.what) || ...);
}

Needs needs_of(const step::Unit& unit, const step::Function& function, bool has_fixed_queues) {
  using namespace step;
  Needs needs;
  for_each_expr(function.body, [&](const Expr& expr) { needs.note(unit, expr); });
  for_each_statement(function.body, [&](const Statement& statement) {
    const auto* use = std::get_if<Use>(&statement.what);
    needs.own |= is_one_of<Push, Pop, Clear, Accumulate, Invoke, EndKey>(statement);
    needs.moment |= is_one_of<Violate, Invoke, EndKey, Append, Tell>(statement) ||
                    (has_fixed_queues && is_one_of<Push>(statement)) ||
                    (use != nullptr && unit.tools[use->tool].may_fail());
  });
  return needs;
}

std::string parameter(std::string_view type, std::string_view name, bool used) {
  return used ? fmt::format("{} {}", type, name) : std::string(type);
}

std::string indented(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((i == 0 || text[i - 1] == '\n') && text[i] != '\n') result += "  ";
    result += text[i];
  }
  return result;
}

class Class {
 public:
  Class(const step::Program& program, const step::Unit& unit, const Interface& names,
        const std::vector<Room>& rooms)
      : members_(program, unit, names, rooms,
                 {"row", "at", "ending", "from", "refer", "tally", "parts", "visit", "step",
                  "advance", "finish", "triggers", "undecided", "name_of", "own", "is_fresh",
                  "wake_time", "facts"}),
        scope_(members_.scope()),
        unit_(unit),
        rooms_(rooms),
        // The group stops a unit that has keys.
        stops_(unit.rest ? "" : print_stops(program, names, unit.property)) {
    for (std::string& type : scope_.location_types) type.insert(0, unit.rest ? "Slice::" : "");
  }

  [[nodiscard]] std::string print(bool for_reports) const {
    std::string text = fmt::format(
        "class {} {{\n public:\n  static constexpr Property kProperty = Property::{};\n"
        "  vigil::Tally tally;\n",
        scope_.names.classes[unit_.property], scope_.names.properties.enumerators[unit_.property]);
    if (!unit_.tables.empty()) text += "  static constexpr bool kHasTables = true;\n";
    if (unit_.rest) text += slice();
    const Needs in_step = needs(unit_.step);
    const RowParameter row = row_parameter(scope_.program, in_step.row, in_step.facts);
    text += entry(unit_.step, row.declaration + ", ", stops_ + row.preamble);
    text += entry(unit_.advance, "");
    text += entry(unit_.finish,
                  parameter("vigil::Ending", "ending", needs(unit_.finish).ending) + ", ");
    if (unit_.rest) text += rest_functions();
    if (unit_.triggers) {
      text += fmt::format("\n  [[nodiscard]] std::int64_t triggers() const {{ return {}; }}\n",
                          scope_.variables[*unit_.triggers]);
    }
    if (for_reports) text += undecided();

    std::vector<std::string> parts =
        unit_.rest ? members_.shared_variables() : members_.names_in_state();
    parts.insert(parts.begin(), "tally");
    text += "\n" + parts_function(parts);

    std::string hidden;
    for (std::size_t i = 0; i < unit_.helpers.size(); ++i) {
      hidden += function(scope_.helpers[i], "", unit_.helpers[i], "");
    }
    const std::string data = (unit_.rest ? "" : members_.state()) + members_.shared();
    if (!data.empty()) hidden += "\n" + data;
    return text + (hidden.empty() ? "" : "\n private:" + hidden) + "};";
  }

 private:
  [[nodiscard]] Needs needs(const step::Function& source) const {
    Needs used = needs_of(unit_, source, !rooms_.empty());
    used.moment |= &source == &unit_.step && !stops_.empty();
    return used;
  }

  [[nodiscard]] std::string own(const Needs& needs) const {
    return unit_.rest ? parameter("Slice&", "own", needs.own) + ", " : "";
  }

  [[nodiscard]] std::string slice() const {
    const std::string state = members_.state();
    return "\n  /// The state of one key.\n  struct Slice {\n" +
           indented(state + (state.empty() ? "" : "\n") +
                    parts_function(members_.names_in_state())) +
           "  };\n";
  }

  [[nodiscard]] std::string function(const std::string& name, const std::string& parameters,
                                     const step::Function& source,
                                     const std::string& preamble) const {
    const Needs used = needs(source);
    const std::string head =
        fmt::format("\n  void {}({}{}{}) {{", name, own(used), parameters,
                    parameter(unit_.rest ? "KeyMoment&" : "Moment&", "at", used.moment));
    if (source.body.empty()) return head + "}\n";
    return head + "\n" + preamble + print_body(scope_, source, rooms_, members_.taken()) + "  }\n";
  }

  [[nodiscard]] std::string entry(const step::Function& source, const std::string& parameters,
                                  const std::string& preamble = "") const {
    // What stops the look-up of a key stops its properties.
    const bool stops = may_stop(unit_, rooms_) || unit_.rest || !stops_.empty();
    return function(source.name, parameters, source,
                    (stops ? "    if (tally.stopped()) return;\n" : "") + preamble);
  }

  [[nodiscard]] std::string rest_functions() const {
    Needs fresh;
    Needs wake;
    step::for_each_expr(unit_.rest->is_fresh, [&](const auto& expr) { fresh.note(unit_, expr); });
    step::for_each_expr(unit_.rest->wake, [&](const auto& expr) { wake.note(unit_, expr); });
    return fmt::format(
        "\n  static bool is_fresh({}) {{\n{}  }}\n"
        "\n  static vigil::Ticks wake_time({}{}) {{\n{}  }}\n",
        parameter("const Slice&", "own", fresh.own), print_return(scope_, unit_.rest->is_fresh),
        own(wake), parameter("const KeyMoment&", "at", wake.moment),
        print_return(scope_, unit_.rest->wake));
  }

  [[nodiscard]] std::string undecided() const {
    Scope scope = scope_;
    scope.row = "from";
    return fmt::format("\n  template <class Refer>\n  void undecided({}{}, {}) {{\n{}  }}\n",
                       own(needs(unit_.refer)),
                       parameter("vigil::RowNumber", "from", needs(unit_.refer).from),
                       parameter("Refer", "refer", !unit_.refer.body.empty()),
                       print_body(scope, unit_.refer, rooms_, members_.taken()));
  }

  Members members_;
  Scope scope_;
  const step::Unit& unit_;
  const std::vector<Room>& rooms_;
  std::string stops_;
};

}  // namespace

std::string print_unit(const step::Program& program, const step::Unit& unit, const Interface& names,
                       const std::vector<Room>& rooms, bool for_reports) {
  return Class(program, unit, names, rooms).print(for_reports);
}

}  // namespace vigil::emit
