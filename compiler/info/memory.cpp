#include "vigil/info/memory.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/info/flow.h"
#include "vigil/info/words.h"
#include "vigil/logic/print.h"

namespace vigil::info {
namespace {

using automata::Extent;

constexpr const char* kNoKey = "No key is kept from one row to the next.";
constexpr const char* kRows = "the rows during a wait with no deadline";
constexpr const char* kChanges = "the changes during a wait with no deadline";

Wait stay_of(const logic::Graph& graph, const Extent& extent) {
  switch (extent.kind) {
    case Extent::Kind::Unlimited: return {.has_no_deadline = true};
    case Extent::Kind::Window: return {.uppers = {extent.interval}};
    case Extent::Kind::Ripening: return {.lowers = {extent.interval}};
    case Extent::Kind::Runs:
      // Runs lie further apart than the interval is wide, so the formula limits their number.
      if (is_one_instant(graph[extent.interval])) return {.uppers = {extent.interval}};
      return {};
    default: return {};
  }
}

std::string contents_of(const step::Queue& queue) {
  if (queue.name == "unconfirmed") return "violations that wait for their stretch to close";
  if (!queue.run_length) return "obligations that wait with no deadline";
  const bool has_times =
      std::ranges::count(queue.columns, step::Type::Time, &step::Local::type) > 0;
  return has_times ? kRows : kChanges;
}

void add_queue(const logic::Spec& spec, const step::Queue& queue, const Wait& stay, Memory& out) {
  if (stay.has_no_deadline) return add_new(out.grows_with, contents_of(queue));
  for (const auto id : stay.uppers) add_new(out.windows, length_of(spec, *spec.graph[id].upper));
  for (const auto id : stay.lowers) add_new(out.windows, length_of(spec, spec.graph[id].lower));
}

std::string when_forgotten(const logic::Spec& spec, const logic::Keying& per,
                           const Retention& retention) {
  if (retention.is_empty()) return kNoKey;
  std::vector<std::string> ends;
  if (per.until) ends.push_back("on a row with " + quoted(*per.until));
  if (per.idle) {
    ends.push_back("after " + length_of(spec, *spec.graph[*per.idle].upper) + " with no row");
  }
  if (!retention.lasting.empty()) {
    return fmt::format("A key can be kept{} to remember {}{}.", ends.empty() ? " for good," : "",
                       listed(retention.lasting),
                       ends.empty() ? "" : ". It is forgotten " + listed(ends, "or"));
  }
  std::vector<std::string> reasons = retention.states;
  if (!retention.windows.empty()) {
    reasons.push_back(
        fmt::format("a time bound of {} still runs", listed(retention.windows, "or")));
  }
  return fmt::format(
      "A key is kept only while {}.{}", listed(reasons, "or"),
      ends.empty() ? "" : " At the latest, it is forgotten " + listed(ends, "or") + ".");
}

void add_keys(const logic::Spec& spec, const logic::Keying& per, const Retention& retention,
              Memory& out) {
  out.keys = when_forgotten(spec, per, retention);
  if (retention.is_empty()) return;
  if (retention.states.empty() && retention.lasting.empty()) {
    for (const std::string& window : retention.windows) add_new(out.windows, window);
  } else if (per.idle) {
    add_new(out.windows, length_of(spec, *spec.graph[*per.idle].upper));
  } else {
    out.grows_with.emplace_back("live keys");
  }
}

}  // namespace

Memory memory_of(const logic::Spec& spec, const automata::Network& network,
                 const step::Program& program, const Retention& retention,
                 const automata::Network& optimised) {
  Memory out;
  Flow flow(network);
  // The network's queues come first, and then those of windows.
  const std::vector<step::Queue>& queues = program.units[network.property].queues;
  for (std::size_t i = 0; i < queues.size(); ++i) {
    const auto id = static_cast<automata::QueueId>(i);
    const Extent& extent = queues[i].extent;
    const bool is_gone =
        std::ranges::count(optimised.queues, extent, &automata::Queue::extent) == 0;
    if (i < network.queues.size() && (is_gone || flow.gets_few(id))) continue;
    add_queue(spec, queues[i],
              extent.kind == Extent::Kind::Lag ? flow.stay_in(id) : stay_of(spec.graph, extent),
              out);
  }
  for (const step::Group& group : program.groups) {
    if (std::ranges::count(group.units, network.property) == 0) continue;
    for (const step::Queue& queue : group.lookup.queues) {
      add_queue(spec, queue, stay_of(spec.graph, queue.extent), out);
    }
    add_keys(spec, *spec.properties[network.property].per, retention, out);
  }
  if (std::ranges::count(out.grows_with, kRows) > 0) std::erase(out.grows_with, kChanges);
  if (!out.windows.empty()) out.growth = Growth::Window;
  if (!out.grows_with.empty()) out.growth = Growth::Growing;
  return out;
}

void add_sharers(const automata::Module& optimised, std::size_t property, Memory& memory) {
  const auto table_of = [](const automata::Network& network) {
    return network.per_key ? network.per_key->table_of.value_or(network.property)
                           : network.property;
  };
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> others;
  for (const automata::Network& other : optimised.networks) {
    if (other.property == property || table_of(other) != table_of(optimised.networks[property]))
      continue;
    others.push_back(logic::as_title(optimised.spec.properties[other.property].name));
  }
  if (others.empty()) return;
  if (others.size() > kMostNamed + 1) {
    others[kMostNamed] = fmt::format("{} more", others.size() - kMostNamed);
    others.resize(kMostNamed + 1);
  }
  if (memory.keys == kNoKey) memory.keys = "It needs no key from one row to the next.";
  memory.keys +=
      fmt::format(" It shares its keys with {}, which may keep one for longer.", listed(others));
}

}  // namespace vigil::info
