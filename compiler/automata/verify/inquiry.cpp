#include "vigil/automata/verify/inquiry.h"

#include "vigil/automata/claims/tables.h"
#include "vigil/automata/verify/terms.h"
#include "vigil/logic/variables.h"

namespace vigil::automata {
namespace {

using Strategy = logic::Strategy::Kind;

void check_nodes(const logic::Spec& spec, const std::vector<logic::NodeId>& nodes) {
  for (const logic::NodeId id : nodes) {
    require(index(id) < spec.graph.size() && !spec.graph.is_temporal(id),
            "an inquiry names what is no value on one row");
  }
}

void check_lookup(const logic::Spec& spec, const Inquiry& inquiry, const Lookup& lookup) {
  find(spec.variables, lookup.variable);
  check_nodes(spec, {lookup.rows.type, lookup.rows.condition, lookup.rest});
  check_nodes(spec, lookup.key);
  require(lookup.table || inquiry.strategy != Strategy::Tables, "a row is read at the end");
  require(lookup.table || !lookup.index, "an index has no table");
  if (!lookup.table) return;
  const Table& table = find(inquiry.tables, *lookup.table);
  require(table.rows == lookup.rows, "a table has other rows than its look-up");
  require(lookup.key.size() == (lookup.index ? find(table.indices, *lookup.index).size() : 0),
          "a key does not fit its index");
}

}  // namespace

void check_inquiry(const logic::Spec& spec, const Network& network) {
  const Inquiry& inquiry = *network.inquiry;
  const logic::Property& property = spec.properties[network.property];
  require(network.stages.empty() && network.queues.empty() && !network.per_key && !network.memo,
          "a monitor with 'judge' has nothing else but a register of triggers");
  require(property.claim == inquiry.root, "an inquiry is not that of its property");
  require(inquiry.strategy == property.strategy.kind &&
              (inquiry.strategy == Strategy::Tables ||
               inquiry.strategy == strategy_for(spec, inquiry.root)),
          "the property cannot be judged in this way", "'judge at_end' suits every one");
  find(spec.graph.intervals(), inquiry.window);
  for (const Table& table : inquiry.tables) {
    check_nodes(spec, {table.rows.type, table.rows.condition});
    check_nodes(spec, table.columns);
    for (const auto& columns : table.indices) {
      for (const std::size_t column : columns) find(table.columns, column);
    }
  }
  for (const logic::ClaimId claim : logic::claims_under(spec, inquiry.root)) {
    if (spec[claim].events.empty()) continue;
    const auto joins = inquiry.joins.find(claim);
    require(joins != inquiry.joins.end() && joins->second.size() >= spec[claim].events.size(),
            "an event has no look-up");
    for (const Join& join : joins->second) {
      require(!join.empty(), "an event has no look-up");
      for (const Lookup& lookup : join) check_lookup(spec, inquiry, lookup);
    }
  }
}

}  // namespace vigil::automata
