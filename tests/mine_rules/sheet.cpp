#include "mine_rules/sheet.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "vigil/check/check.h"
#include "vigil/mine_rule/english.h"
#include "vigil/mine_table/builder.h"
#include "vigil/pipeline/plan.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"

namespace vigil::testing {
namespace {

std::string brief_conditions(const mine::Conditions& conditions) {
  constexpr std::array kSigns{"=", "!=", ">=", ">", "<=", "<"};
  std::string text;
  for (const mine::Condition& it : conditions) {
    text += it.field + kSigns.at(static_cast<std::size_t>(it.test)) + it.value.text + " ";
  }
  return text;
}

}  // namespace

mine::Table Sheet::table() const {
  mine::Builder builder(fields);
  for (const std::vector<double>& row : rows) {
    std::vector<Value> values;
    values.reserve(row.size());
    for (const double cell : row) values.push_back(std::isnan(cell) ? Value() : Value(cell));
    builder.add_row(values);
  }
  mine::Table table = std::move(builder).table();
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i][0] < 'x') table.columns[i].role = mine::Role::Category;
    if (fields[i] != "key") continue;
    table.columns[i].role = mine::Role::Key;
    table.keys.push_back({{i}});
  }
  return table;
}

std::vector<mine::Rule> Sheet::rules(const mine::Options& options) const {
  return mine::mine_rules(table(), options);
}

std::vector<std::string> Sheet::mined(const mine::Options& options) const {
  std::vector<std::string> texts;
  for (const mine::Rule& rule : rules(options)) texts.push_back(brief(rule));
  std::ranges::sort(texts);
  return texts;
}

std::vector<reference::Judgement> Sheet::judge(const std::vector<mine::Rule>& rules) const {
  if (rules.empty()) return {};
  const mine::Table source = table();
  const auto checked =
      check::check_spec({"mined.vigil", mine::English(source).specification(rules)});
  if (!checked.spec) throw std::logic_error(render(checked.diagnostics.back(), checked.source));
  const logic::Spec& spec = *checked.spec;

  std::string text = "row";
  for (const std::string& field : fields) text += "," + field;
  for (const std::vector<double>& row : rows) {
    text += "\n0";
    for (const double cell : row) {
      text += "," + (std::isnan(cell) ? "" : mine::literal_of(mine::from_number(cell)).text);
    }
  }
  const run::Plan plan = pipeline::plan_of(spec);
  const auto reader = trace::open_text("sheet.csv", text + "\n", plan.schema, {});
  reference::Trace trace{.columns = std::vector<std::vector<Value>>(spec.fields.size())};
  while (const trace::Batch* batch = reader->next()) {
    trace.times.insert(trace.times.end(), batch->times, batch->times + batch->size);
    for (std::size_t field = 0; field < batch->columns.size(); ++field) {
      for (std::size_t i = 0; i < batch->size; ++i) {
        trace.columns[field].push_back(batch->columns[field][i]);
      }
    }
  }
  const auto ranges = run::bind_intervals(plan.intervals, reader->time_base());
  std::vector<reference::Judgement> judgements;
  judgements.reserve(spec.properties.size());
  for (const logic::Property& property : spec.properties) {
    judgements.push_back(reference::judge(spec, property, trace, ranges, End::Closed));
  }
  return judgements;
}

std::string brief(const mine::Rule& rule) {
  std::string text = brief_conditions(rule.when);
  if (rule.form == mine::Form::NextRow) text += "; " + brief_conditions(rule.with);
  text += "-> " + brief_conditions(rule.then);
  text.pop_back();
  return text;
}

double roll(Random& random, int most) { return static_cast<double>(random.between(0, most)); }

double fraction(Random& random) { return (1 + roll(random, 999'999'999)) / 1e9; }

double gaussian(Random& random) {
  const double radius = std::sqrt(-2 * std::log(fraction(random)));
  return radius * std::cos(2 * std::numbers::pi * fraction(random));
}

}  // namespace vigil::testing
