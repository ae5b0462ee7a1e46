#include "vigil/emit/unit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "vigil/emit/statements.h"
#include "vigil/step/walk.h"

namespace vigil::emit {
namespace {

using Op = step::Expr::Op;
using step::Type;

/// Which of its parameters a function reads, since compilers warn of the others.
struct Needs {
  bool row = false;
  bool moment = false;
  bool ending = false;
  bool from = false;
};

Needs needs_of(const step::Function& function, bool has_fixed_queues) {
  Needs needs;
  step::for_each_expr(function.body, [&](const step::Expr& expr) {
    needs.row |= expr.op == Op::Field || expr.op == Op::Present;
    needs.moment |=
        expr.op == Op::Now || expr.op == Op::Row || expr.op == Op::Lower || expr.op == Op::Upper;
    needs.ending |= expr.op == Op::Ends;
    needs.from |= expr.op == Op::Row;
  });
  step::for_each_statement(function.body, [&](const step::Statement& statement) {
    needs.moment |= std::holds_alternative<step::Violate>(statement.what) ||
                    std::holds_alternative<step::Invoke>(statement.what) ||
                    (has_fixed_queues && std::holds_alternative<step::Push>(statement.what));
  });
  return needs;
}

std::string parameter(std::string_view type, std::string_view name, bool used) {
  return used ? fmt::format("{} {}", type, name) : std::string(type);
}

/// A call for each line, since compilers limit the length of a fold expression.
std::string visit_calls(const std::vector<std::string>& parts) {
  std::string text;
  std::string line;
  for (const std::string& part : parts) {
    if (line.size() + part.size() > 86) text += "    visit(" + std::exchange(line, "") + ");\n";
    line += (line.empty() ? "" : ", ") + part;
  }
  return text + "    visit(" + line + ");\n";
}

class Class {
 public:
  Class(const step::Program& program, const step::Unit& unit, const Interface& names,
        const std::vector<Room>& rooms)
      : scope_{program, names, unit}, unit_(unit), rooms_(rooms) {
    const auto stem = [](const std::string& words) {
      constexpr std::size_t kLongest = 32;
      return snake_case(snake_case(words).substr(0, kLongest));
    };
    for (const step::Variable& variable : unit.variables) {
      scope_.variables.push_back(taken_.claim(stem(variable.name), "_"));
      const bool is_location = variable.type == Type::Location;
      scope_.location_types.push_back(is_location ? taken_.claim(camel_case(variable.name)) : "");
    }
    for (const step::Queue& queue : unit.queues) {
      scope_.queues.push_back(taken_.claim(stem(queue.name), "_"));
      entry_types_.push_back(taken_.claim(camel_case(queue.name) + "Entry"));
      Names columns{"parts", "visit"};
      scope_.columns.emplace_back();
      for (const step::Local& column : queue.columns)
        scope_.columns.back().push_back(columns.claim(column.name));
    }
    for (const step::Function& helper : unit.helpers)
      scope_.helpers.push_back(taken_.claim("run_" + helper.name));
  }

  [[nodiscard]] std::string print(bool for_reports) const {
    std::string text = fmt::format(
        "class {} {{\n public:\n  static constexpr Property kProperty = Property::{};\n"
        "  vigil::Tally tally;\n",
        scope_.names.classes[unit_.property], scope_.names.properties.enumerators[unit_.property]);
    text += entry(unit_.step, parameter("const Row&", "row", needs(unit_.step).row) + ", ");
    text += entry(unit_.advance, "");
    text += entry(unit_.finish,
                  parameter("vigil::Ending", "ending", needs(unit_.finish).ending) + ", ");
    if (for_reports) text += report_functions();

    std::vector<std::string> parts{"tally"};
    parts.insert(parts.end(), scope_.variables.begin(), scope_.variables.end());
    parts.insert(parts.end(), scope_.queues.begin(), scope_.queues.end());
    text += "\n  void parts(vigil::Archive& visit) {\n" + visit_calls(parts) + "  }\n";
    if (parts.size() == 1) return text + "};";

    std::string hidden;
    for (std::size_t i = 0; i < unit_.helpers.size(); ++i) {
      hidden += function(scope_.helpers[i], "", unit_.helpers[i], "");
    }
    hidden += "\n" + queues() + variables();
    return text + "\n private:" + hidden + "};";
  }

