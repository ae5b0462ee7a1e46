#include "vigil/emit/fingerprint.h"

#include <bit>
#include <string_view>
#include <type_traits>
#include <vector>

#include "vigil/logic/variables.h"
#include "vigil/monitor/archive.h"

namespace vigil::emit {
namespace {

class Hash {
 public:
  template <class... Parts>
  Hash& add(const Parts&... parts) {
    (add_one(parts), ...);
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return archive_.hash(); }

 private:
  template <class T>
  void add_one(const T& part) {
    if constexpr (std::is_convertible_v<T, std::string_view>) {
      archive_.word(part.size());
      for (const char c : part) archive_.byte(static_cast<std::uint8_t>(c));
    } else if constexpr (std::is_same_v<T, logic::Literal>) {
      archive_.word(part.index());
      std::visit([&](const auto& value) { add_one(value); }, part);
    } else if constexpr (std::is_same_v<T, double>) {
      archive_.word(std::bit_cast<std::uint64_t>(part));
    } else {
      archive_.word(static_cast<std::uint64_t>(part));
    }
  }

  Archive archive_{nullptr, 0};
};

/// By NodeId.
std::vector<std::uint64_t> hash_nodes(const logic::Spec& spec, const Timing& timing) {
  std::vector<std::uint64_t> hashes;
  for (std::size_t i = 0; i < spec.graph.size(); ++i) {
    const logic::Node& node = spec.graph[static_cast<logic::NodeId>(i)];
    Hash hash;
    hash.add(node.op);
    for (const logic::NodeId operand : node.operands) hash.add(hashes[logic::index(operand)]);
    if (const auto* literal = std::get_if<logic::Literal>(&node.detail)) {
      hash.add(*literal);
    } else if (const auto* constant = std::get_if<logic::ConstantId>(&node.detail)) {
      hash.add(std::get<logic::Literal>(spec.constants[logic::index(*constant)].value));
    } else if (const auto* id = std::get_if<logic::FieldId>(&node.detail)) {
      const logic::Field& field = spec.fields[logic::index(*id)];
      hash.add(field.request.name, field.request.type, field.request.least, field.request.most,
               field.request.single_precision, field.hold);
      for (const std::string& choice : field.request.choices) hash.add(choice);
    } else if (const auto* when = std::get_if<logic::Timing>(&node.detail)) {
      const TickRange range = timing.ranges[logic::index(when->interval)];
      hash.add(when->strict, range.lower, range.upper);
    } else if (const auto* variable = std::get_if<logic::VariableId>(&node.detail)) {
      hash.add(*variable);
    } else if (const auto* function = std::get_if<logic::FunctionId>(&node.detail)) {
      const logic::Function& called = spec.functions[logic::index(*function)];
      hash.add(called.name, called.python);
    }
    hashes.push_back(hash.value());
  }
  return hashes;
}

void add_layout(Hash& hash, const step::Unit& unit) {
  for (const step::Variable& variable : unit.variables) hash.add(variable.type);
  for (const step::Queue& queue : unit.queues) {
    hash.add(queue.columns.size());
    for (const step::Local& column : queue.columns) hash.add(column.type);
  }
}

void add_claim(Hash& hash, const logic::Spec& spec, logic::ClaimId root,
               const std::vector<std::uint64_t>& nodes, const Timing& timing) {
  for (const logic::ClaimId id : logic::claims_under(spec, root)) {
    const logic::Claim& claim = spec[id];
    hash.add(claim.kind, claim.which, claim.least, timing.ranges[logic::index(claim.within)].upper);
    if (claim.kind == logic::Claim::Kind::ForAll || claim.kind == logic::Claim::Kind::Exists) {
      hash.add(claim.item, nodes[logic::index(claim.list)]);
    }
    for (const logic::Event& event : claim.events) {
      hash.add(event.members.size(), nodes[logic::index(event.where)]);
      for (const logic::VariableId member : event.members) {
        hash.add(member, nodes[logic::index(spec[member].is_of_type)]);
      }
    }
  }
}

}  // namespace

std::uint64_t fingerprint(const automata::Module& module, const step::Program& program,
                          const Timing& timing, bool no_heap) {
  const logic::Spec& spec = module.spec;
  const std::vector<std::uint64_t> nodes = hash_nodes(spec, timing);
  const auto of = [&](const std::optional<logic::Condition>& condition) {
    return condition ? nodes[logic::index(condition->node)] : 0;
  };
  Hash hash;
  hash.add(no_heap, module.detail, timing.tick, spec.clock_wraps,
           spec.clock.source == trace::ClockRequest::Source::Rows);
  for (const step::Unit& unit : program.units) {
    const logic::Property& property = spec.properties[unit.property];
    const TickRange window = timing.ranges[logic::index(property.window)];
    hash.add(property.scope.kind, property.scope.every_opening, of(property.scope.opens),
             of(property.scope.closes), property.at, window.lower, window.upper,
             of(property.trigger), of(property.demand), unit.variables.size(), unit.queues.size());
    add_layout(hash, unit);
    if (property.claim) add_claim(hash, spec, *property.claim, nodes, timing);
    if (const auto& inquiry = module.networks[unit.property].inquiry) {
      hash.add(inquiry->strategy);
      for (const automata::Table& table : inquiry->tables) {
        hash.add(table.columns.size());
        for (const logic::NodeId column : table.columns) hash.add(nodes[logic::index(column)]);
      }
    }
    if (!property.per) continue;
    for (const logic::Condition& part : property.per->parts) hash.add(of(part));
    hash.add(property.per->parts.size(), of(property.per->until),
             property.per->idle ? timing.ranges[logic::index(*property.per->idle)].upper : -1);
  }
  for (const step::Group& group : program.groups) add_layout(hash, group.lookup);
  if (program.common) add_layout(hash, *program.common);
  return hash.value();
}

}  // namespace vigil::emit
