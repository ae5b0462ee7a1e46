#include "vigil/emit/members.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "vigil/emit/statements.h"

namespace vigil::emit {
namespace {

using step::Type;

std::string stem_of(const std::string& words) {
  constexpr std::size_t kLongest = 32;
  return snake_case(snake_case(words).substr(0, kLongest));
}

}  // namespace

Members::Members(const step::Program& program, const step::Unit& unit, const Interface& names,
                 const std::vector<Room>& rooms, Names taken)
    : scope_{program, names, unit}, unit_(unit), rooms_(rooms), taken_(std::move(taken)) {
  const std::string owner = unit.rest ? "own." : "";
  for (std::size_t i = 0; i < unit.variables.size(); ++i) {
    const step::Variable& variable = unit.variables[i];
    variables_.push_back(taken_.claim(stem_of(variable.name), "_"));
    scope_.variables.push_back((unit.shares(i) ? "" : owner) + variables_.back());
    const bool is_location = variable.type == Type::Location;
    scope_.location_types.push_back(is_location ? taken_.claim(camel_case(variable.name)) : "");
  }
  for (const step::Queue& queue : unit.queues) {
    queues_.push_back(taken_.claim(stem_of(queue.name), "_"));
    scope_.queues.push_back(owner + queues_.back());
    entry_types_.push_back(taken_.claim(camel_case(queue.name) + "Entry"));
    Names columns{"parts", "visit"};
    scope_.columns.emplace_back();
    for (const step::Local& column : queue.columns) {
      scope_.columns.back().push_back(columns.claim(stem_of(column.name)));
    }
  }
  for (const step::Tool& tool : unit.tools) {
    constexpr std::array kStems{"lowercase", "regex", "regex", "answer"};
    scope_.tools.push_back(taken_.claim(kStems.at(static_cast<std::size_t>(tool.kind)), "_"));
  }
  for (const step::Table& table : unit.tables) {
    scope_.tables.push_back(taken_.claim(stem_of(table.name + " events"), "_"));
  }
  for (const std::string& set : unit.row_sets) scope_.row_sets.push_back(taken_.claim(set, "_"));
  for (const step::Array& array : unit.arrays) {
    scope_.arrays.push_back(taken_.claim("k" + camel_case(array.name)));
  }
  for (const step::Function& helper : unit.helpers) {
    scope_.helpers.push_back(taken_.claim("run_" + helper.name));
  }
}

std::string Members::state() const {
  std::vector<std::string> paragraphs;
  paragraphs.reserve(unit_.queues.size() + 1);
  for (std::size_t i = 0; i < unit_.queues.size(); ++i) paragraphs.push_back(queue(i));
  if (!unit_.tables.empty()) paragraphs.push_back(tables());
  if (std::string text = variables(false); !text.empty()) paragraphs.push_back(std::move(text));
  return fmt::to_string(fmt::join(paragraphs, "\n"));
}

std::string Members::shared() const {
  std::string text;
  for (std::size_t i = 0; i < unit_.arrays.size(); ++i) text += array(i);
  text += variables(true);
  for (std::size_t i = 0; i < unit_.tools.size(); ++i) {
    const step::Tool& tool = unit_.tools[i];
    const std::string& name = scope_.tools[i];
    if (tool.is_regex()) {
      text += fmt::format("  vigil::Regex {}{{{}}};\n", name, string_literal(tool.pattern));
    } else if (tool.kind == step::Tool::Kind::Lower) {
      text += fmt::format("  vigil::Lowercase {};\n", name);
    } else {
      text += fmt::format("  vigil::{}Answer {};\n", scope_.names.no_heap ? "Scalar" : "", name);
    }
  }
  for (const std::string& set : scope_.row_sets) text += fmt::format("  vigil::RowSet {};\n", set);
  return text;
}

std::vector<std::string> Members::names_in_state() const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (!unit_.shares(i)) names.push_back(variables_[i]);
  }
  names.insert(names.end(), queues_.begin(), queues_.end());
  names.insert(names.end(), scope_.tables.begin(), scope_.tables.end());
  return names;
}