 private:
  [[nodiscard]] Needs needs(const step::Function& source) const {
    return needs_of(source, !rooms_.empty());
  }

  [[nodiscard]] std::string function(const std::string& name, const std::string& parameters,
                                     const step::Function& source,
                                     const std::string& preamble) const {
    const std::string head = fmt::format("\n  void {}({}{}) {{", name, parameters,
                                         parameter("Moment&", "at", needs(source).moment));
    if (source.body.empty()) return head + "}\n";
    return head + "\n" + preamble + print_body(scope_, source, rooms_, taken_) + "  }\n";
  }

  [[nodiscard]] std::string entry(const step::Function& source,
                                  const std::string& parameters) const {
    return function(source.name, parameters, source,
                    may_stop(rooms_) ? "    if (tally.stopped()) return;\n" : "");
  }

  [[nodiscard]] std::string report_functions() const {
    Scope scope = scope_;
    scope.row = "from";
    return fmt::format(
        "\n  [[nodiscard]] std::int64_t triggers() const {{ return {}; }}\n"
        "\n  template <class Refer>\n  void undecided({}, {}) {{\n{}  }}\n",
        scope_.variables[*unit_.triggers],
        parameter("vigil::RowNumber", "from", needs(unit_.refer).from),
        parameter("Refer", "refer", !unit_.refer.body.empty()),
        print_body(scope, unit_.refer, rooms_, taken_));
  }

  [[nodiscard]] std::string queues() const {
    std::string text;
    for (std::size_t i = 0; i < unit_.queues.size(); ++i) {
      text += fmt::format("  struct {} {{\n", entry_types_[i]);
      for (std::size_t column = 0; column < scope_.columns[i].size(); ++column) {
        text += fmt::format("    {} {};\n", scalar_type(unit_.queues[i].columns[column].type),
                            scope_.columns[i][column]);
      }
      text += fmt::format("    void parts(vigil::Archive& visit) {{ visit({}); }}\n  }};\n",
                          fmt::join(scope_.columns[i], ", "));
      text +=
          rooms_.empty()
              ? fmt::format("  vigil::Queue<{}> {};\n", entry_types_[i], scope_.queues[i])
              : fmt::format("  // Its capacity is {}.\n  vigil::FixedQueue<{}, {}> {};\n",
                            rooms_[i].source, entry_types_[i], rooms_[i].entries, scope_.queues[i]);
      if (i + 1 < unit_.queues.size() || !unit_.variables.empty()) text += "\n";
    }
    return text;
  }

  [[nodiscard]] std::string variables() const {
    std::vector<std::size_t> order(unit_.variables.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) {
      return std::pair(-bytes_of(unit_.variables[i], scope_.program), i);
    });
    std::string text;
    for (const std::size_t i : order) {
      const step::Variable& variable = unit_.variables[i];
      std::string initial = "{}";
      if (variable.type == Type::Row) initial = " = vigil::kNoRow";
      if (variable.type == Type::Location) {
        std::vector<std::string> locations;
        locations.reserve(variable.locations.size());
        for (const std::string& name : variable.locations)
          locations.push_back("k" + camel_case(name));
        text += fmt::format("  enum class {} : std::uint8_t {{ {} }};\n", type_of(scope_, i),
                            fmt::join(locations, ", "));
        initial = fmt::format(" = {}::{}", type_of(scope_, i), locations[0]);
      }
      text += fmt::format("  {} {}{};\n", type_of(scope_, i), scope_.variables[i], initial);
    }
    return text;
  }

  Scope scope_;
  const step::Unit& unit_;
  const std::vector<Room>& rooms_;
  std::vector<std::string> entry_types_;
  Names taken_{"row",   "at",   "ending",  "from",   "refer",    "tally",     "parts",
               "visit", "step", "advance", "finish", "triggers", "undecided", "name_of"};
};

}  // namespace

std::string print_unit(const step::Program& program, const step::Unit& unit, const Interface& names,
                       const std::vector<Room>& rooms, bool for_reports) {
  return Class(program, unit, names, rooms).print(for_reports);
}

}  // namespace vigil::emit
