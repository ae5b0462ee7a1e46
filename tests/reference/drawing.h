// Traces and judgements, drawn as text.
#pragma once

#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/logic/formulas.h"
#include "vigil/reference/judge.h"

namespace vigil::reference {

/// Signals and judgements are drawn with one character a row.
struct Drawing {
  logic::Spec spec;
  logic::Formulas make{spec.graph};
  logic::Property property;
  Trace trace;
  std::vector<TickRange> ranges{TickRange{}};

  /// Rows are a tick apart unless `times` is set afterwards.
  logic::NodeId field(const std::vector<Value>& rows, bool hold = false) {
    trace.columns.push_back(rows);
    trace.times.resize(rows.size());
    std::iota(trace.times.begin(), trace.times.end(), 0);
    const auto id = static_cast<logic::FieldId>(spec.fields.size());
    spec.fields.emplace_back().hold = hold;
    return spec.graph.add({logic::Op::Field, logic::Kind::Any, {}, id});
  }

  /// `1` is true, `.` false and `-` missing.
  logic::NodeId signal(std::string_view rows, bool hold = false) {
    std::vector<Value> column;
    for (const char row : rows) column.push_back(row == '-' ? Value() : Value(row == '1'));
    return apply(logic::Op::Truth, {field(column, hold)});
  }

  /// Each character is a text, but `-` is missing. The drawing must outlive the trace.
  logic::NodeId letters(std::string_view rows, bool hold = false) {
    std::vector<Value> column;
    for (const char& row : rows) column.push_back(row == '-' ? Value() : std::string_view(&row, 1));
    return field(column, hold);
  }

  /// The reference evaluator takes no notice of kinds.
  logic::NodeId apply(logic::Op op, const std::vector<logic::NodeId>& operands,
                      const decltype(logic::Node::detail)& detail = {}) {
    return spec.graph.add({op, logic::Kind::Any, operands, detail});
  }

  logic::NodeId literal(const logic::Literal& value) {
    return apply(logic::Op::Literal, {}, value);
  }

  logic::IntervalId ticks(Ticks lower, Ticks upper = INT64_MAX) {
    ranges.push_back({lower, upper});
    return static_cast<logic::IntervalId>(ranges.size() - 1);
  }

  void scope(logic::Scope::Kind kind, std::string_view q, std::string_view r) {
    property.scope.kind = kind;
    if (!q.empty()) property.scope.opens = {signal(q), "q"};
    if (!r.empty()) property.scope.closes = {signal(r), "r"};
  }

  Judgement judgement(logic::NodeId demand, End end = End::Closed) {
    property.demand.node = demand;
    return judge(spec, property, trace, ranges, end);
  }

  /// `x` is a violation and `?` is pending.
  std::string verdicts(logic::NodeId demand, End end = End::Closed) {
    const Judgement judged = judgement(demand, end);
    std::string rows(trace.times.size(), '.');
    for (const RowNumber row : judged.violations) rows[row] = 'x';
    for (const RowNumber row : judged.pending) rows[row] = '?';
    return rows;
  }
};

}  // namespace vigil::reference
