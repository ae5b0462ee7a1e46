#include "vigil/step/lower/silence.h"

#include <algorithm>
#include <set>
#include <utility>

#include "vigil/automata/deadlines.h"
#include "vigil/automata/walk.h"
#include "vigil/step/lower/build.h"
#include "vigil/step/walk.h"

namespace vigil::step {
namespace {

using automata::Edge;
using automata::Footprint;
using automata::Phase;

Footprint between_rows(automata::Stage stage) {
  if (auto* automaton = std::get_if<automata::Automaton>(&stage)) {
    std::erase_if(automaton->edges, [](const Edge& edge) { return edge.phase != Phase::Idle; });
    automaton->outputs.clear();
  } else if (auto* replay = std::get_if<automata::Replay>(&stage)) {
    for (automata::Automaton& each : replay->automata) {
      std::erase_if(each.edges, [](const Edge& edge) { return edge.phase == Phase::Finish; });
    }
  } else {
    return {};
  }
  return footprint_of(stage);
}

template <class Id>
bool meet(const std::set<Id>& a, const std::set<Id>& b) {
  return std::ranges::any_of(a, [&](Id id) { return b.contains(id); });
}

/// Those that can violate between rows, and all that can pass something on to them then.
std::vector<bool> stages_that_matter(const automata::Network& network) {
  std::vector<Footprint> footprints;
  std::vector<bool> matters;
  std::vector<std::size_t> readers;
  for (const automata::Stage& stage : network.stages) {
    matters.push_back(footprints.emplace_back(between_rows(stage)).violates);
    if (matters.back()) readers.push_back(matters.size() - 1);
  }
  for (std::size_t next = 0; next < readers.size(); ++next) {
    const Footprint& reader = footprints[readers[next]];
    for (std::size_t i = 0; i < footprints.size(); ++i) {
      if (matters[i] || !(meet(footprints[i].registers_written, reader.registers_read) ||
                          meet(footprints[i].queues_written, reader.queues_read))) {
        continue;
      }
      matters[i] = true;
      readers.push_back(i);
    }
  }
  return matters;
}

bool violates(const Function& function) {
  bool found = false;
  for_each_statement(function.body, [&](const Statement& statement) {
    found = found || std::holds_alternative<Violate>(statement.what);
  });
  return found;
}

Expr only_if(Expr condition, Expr time) {
  return pick(std::move(condition), std::move(time), integer(Type::Time, kNever));
}

}  // namespace

Silence::Silence(const automata::Network& network)
    : stages_that_matter_(stages_that_matter(network)) {}

void Silence::add(const Edges& edges, const Machine& machine, const Expr& follows_clock) {
  if (!matters_) return;
  for (const auto& [armed, since, age, passed] : deadlines_of(*machine.automaton)) {
    add_time(alarm(both(follows_clock, edges.lower(armed, machine)), edges.lower(since, machine),
                   edges.lower(age, machine), passed));
  }
  // A row may leave an edge enabled that waits for no clock.
  for (const Edge& edge : machine.automaton->edges) {
    if (edge.phase != Phase::Idle || has_part(edge.guard, automata::Term::Op::Now)) continue;
    add_ready(both(follows_clock, edges.lower(automata::at(edge.from) & edge.guard, machine)));
  }
}

void Silence::add_ready(Expr ready) {
  if (matters_) add_time(only_if(std::move(ready), integer(Type::Time, INT64_MIN)));
}

void Silence::add_end(const Unit& unit, Expr time) {
  if (violates(unit.finish) || std::ranges::any_of(unit.helpers, violates)) {
    add_time(only_if(negation(unit.rest->is_fresh), std::move(time)));
  }
}

void Silence::add_time(Expr time) {
  if (!deadline_) deadline_.emplace().time = integer(Type::Time, kNever);
  Function& function = deadline_->function;
  deadline_->time =
      let(function, function.body, "soonest", earlier(std::move(deadline_->time), std::move(time)));
}

std::optional<Deadline> Silence::deadline() && { return std::move(deadline_); }

}  // namespace vigil::step
