#include "vigil/change/meaning.h"

#include <bit>
#include <map>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "vigil/change/references.h"
#include "vigil/logic/readings.h"

namespace vigil::change {
namespace {

using logic::index;

/// Each value ends itself, and each list gives its size, so no two meanings are written alike. A
/// node is written once, in `definitions_`, and then goes by its number there.
class MeaningWriter {
 public:
  explicit MeaningWriter(const logic::Spec& spec) : spec_(spec) {}

  template <class Subject>
  std::string of(const Subject& subject) && {
    put(subject);
    return definitions_ + text_;
  }

 private:
  template <class... Parts>
  void put_all(const Parts&... parts) {
    (put(parts), ...);
  }

  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  void put(T number) {
    text_ += std::to_string(static_cast<std::int64_t>(number)) + ' ';
  }
  void put(double real) { put(std::bit_cast<std::int64_t>(real)); }
  void put(const std::string& text) {
    put(text.size());
    text_ += text;
  }
  template <class T>
  void put(const std::optional<T>& maybe) {
    put(maybe.has_value());
    if (maybe) put(*maybe);
  }
  template <class T>
  void put(const std::vector<T>& items) {
    put(items.size());
    for (const T& item : items) put(item);
  }
  template <class... Ts>
  void put(const std::variant<Ts...>& choice) {
    put(choice.index());
    std::visit([&](const auto& chosen) { put(chosen); }, choice);
  }
  void put(std::monostate /*nothing*/) {}

  /// 1s is 1000ms.
  void put(const trace::Duration& length) {
    const trace::Int128 amount = length.amount.billionths;
    const std::int64_t unit = length.unit ? trace::nanoseconds_in(*length.unit) : 1;
    trace::Int128 scaled = 0;
    const bool is_vast = __builtin_mul_overflow(amount, unit, &scaled);
    if (is_vast) scaled = amount;
    put_all(amount != 0 && length.unit, is_vast ? unit : 0, static_cast<std::int64_t>(scaled >> 64),
            static_cast<std::int64_t>(scaled));
  }
  void put(const logic::Bound& bound) { put_all(bound.length, bound.open); }
  void put(logic::IntervalId id) { put_all(spec_.graph[id].lower, spec_.graph[id].upper); }
  void put(logic::Timing timing) { put_all(timing.interval, timing.strict); }

  void put(logic::FieldId id) {
    const logic::Field& field = spec_.fields[index(id)];
    const trace::FieldRequest& request = field.request;
    put_all(request.name, request.fallback, field.hold, field.declared);
    if (!field.declared) return;
    put_all(request.type, request.least, request.most, request.single_precision, request.choices);
  }
  void put(const logic::Function::Parameter& parameter) { put(parameter.type); }
  void put(logic::FunctionId id) {
    const logic::Function& function = spec_.functions[index(id)];
    put_all(function.name, function.python, function.parameters, function.result_type);
    if (function.python.empty()) return;
    for (const logic::Function::Parameter& parameter : function.parameters) put(parameter.name);
    put(spec_.imports);
  }
  void put(const logic::Import& statement) { put(statement.text); }
  void put(logic::VariableId id) {
    const logic::Variable& variable = spec_[id];
    put_all(variables_.try_emplace(id, variables_.size()).first->second, variable.event);
    if (!variable.event.empty()) put(variable.is_of_type);
  }

  void put(logic::NodeId id) { put(number_of(id)); }

  std::size_t number_of(logic::NodeId id) {
    if (const auto known = numbers_.find(id); known != numbers_.end()) return known->second;
    const logic::Node& node = spec_.graph[id];
    // Whether a key is read a second time depends on what other properties do with its field.
    if (node.op == logic::Op::Spelled) return number_of(node.operands.back());
    if (node.op == logic::Op::Whole && !logic::reads_other_rows(spec_, node.operands.front())) {
      return number_of(node.operands.front());
    }

    std::string outer = std::exchange(text_, {});
    if (const auto* constant = std::get_if<logic::ConstantId>(&node.detail)) {
      const auto& value = std::get<logic::Literal>(spec_.constants[index(*constant)].value);
      put_all(logic::Op::Literal, node.operands, decltype(node.detail)(value));
    } else {
      put_all(node.op, node.operands, node.detail);
    }
    const auto [entry, is_new] = written_.try_emplace(std::move(text_), written_.size());
    if (is_new) definitions_ += entry->first + '\n';
    text_ = std::move(outer);
    return numbers_[id] = entry->second;
  }

  void put(const logic::Condition& condition) { put(condition.node); }
  void put(const logic::Event& event) { put_all(event.members, event.where); }
  void put(logic::ClaimId id) {
    const logic::Claim& claim = spec_[id];
    put_all(claim.kind, claim.events, claim.which, claim.within, claim.least);
    if (ranges_over_items(claim)) put_all(claim.item, claim.list);
    put(claim.parts);
  }
  void put(const logic::Keying& per) { put_all(per.parts, per.until, per.idle, per.joins); }
  void put(const ShareBound& bound) { put_all(bound.relation, bound.billionths); }
  void put(const logic::Property& property) {
    const logic::Scope& scope = property.scope;
    put_all(scope.kind, scope.opens, scope.closes, scope.every_opening, property.at,
            property.window, property.trigger, property.demand, property.per, property.probability,
            property.claim);
  }

  const logic::Spec& spec_;
  std::string text_;
  std::string definitions_;
  std::map<logic::NodeId, std::size_t> numbers_;
  std::map<std::string, std::size_t> written_;
  std::map<logic::VariableId, std::size_t> variables_;
};

}  // namespace

std::string meaning_of(const logic::Spec& spec, const logic::Property& property) {
  return MeaningWriter(spec).of(property);
}

std::string meaning_of(const logic::Spec& spec, logic::NodeId node) {
  return MeaningWriter(spec).of(node);
}

}  // namespace vigil::change
