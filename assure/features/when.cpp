// The context is a trace of one row, which the reference evaluator judges.
#include "vigil/features/when.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>
#include <utility>

#include "vigil/logic/print.h"
#include "vigil/reference/arithmetic.h"
#include "vigil/reference/expressions.h"

namespace vigil::features {
namespace {

using logic::NodeId;
using logic::Op;

struct Relation {
  Op op;
  const char* sign;
  Op opposite;
  Op mirrored;
};

constexpr Relation kRelations[] = {
    {Op::Equal, "==", Op::NotEqual, Op::Equal},
    {Op::NotEqual, "!=", Op::Equal, Op::NotEqual},
    {Op::Less, "<", Op::GreaterEqual, Op::Greater},
    {Op::LessEqual, "<=", Op::Greater, Op::GreaterEqual},
    {Op::Greater, ">", Op::LessEqual, Op::Less},
    {Op::GreaterEqual, ">=", Op::Less, Op::LessEqual},
};

const Relation* relation_for(Op op) {
  const Relation* found = std::ranges::find(kRelations, op, &Relation::op);
  return found == std::end(kRelations) ? nullptr : found;
}

bool is_finite_number(Value value) {
  return value.tag == Tag::Int || (value.tag == Tag::Float && std::isfinite(value.real));
}

std::string number_text(Value number) {
  return number.tag == Tag::Int ? std::to_string(number.integer) : fmt::format("{}", number.real);
}

/// In decimals where they are exact, so that 0.1 is 0.2 from 0.3.
std::string distance_text(Value a, Value b) {
  const auto exactly = [](Value number) {
    const std::string text = number_text(number);
    const bool fits = text.find('e') == std::string::npos &&
                      text.size() - std::min(text.find('.'), text.size()) <= 10;
    return fits ? trace::parse_decimal(text) : std::nullopt;
  };
  const std::optional<trace::Decimal> x = exactly(a);
  const std::optional<trace::Decimal> y = exactly(b);
  if (x && y)
    return to_string(trace::Decimal{std::max(*x, *y).billionths - std::min(*x, *y).billionths});
  return fmt::format("{:.9g}", std::fabs(static_cast<long double>(reference::as_double(a)) -
                                         reference::as_double(b)));
}

/// Empty if the value will do.
std::string expected_of(const ContextValue& given, const check::When::Allowed& allowed) {
  const auto* real = std::get_if<double>(&given.value);
  const bool fits = std::holds_alternative<bool>(given.value)          ? allowed.truth
                    : std::holds_alternative<std::string>(given.value) ? allowed.text
                    : std::holds_alternative<ContextValue::List>(given.value)
                        ? allowed.list
                        : allowed.number && (real == nullptr || !std::isnan(*real));
  if (fits) return {};
  if (allowed.number && allowed.text) return "a value";
  if (allowed.truth) return "true or false";
  if (allowed.number) return "a number";
  return !allowed.list ? "text" : allowed.text ? "text or a list" : "a list";
}

class WhenJudge {
 public:
  WhenJudge(const check::When& when, const Context& context)
      : when_(when), spec_(when.spec), values_(spec_, row_, {}, {}) {
    row_.times = {0};
    for (const logic::Field& field : spec_.fields) {
      const ContextValue* given = given_.emplace_back(context.find(field.request.name));
      row_.columns.push_back({given != nullptr ? value_for(*given) : Value()});
    }
  }

  void judge(const check::When::Part& part, FeatureId feature, std::vector<Misfit>& misfits) {
    const Reads reads = reads_of(part.condition.node);
    const std::size_t before = misfits.size();
    for (const std::size_t field : reads.all) {
      const std::string& name = spec_.fields[field].request.name;
      if (given_[field] == nullptr) {
        if (!reads.tested.contains(field)) misfits.emplace_back(Unknown{name, {feature}});
      } else if (std::string expected = expected_of(*given_[field], when_.allowed[field]);
                 !expected.empty()) {
        misfits.emplace_back(Unknown{name, {feature}, *given_[field], std::move(expected)});
      }
    }
    if (misfits.size() > before) return;
    // A regular expression that has given up has shown nothing, even under `not`.
    if (is_true(part.condition.node) && values_.gave_up() == kNoRow) return;

    Unmet unmet{feature, part.condition.text, part.span};
    for (const std::size_t field : reads.all) {
      if (given_[field] == nullptr) continue;
      unmet.values.push_back({spec_.fields[field].request.name, *given_[field]});
    }
    std::set<NodeId> seen;
    find_gaps(part.condition.node, true, seen, unmet.gaps);
    misfits.emplace_back(std::move(unmet));
  }

