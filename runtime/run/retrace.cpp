#include "vigil/run/retrace.h"

#include <algorithm>
#include <utility>

namespace vigil::run {
namespace {

using Kind = Claim::Kind;
using Row = Root::Row;

std::vector<std::size_t> chain_of(const Plan& plan, const Root& root) {
  std::vector<std::size_t> chain{root.claim};
  while (!plan.claims[chain.back()].is_pattern()) {
    chain.push_back(plan.claims[chain.back()].parts.front());
  }
  return chain;
}

/// Whether a violation in it is held back until the event that ends it has come.
bool holds_back(const Claim& claim, Row row) {
  return claim.kind == Kind::Between || (claim.kind == Kind::Before && row != Row::Own);
}

Binding binding_of(const Plan& plan, const Event& event, const Witness& row) {
  Binding binding{event.members.front(), row.position, {row.row, row.line}};
  if (row.has_time) binding.time = row.time;
  for (const std::size_t field : plan.variables[binding.variable].fields) {
    // The cell of a held field does not show what the monitor saw in a gap.
    if (field >= row.values.size() || !row.values[field] ||
        (plan.holds[field] && row.values[field]->value().is_missing())) {
      binding.values.clear();
      break;
    }
    binding.values.push_back(*row.values[field]);
  }
  return binding;
}

const Witness* witness_of(const Finding& finding, Row row) {
  if (row == Row::Own) return &finding.at;
  if (row == Row::Unknown) return nullptr;
  const std::optional<Witness>& clue = row == Row::Opening ? finding.opened : finding.last_subject;
  return clue ? &*clue : nullptr;
}

}  // namespace

std::vector<std::size_t> fields_retraced(const Plan& plan, const Root& root) {
  const std::vector<std::size_t> chain = chain_of(plan, root);
  bool is_held_back = false;
  std::vector<std::size_t> fields;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const Claim& claim = plan.claims[chain[i]];
    const Row row = root.rows[i];
    is_held_back = is_held_back || holds_back(claim, row);
    const bool decides_at_once = claim.kind == Kind::Absence || claim.kind == Kind::Before;
    if (row == Row::Unknown || (row == Row::Own && decides_at_once && !is_held_back)) continue;
    const Variable& variable = plan.variables[claim.events.front().members.front()];
    fields.insert(fields.end(), variable.fields.begin(), variable.fields.end());
  }
  return fields;
}

Derivation retrace(const Plan& plan, const Root& root, const Finding& finding,
                   const History& history) {
  const std::vector<std::size_t> chain = chain_of(plan, root);
  const auto is_stretch = [&](std::size_t id) { return plan.claims[id].is_stretch(); };
  const bool has_one_stretch = std::ranges::count_if(chain, is_stretch) == 1;
  const Witness* closed = finding.closed ? &*finding.closed : nullptr;
  const Witness* cut =
      finding.cause == Cause::Interrupted && finding.decider ? &*finding.decider : nullptr;

  Derivation whole;
  Derivation* next = &whole;
  RowNumber from = 0;
  RowNumber end = kNoRow;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const Claim& claim = plan.claims[chain[i]];
    *next = {chain[i], Truth::False, history.segment(from, end)};
    if (claim.kind == Kind::Occurrence) break;
    Derivation::Case& one = next->cases.emplace_back();
    one.truth = claim.is_pattern() ? Truth::True : Truth::False;
    next->tried[one.truth] = 1;
    const bool ends_it = claim.kind == Kind::Before;
    const Witness* row =
        ends_it && root.rows[i] != Row::Own ? closed : witness_of(finding, root.rows[i]);
    if (row != nullptr) one.bindings.push_back(binding_of(plan, claim.events[0], *row));
    if (claim.is_pattern()) break;

    if (ends_it) {
      end = row != nullptr ? row->position : end;
    } else {
      from = row != nullptr ? row->position + 1 : kNoRow;
    }
    const Witness* closing = claim.kind == Kind::Between ? closed : cut;
    if (claim.is_stretch() && closing != nullptr) {
      end = closing->position;
      // Of several stretches, any may be the one that the row closed.
      if (has_one_stretch) one.bindings.push_back(binding_of(plan, claim.events[1], *closing));
    }
    next = &one.parts.emplace_back();
  }
  return whole;
}

}  // namespace vigil::run
