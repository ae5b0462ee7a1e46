#include "vigil/emit/fingerprint.h"

#include <map>
#include <utility>
#include <vector>

#include "vigil/automata/construct.h"
#include "vigil/automata/walk.h"
#include "vigil/emit/hash.h"
#include "vigil/emit/structure.h"
#include "vigil/logic/variables.h"

namespace vigil::emit {
namespace {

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

/// Whether its automata are those of the plain construction, with one table for all properties that
/// have the same key. The formulas say all that there is to say of these.
bool is_as_constructed(const Design& design) {
  const automata::Module& module = design.module;
  const Options& options = design.options;
  if (module.common) return false;
  automata::Module plain =
      construct(module.spec,
                automata::Options{module.detail, options.main, options.main, options.explains_all});
  std::map<std::pair<std::vector<logic::NodeId>, std::optional<logic::NodeId>>, std::size_t> owners;
  for (automata::Network& network : plain.networks) {
    if (!network.per_key) continue;
    automata::PerKey& per = *network.per_key;
    const auto [owner, is_new] = owners.try_emplace({per.parts, per.joins}, network.property);
    if (!is_new) per.table_of = owner->second;
  }
  std::vector<automata::Network> networks = module.networks;
  for (automata::Network& network : networks) {
    network.packed = false;
    for (automata::Automaton* automaton : automata_of(network)) automaton->code = {};
  }
  return networks == plain.networks;
}

}  // namespace

std::uint64_t fingerprint(const Design& design) {
  const automata::Module& module = design.module;
  const step::Program& program = design.program;
  const Timing& timing = design.timing;
  const logic::Spec& spec = module.spec;
  const std::vector<std::uint64_t> nodes = hash_nodes(spec, timing);
  const auto of = [&](const std::optional<logic::Condition>& condition) {
    return condition ? nodes[logic::index(condition->node)] : 0;
  };
  Hash hash;
  hash.add(design.options.no_heap, module.detail, timing.tick, spec.clock_wraps,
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
  if (!is_as_constructed(design)) hash.add(hash_structure(module, nodes, timing.ranges));
  return hash.value();
}

}  // namespace vigil::emit
