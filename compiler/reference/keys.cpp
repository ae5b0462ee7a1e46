#include "vigil/reference/keys.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>

#include "vigil/reference/arithmetic.h"
#include "vigil/reference/comparison.h"
#include "vigil/reference/evaluation.h"

namespace vigil::reference {
namespace {

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) result.append(c == '"' ? 2 : 1, c);
  return result + '"';
}

std::string spell(Value value) {
  switch (value.tag) {
    case Tag::Missing: return "null";
    case Tag::False: return "false";
    case Tag::True: return "true";
    case Tag::Int: return std::to_string(value.integer);
    case Tag::Text: return std::string(value.text());
    case Tag::Float: {
      const Value whole = round_down(value);
      if (whole.tag == Tag::Int && equal(whole, value)) return spell(whole);
      std::array<char, 32> digits{};
      return {digits.data(), std::to_chars(digits.begin(), digits.end(), value.real).ptr};
    }
    case Tag::List:
    case Tag::Record: break;
  }
  std::string items;
  for (const Value item : std::span(value.items, value.size)) {
    if (!items.empty()) items += ',';
    items += item.tag == Tag::Text ? in_quotes(item.text()) : spell(item);
  }
  return value.tag == Tag::List ? '[' + items + ']' : '{' + items + '}';
}

class Divider {
 public:
  Divider(const logic::Spec& spec, const logic::Keying& per, const Trace& trace,
          std::span<const TickRange> ranges)
      : spec_(spec),
        per_(per),
        trace_(trace),
        ranges_(ranges),
        now_(trace.times.back()),
        patience_(per.idle ? ranges[index(*per.idle)].upper : INT64_MAX) {}

  Division division() && {
    for (const auto& [key, rows] : rows_by_key()) {
      for (std::span<const RowNumber> rest = rows; !rest.empty();) {
        rest = rest.subspan(result_.traces.emplace_back(first_trace(key, rest)).rows.size());
      }
    }
    return std::move(result_);
  }

 private:
  std::map<std::string, std::vector<RowNumber>> rows_by_key() {
    Evaluation whole(spec_, trace_, ranges_, now_, End::Closed);
    std::map<std::string, std::vector<RowNumber>> rows;
    for (RowNumber row = 0; row < std::ssize(trace_.times); ++row) {
      std::vector<Value> parts;
      parts.reserve(per_.parts.size());
      for (const logic::Condition& part : per_.parts) {
        parts.push_back(whole.expressions.at(part.node, row));
      }
      if (std::ranges::none_of(parts, &Value::is_missing)) rows[key_text(parts)].push_back(row);
    }
    result_.gave_up = whole.expressions.gave_up();
    result_.fault = whole.expressions.fault();
    return rows;
  }

  /// The trace that begins with the first of a key's remaining rows.
  KeyTrace first_trace(const std::string& key, std::span<const RowNumber> rest) {
    std::vector<RowNumber> rows{rest.front()};
    for (const RowNumber row : rest.subspan(1)) {
      if (trace_.times[row] - trace_.times[rows.back()] > patience_) break;
      rows.push_back(row);
    }
    if (const std::size_t closing = closing_row(rows); closing < rows.size()) {
      rows.resize(closing + 1);
      return {key, rows, trace_.times[rows.back()], true};
    }
    const Ticks last = trace_.times[rows.back()];
    if (now_ - last > patience_) return {key, rows, last + patience_, true};
    return {key, rows, now_, false};
  }

  /// The place of the first of these rows on which `until` holds, else their number.
  std::size_t closing_row(const std::vector<RowNumber>& rows) {
    if (!per_.until) return rows.size();
    const Trace own = select(trace_, rows);
    Evaluation evaluation(spec_, own, ranges_, now_, End::Closed);
    RowNumber row = 0;
    while (row < std::ssize(rows) && !evaluation.holds(per_.until->node, row)) ++row;
    if (const RowNumber gave_up = evaluation.expressions.gave_up(); gave_up != kNoRow) {
      if (rows[gave_up] < result_.gave_up) result_.fault = evaluation.expressions.fault();
      result_.gave_up = std::min(result_.gave_up, rows[gave_up]);
    }
    return row;
  }

  const logic::Spec& spec_;
  const logic::Keying& per_;
  const Trace& trace_;
  std::span<const TickRange> ranges_;
  Ticks now_;
  Ticks patience_;  ///< How long a key may go without a row.
  Division result_;
};

}  // namespace

Division divide_by_key(const logic::Spec& spec, const logic::Keying& per, const Trace& trace,
                       std::span<const TickRange> ranges) {
  return Divider(spec, per, trace, ranges).division();
}

std::string key_text(std::span<const Value> parts) {
  if (parts.size() == 1) return spell(parts.front());
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::string part = spell(parts[i]);
    if (i > 0) text += ',';
    text += part.find_first_of(",\"") == std::string::npos ? part : in_quotes(part);
  }
  return text;
}

Trace select(const Trace& trace, std::span<const RowNumber> rows) {
  Trace selected;
  selected.columns.resize(trace.columns.size());
  for (const RowNumber row : rows) {
    selected.times.push_back(trace.times[row]);
    for (std::size_t field = 0; field < trace.columns.size(); ++field) {
      selected.columns[field].push_back(trace.columns[field][row]);
    }
  }
  return selected;
}

}  // namespace vigil::reference
