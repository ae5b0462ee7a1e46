#include "vigil/passes/automata/fuse/groups.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "vigil/passes/automata/edit/terms.h"

namespace vigil::passes {
namespace {

using namespace automata;
using Op = Term::Op;

template <class Id>
bool meet(const std::set<Id>& few, const std::set<Id>& many) {
  return std::ranges::any_of(few, [&](Id id) { return many.contains(id); });
}

template <class Id>
void include(std::set<Id>& all, const std::set<Id>& more) {
  all.insert(more.begin(), more.end());
}

void include(Footprint& all, const Footprint& more) {
  include(all.wires_read, more.wires_read);
  include(all.wires_driven, more.wires_driven);
  include(all.registers_read, more.registers_read);
  include(all.registers_written, more.registers_written);
  include(all.queues_read, more.queues_read);
  include(all.queues_written, more.queues_written);
  all.violates = all.violates || more.violates;
}

bool must_follow(const Footprint& later, const Footprint& earlier) {
  return (later.violates && earlier.violates) || meet(later.wires_read, earlier.wires_driven) ||
         meet(later.registers_read, earlier.registers_written) ||
         meet(later.registers_written, earlier.registers_read) ||
         meet(later.registers_written, earlier.registers_written) ||
         meet(later.queues_read, earlier.queues_written) ||
         meet(later.queues_written, earlier.queues_read) ||
         meet(later.queues_written, earlier.queues_written);
}

bool sets_flag(const Action& action) {
  return register_of(action) && std::get<Assign>(action).place.sort == Sort::Flag;
}

std::optional<std::set<RegisterId>> flags_tested_by(const Stage& stage) {
  std::set<RegisterId> flags;
  bool suits = true;
  const auto test = [&](const Term& term) {
    for_each_part(term, [&](const Term& part) {
      suits = suits && part.sort == Sort::Flag;
      if (part.op == Op::Register) flags.insert(static_cast<RegisterId>(part.value));
    });
  };
  const auto* drive = std::get_if<Drive>(&stage);
  if (drive != nullptr && std::holds_alternative<Term>(drive->source)) {
    test(std::get<Term>(drive->source));
    return suits ? std::optional(flags) : std::nullopt;
  }
  const auto* automaton = std::get_if<Automaton>(&stage);
  if (automaton == nullptr || automaton->code != Code::Branches) return std::nullopt;
  for (const Output& output : automaton->outputs) test(output.value);
  for (const Edge& edge : automaton->edges) {
    suits = suits && edge.phase != Phase::Idle;
    test(edge.guard);
    for (const Action& action : edge.actions) {
      if (!sets_flag(action)) continue;
      suits = suits && edge.phase != Phase::Finish;
      test(std::get<Assign>(action).value);
    }
  }
  // What is done on every row needs no branch, and would be repeated on each edge of a product.
  const bool is_chore = automaton->locations.size() == 1 && automaton->edges.size() == 1 &&
                        automaton->edges[0].guard.is(true) &&
                        !std::ranges::all_of(automaton->edges[0].actions, sets_flag);
  return suits && !is_chore ? std::optional(flags) : std::nullopt;
}

}  // namespace

Groups::Groups(std::span<const logic::Traits> traits, const Network& network,
               std::set<WireId> exported)
    : network_(network), outside_{.wires_read = std::move(exported)} {
  if (network.memo) include(outside_, footprint_of(Feed{{}, network.memo->triggered}));
  if (network.per_key) include(outside_, footprint_of(Feed{{}, network.per_key->completes}));
  std::set<WireId> derived;
  for (const Stage& stage : network.stages) {
    Footprint& print = prints_.emplace_back(footprint_of(stage));
    auto& tests = tests_.emplace_back(flags_tested_by(stage));
    const auto* drive = std::get_if<Drive>(&stage);
    // A Drive that depends on no state stays where it is, for whatever else reads it.
    if (drive != nullptr && tests && tests->empty() && !meet(print.wires_read, derived)) {
      tests.reset();
    }
    if (tests) include(derived, print.wires_driven);
    // These keep their order with violations, whose readings they give, or which they may stop.
    const auto* predicate = drive != nullptr ? std::get_if<logic::NodeId>(&drive->source) : nullptr;
    print.violates = print.violates || std::holds_alternative<Feed>(stage) ||
                     (predicate != nullptr && has_effect(traits[index(*predicate)]));
  }
}

std::vector<std::vector<std::size_t>> Groups::components() const {
  std::vector<std::size_t> parents(prints_.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::size_t stage) {
    while (parents[stage] != stage) stage = parents[stage] = parents[parents[stage]];
    return stage;
  };
  const auto join = [&](std::size_t a, std::size_t b) { parents[root(a)] = root(b); };
  std::map<WireId, std::size_t> drivers;
  std::map<RegisterId, std::size_t> users;
  for (std::size_t i = 0; i < prints_.size(); ++i) {
    if (!tests_[i]) continue;
    for (const WireId wire : prints_[i].wires_driven) drivers[wire] = i;
    for (const WireId wire : prints_[i].wires_read) {
      if (drivers.contains(wire)) join(i, drivers[wire]);
    }
    for (const auto* all : {&prints_[i].registers_read, &prints_[i].registers_written}) {
      for (const RegisterId reg : *all) {
        if (network_.registers[index(reg)].sort != Sort::Flag) continue;
        join(i, users.emplace(reg, i).first->second);
      }
    }
  }
  std::vector<std::vector<std::size_t>> components(prints_.size());
  for (std::size_t i = 0; i < prints_.size(); ++i) {
    if (tests_[i]) components[root(i)].push_back(i);
  }
  std::erase(components, std::vector<std::size_t>());
  return components;
}

void Groups::gather(Group& group, const std::vector<std::size_t>& stages) const {
  Footprint members;
  Footprint followers;
  for (std::size_t i = stages.front(); i <= stages.back(); ++i) {
    const bool follows = must_follow(prints_[i], followers);
    if (!follows && std::ranges::binary_search(stages, i)) {
      group.members.push_back(i);
      include(members, prints_[i]);
    } else if (follows || must_follow(prints_[i], members)) {
      group.followers.push_back(i);
      include(followers, prints_[i]);
    }
  }
  std::erase_if(group.followers, [&](std::size_t i) { return i > group.members.back(); });
}

void Groups::find_borders(Group& group) const {
  Footprint members;
  Footprint others = outside_;
  for (std::size_t i = 0; i < prints_.size(); ++i) {
    include(std::ranges::binary_search(group.members, i) ? members : others, prints_[i]);
  }
  for (const WireId wire : members.wires_driven) {
    if (others.wires_read.contains(wire)) group.exports.insert(wire);
  }
  for (const RegisterId id : members.registers_written) {
    // A location keeps a key alive, and is its own.
    const Register& reg = network_.registers[index(id)];
    if (reg.sort == Sort::Flag && (reg.role == Role::State || !network_.per_key) &&
        !others.registers_read.contains(id) && !others.registers_written.contains(id)) {
      group.flags.insert(id);
    }
  }
}

Group Groups::group_among(std::vector<std::size_t> stages) const {
  while (!stages.empty()) {
    Group group;
    gather(group, stages);
    find_borders(group);
    // A Flag that stays a register must not change between one member's test and another's.
    std::set<RegisterId> unsteady;
    for (const std::size_t i : group.members) include(unsteady, prints_[i].registers_written);
    for (const RegisterId reg : group.flags) unsteady.erase(reg);
    stages = group.members;
    if (std::erase_if(stages, [&](std::size_t i) { return meet(*tests_[i], unsteady); }) == 0) {
      return group;
    }
  }
  return {};
}

bool Groups::is_silent(std::size_t stage) const {
  const Footprint& print = prints_[stage];
  return !print.violates && print.queues_written.empty() &&
         std::ranges::all_of(print.registers_written, [&](RegisterId reg) {
           return network_.registers[index(reg)].sort == Sort::Flag;
         });
}

}  // namespace vigil::passes