 private:
  struct Reads {
    std::set<std::size_t> all;
    std::set<std::size_t> tested;  ///< By `has`, which says what their absence means.
  };

  Value value_for(const ContextValue& given) {
    if (const auto* truth = std::get_if<bool>(&given.value)) return *truth;
    if (const auto* whole = std::get_if<std::int64_t>(&given.value)) return *whole;
    if (const auto* real = std::get_if<double>(&given.value)) return *real;
    if (const auto* text = std::get_if<std::string>(&given.value)) return std::string_view(*text);
    std::vector<Value> items;
    for (const ContextValue& item : std::get<ContextValue::List>(given.value)) {
      items.push_back(value_for(item));
    }
    const std::vector<Value>& kept = lists_.emplace_back(std::move(items));
    return Value::list(kept.data(), kept.size());
  }

  [[nodiscard]] Reads reads_of(NodeId root) const {
    Reads reads;
    // A node's id is greater than those of its operands, so each is met once.
    for (std::set<NodeId> pending{root}; !pending.empty();) {
      const logic::Node& node = spec_.graph[pending.extract(*pending.rbegin()).value()];
      const logic::Node& read = node.op == Op::Has ? spec_.graph[node.operands[0]] : node;
      if (const auto* field = std::get_if<logic::FieldId>(&read.detail)) {
        (node.op == Op::Has ? reads.tested : reads.all).insert(index(*field));
      }
      pending.insert(node.operands.begin(), node.operands.end());
    }
    return reads;
  }

  bool is_true(NodeId formula) { return values_.at(formula, 0).tag == Tag::True; }

  /// The comparisons that keep the formula from being as it is wanted.
  void find_gaps(NodeId id, bool wanted, std::set<NodeId>& seen, std::vector<Unmet::Gap>& gaps) {
    if (is_true(id) == wanted || !seen.insert(id).second) return;
    const logic::Node& node = spec_.graph[id];
    if (node.op == Op::Not || node.op == Op::And || node.op == Op::Or) {
      for (const NodeId operand : node.operands) {
        find_gaps(operand, wanted != (node.op == Op::Not), seen, gaps);
      }
    }
    const Relation* relation = relation_for(node.op);
    if (relation == nullptr) return;
    if (!wanted) relation = relation_for(relation->opposite);
    NodeId subject = node.operands[0];
    NodeId bound = node.operands[1];
    if (reads_of(subject).all.empty()) {
      std::swap(subject, bound);
      relation = relation_for(relation->mirrored);
    }
    const Value value = values_.at(subject, 0);
    const Value limit = values_.at(bound, 0);
    if (!is_finite_number(value) || !is_finite_number(limit)) return;
    gaps.push_back({logic::to_string(spec_, subject), number_text(value), relation->sign,
                    number_text(limit), distance_text(value, limit)});
  }

  const check::When& when_;
  const logic::Spec& spec_;
  std::vector<const ContextValue*> given_;  ///< By FieldId.
  std::deque<std::vector<Value>> lists_;
  reference::Trace row_;
  reference::Expressions values_;
};

}  // namespace

std::vector<Misfit> misfits_of(const check::When& when, FeatureId feature, const Context& context) {
  std::vector<Misfit> misfits;
  if (when.parts.empty()) return misfits;
  WhenJudge judge(when, context);
  for (const check::When::Part& part : when.parts) judge.judge(part, feature, misfits);
  return misfits;
}

}  // namespace vigil::features
