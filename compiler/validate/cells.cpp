#include "vigil/validate/cells.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

namespace vigil::validate {
namespace {

using logic::Literal;
using trace::FieldType;
using Cells = std::vector<Cell>;

constexpr std::size_t kMostValuesOfPart = 32;

/// What one predicate or value reads.
struct Mentions {
  std::set<std::size_t> columns;
  std::set<Literal> literals;
};

bool is_over_formulas(logic::Op op) { return op >= logic::Op::Not && op <= logic::Op::Excess; }

/// By column. The last has those that meet no field, but perhaps an item of a list.
std::vector<std::set<Literal>> literals_met(const logic::Spec& spec, const Sheet& sheet) {
  std::vector<std::set<Literal>> met(sheet.columns().size() + 1);
  std::vector<Mentions> mentions(spec.graph.size());
  for (std::size_t i = 0; i < mentions.size(); ++i) {
    const logic::Node& node = spec.graph[static_cast<logic::NodeId>(i)];
    if (is_over_formulas(node.op)) continue;
    auto& [columns, literals] = mentions[i];
    if (const auto* literal = std::get_if<Literal>(&node.detail)) literals.insert(*literal);
    if (const auto* id = std::get_if<logic::ConstantId>(&node.detail)) {
      const auto* literal = std::get_if<Literal>(&spec.constants[logic::index(*id)].value);
      if (literal != nullptr) literals.insert(*literal);
    }
    if (const auto* id = std::get_if<logic::FieldId>(&node.detail)) {
      const auto column = sheet.column_of(spec.fields[logic::index(*id)].request.name);
      if (column) columns.insert(*column);
    }
    for (const logic::NodeId operand : node.operands) {
      Mentions part = mentions[logic::index(operand)];
      columns.merge(part.columns);
      literals.merge(part.literals);
    }
    if (node.op == logic::Op::Negate) {
      for (const Literal& literal : std::set(literals)) {
        const auto* whole = std::get_if<std::int64_t>(&literal);
        if (whole != nullptr && *whole != INT64_MIN) literals.insert(-*whole);
        if (const auto* real = std::get_if<double>(&literal)) literals.insert(-*real);
      }
    }
    if (node.kind != logic::Kind::Formula) continue;
    for (const std::size_t column : columns) met[column].insert(literals.begin(), literals.end());
    if (columns.empty()) met.back().insert(literals.begin(), literals.end());
  }
  return met;
}

void add(Cells& cells, Cell cell) {
  if (std::ranges::find(cells, cell) == cells.end()) cells.push_back(std::move(cell));
}

void add_numbers(const trace::FieldRequest& field, const std::set<Literal>& met, Cells& cells) {
  const auto add_whole = [&](trace::Int128 number) {
    const trace::Int128 allowed = std::clamp<trace::Int128>(number, field.least, field.most);
    add(cells, {std::to_string(static_cast<std::int64_t>(allowed))});
  };
  const auto add_real = [&](double number) {
    if (field.type == FieldType::Int || !std::isfinite(number)) return;
    std::array<char, 32> digits{};
    add(cells, {{digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr}});
  };
  for (const int plain : {0, 1, 2}) add_whole(plain);
  for (const Literal& literal : met) {
    if (const auto* whole = std::get_if<std::int64_t>(&literal)) {
      for (const int step : {-1, 0, 1}) add_whole(trace::Int128{*whole} + step);
      add_real(static_cast<double>(*whole) + 0.5);
    } else if (const auto* real = std::get_if<double>(&literal)) {
      for (const double factor : {0.999, 1.0, 1.001}) add_real(*real * factor);
      const auto near = static_cast<std::int64_t>(std::clamp(*real, -1e18, 1e18));
      for (const int step : {-1, 0, 1}) add_whole(near + step);
    }
  }
}

void add_texts(const std::set<Literal>& met, Cells& cells) {
  add(cells, {"a", true});
  std::string last = "b";
  for (const Literal& literal : met) {
    if (const auto* text = std::get_if<std::string>(&literal)) add(cells, {last = *text, true});
  }
  if (cells.size() == 1) add(cells, {"b", true});
  add(cells, {last + "z", true});
}

Cells cells_of(const trace::FieldRequest& field, const std::set<Literal>& met);

/// Lists of up to three items, or records, made of what their parts may be.
void add_compounds(const trace::FieldRequest& field, const std::set<Literal>& met, Cells& cells) {
  const auto cells_for = [&](const std::string& step) {
    auto item = std::ranges::find(field.items, step, &trace::ItemRequest::step);
    if (item == field.items.end()) {
      item = std::ranges::find(field.items, trace::ItemRequest::kEach, &trace::ItemRequest::step);
    }
    if (item == field.items.end()) return cells_of({.type = FieldType::Number}, met);
    return cells_of({.type = item->type, .items = item->items}, met);
  };
  std::vector<std::pair<std::string, Cells>> parts;
  for (const trace::ItemRequest& item : field.items) {
    if (!item.step.starts_with('.')) continue;
    parts.emplace_back(as_json({item.step.substr(1), true}) + ": ", cells_for(item.step));
  }
  const bool is_list = parts.empty();
  if (is_list) {
    for (const char* step : {"[0]", "[1]", "[2]"}) parts.emplace_back("", cells_for(step));
    add(cells, {"[]"});
  }
  // Each part takes each of its values, beside equal ones and beside others.
  std::size_t values = 0;
  for (const auto& [name, choices] : parts) values = std::max(values, choices.size());
  for (std::size_t i = 0; i < 2 * std::min(values, kMostValuesOfPart); ++i) {
    std::string text;
    for (std::size_t j = 0; j < parts.size(); ++j) {
      const auto& [name, choices] = parts[j];
      text += (j > 0 ? ", " : "") + name + as_json(choices[(i / 2 + i % 2 * j) % choices.size()]);
      if (is_list) add(cells, {'[' + text + ']'});
    }
    if (!is_list) add(cells, {'{' + text + '}'});
  }
}

Cells cells_of(const trace::FieldRequest& field, const std::set<Literal>& met) {
  const auto is_text = [](const Literal& one) { return std::holds_alternative<std::string>(one); };
  Cells cells;
  if (field.type == FieldType::Bool) {
    cells = {{"false"}, {"true"}};
  } else if (field.type == FieldType::List || !field.items.empty()) {
    add_compounds(field, met, cells);
  } else if (!field.choices.empty()) {
    for (const std::string& choice : field.choices) add(cells, {choice, true});
  } else if (field.type == FieldType::Text || field.text_or_list) {
    add_texts(met, cells);
  } else {
    add_numbers(field, met, cells);
    if (field.type == FieldType::Any && std::ranges::any_of(met, is_text)) add_texts(met, cells);
  }
  cells.emplace_back();
  return cells;
}

}  // namespace

std::vector<std::vector<Cell>> cells_to_try(const logic::Spec& spec, const Sheet& sheet) {
  std::vector<std::set<Literal>> met = literals_met(spec, sheet);
  std::vector<Cells> cells;
  for (const trace::FieldRequest& field : sheet.columns()) {
    std::set<Literal>& own = met[cells.size()];
    if (!field.items.empty()) own.insert(met.back().begin(), met.back().end());
    cells.push_back(cells_of(field, own));
  }
  return cells;
}

}  // namespace vigil::validate