std::vector<std::string> Members::shared_variables() const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (unit_.shares(i)) names.push_back(variables_[i]);
  }
  return names;
}

std::string Members::queue(std::size_t id) const {
  const std::vector<std::string>& columns = scope_.columns[id];
  std::string text = fmt::format("  struct {} {{\n", entry_types_[id]);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    text += fmt::format("    {} {};\n", scalar_type(unit_.queues[id].columns[i].type), columns[i]);
  }
  text += fmt::format("    void parts(vigil::Archive& visit) {{ visit({}); }}\n  }};\n",
                      fmt::join(columns, ", "));
  if (rooms_.empty()) {
    return text + fmt::format("  vigil::{}<{}> {};\n", unit_.rest ? "SmallQueue" : "Queue",
                              entry_types_[id], queues_[id]);
  }
  return text + fmt::format("  // Its capacity is {}.\n  vigil::FixedQueue<{}, {}> {};\n",
                            rooms_[id].source, entry_types_[id], rooms_[id].entries, queues_[id]);
}

std::string Members::tables() const {
  std::string text;
  for (std::size_t i = 0; i < unit_.tables.size(); ++i) {
    std::vector<std::string> indices;
    for (const auto& columns : unit_.tables[i].indices) {
      indices.push_back(fmt::format(".indexed_by({{{}}})", fmt::join(columns, ", ")));
    }
    text += fmt::format("  vigil::EventTable {} = vigil::EventTable({}){};\n", scope_.tables[i],
                        unit_.tables[i].width, fmt::join(indices, ""));
  }
  return text;
}

std::string Members::array(std::size_t id) const {
  const std::vector<std::uint32_t>& items = unit_.arrays[id].items;
  const step::Variable any{.type = Type::Int, .least = 0, .most = std::ranges::max(items)};
  std::string text = fmt::format("  static constexpr {} {}[] = {{",
                                 integer_type(bytes_of(any, {}), false), scope_.arrays[id]);
  constexpr std::size_t kInLine = 16;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const char* gap = i % kInLine == 0 && items.size() > kInLine / 2 ? "\n      " : " ";
    text += fmt::format("{}{}{}", i > 0 ? "," : "", i > 0 || *gap == '\n' ? gap : "", items[i]);
  }
  return text + "};\n";
}

std::string Members::variables(bool shared) const {
  std::vector<std::size_t> order(unit_.variables.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t i) { return unit_.shares(i) != shared; });
  std::ranges::sort(order, {}, [&](std::size_t i) {
    return std::pair(-bytes_of(unit_.variables[i], scope_.program), i);
  });
  std::string text;
  for (const std::size_t i : order) {
    const step::Variable& variable = unit_.variables[i];
    std::string initial = "{}";
    if (variable.initial != 0) {
      initial = " = " + print(scope_, {step::Expr::Op::Integer, variable.type, variable.initial});
    }
    if (variable.type == Type::Location) {
      std::vector<std::string> locations;
      locations.reserve(variable.locations.size());
      for (const std::string& name : variable.locations)
        locations.push_back("k" + camel_case(name));
      text += fmt::format("  enum class {} : {} {{ {} }};\n", type_of(scope_, i),
                          integer_type(bytes_of(variable, scope_.program), false),
                          fmt::join(locations, ", "));
      initial = fmt::format(" = {}::{}", type_of(scope_, i), locations[0]);
    }
    text += fmt::format("  {} {}{};\n", type_of(scope_, i), variables_[i], initial);
  }
  return text;
}

std::string parts_function(const std::vector<std::string>& parts) {
  if (parts.empty()) return "  void parts(vigil::Archive&) {}\n";
  // A call for each line, since compilers limit the length of a fold expression.
  std::string text = "  void parts(vigil::Archive& visit) {\n";
  std::string line;
  for (const std::string& part : parts) {
    if (line.size() + part.size() > 86) text += "    visit(" + std::exchange(line, "") + ");\n";
    line += (line.empty() ? "" : ", ") + part;
  }
  return text + "    visit(" + line + ");\n  }\n";
}

}  // namespace vigil::emit
