#include "vigil/passes/automata/fuse.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "vigil/automata/history.h"
#include "vigil/passes/automata/edit/attempt.h"
#include "vigil/passes/automata/edit/edges.h"
#include "vigil/passes/automata/edit/terms.h"
#include "vigil/passes/automata/fuse/groups.h"
#include "vigil/passes/automata/fuse/product.h"
#include "vigil/passes/automata/minimise.h"
#include "vigil/passes/layout/costs.h"

namespace vigil::passes {
namespace {

using namespace automata;

struct Fusion {
  Group group;
  Automaton product;
  double gain;  ///< In cycles a row.
};

bool has_state(const Automaton* automaton) { return automaton->locations.size() > 1; }

std::vector<const Automaton*> automata_in(const Group& group, const Network& network) {
  std::vector<const Automaton*> all;
  for (const std::size_t i : group.members) {
    if (const auto* automaton = std::get_if<Automaton>(&network.stages[i]))
      all.push_back(automaton);
  }
  return all;
}

class Fuser {
 public:
  Fuser(std::span<const logic::Traits> traits, Network& network, bool heeds_cost, Context& context)
      : traits_(traits), network_(network), heeds_cost_(heeds_cost), context_(context) {}

  /// Says if it fused a group.
  bool fuse_one(const std::set<WireId>& exported) {
    const Groups groups(traits_, network_, exported);
    for (std::vector<std::size_t> stages : groups.components()) {
      while (!stages.empty()) {
        const Group whole = groups.group_among(stages);
        if (std::optional<Fusion> best = best_within(whole, groups)) {
          install(std::move(*best));
          return true;
        }
        const std::size_t first = stages.front();
        std::erase_if(stages, [&](std::size_t i) {
          return i == first || std::ranges::binary_search(whole.members, i);
        });
      }
    }
    return false;
  }

 private:
  /// Actions multiply a product's edges, so it may be better to leave them outside.
  std::optional<Fusion> best_within(const Group& whole, const Groups& groups) {
    std::optional<Fusion> best = fusion_of(whole);
    std::vector<std::size_t> silent = whole.members;
    if (std::erase_if(silent, [&](std::size_t i) { return !groups.is_silent(i); }) == 0)
      return best;
    std::optional<Fusion> other = fusion_of(groups.group_among(std::move(silent)));
    return other && (!best || other->gain > best->gain) ? std::move(other) : std::move(best);
  }

  std::optional<Fusion> fusion_of(const Group& group) {
    const std::vector<const Automaton*> parts = automata_in(group, network_);
    if (std::ranges::count_if(parts, has_state) + std::ssize(group.flags) < 2) return std::nullopt;
    Fusion fusion{group, {}, 0};
    try {
      fusion.product = product_of(network_, group, context_.budget);
    } catch (const OverBudget&) {
      context_.count("products over the budget");
      return std::nullopt;
    }
    Context uncounted;
    minimise_automaton(fusion.product, may_forget_sooner(network_), uncounted);

    // Monitors with a full table of keys must know if missing rows could make up a violation.
    const auto looks_back = [](const Automaton* part) { return remembers_rows(*part); };
    if (network_.per_key && std::ranges::any_of(parts, looks_back) &&
        !remembers_rows(fusion.product) && fusion.product.locations.size() > 1) {
      return std::nullopt;
    }
    if (!heeds_cost_) return fusion;
    for (const Automaton* part : parts) fusion.gain += cycles_of(*part);
    fusion.gain -= cycles_of(fusion.product);
    return fusion.gain >= 0 ? std::optional(std::move(fusion)) : std::nullopt;
  }

  [[nodiscard]] double cycles_of(const Automaton& automaton) const {
    constexpr double kOperation = 0.25;
    const Rates rates{.has_keys = network_.per_key.has_value()};
    double cycles = std::min(cycles_a_row(automaton, Code::Branches, rates),
                             cycles_a_row(automaton, Code::Table, rates));
    for (const Output& output : automaton.outputs) {
      cycles += kOperation * static_cast<double>(output.value.size());
    }
    return cycles;
  }

  void install(Fusion fusion) {
    const Group& group = fusion.group;
    context_.count("automata fused", std::ssize(automata_in(group, network_)));
    context_.count("flags fused", std::ssize(group.flags));
    context_.count("products made");
    std::vector<Stage> old = std::exchange(network_.stages, {});
    for (std::size_t i = 0; i < old.size(); ++i) {
      if (i == group.members.back()) {
        network_.stages.emplace_back(std::exchange(fusion.product, {}));
        for (const std::size_t later : group.followers) {
          network_.stages.push_back(std::move(old[later]));
        }
      } else if (!std::ranges::binary_search(group.members, i) &&
                 !std::ranges::binary_search(group.followers, i)) {
        network_.stages.push_back(std::move(old[i]));
      }
    }
  }

  std::span<const logic::Traits> traits_;
  Network& network_;
  bool heeds_cost_;
  Context& context_;
};

std::set<WireId> imported_wires(const Module& module) {
  std::set<WireId> wires;
  for (const Network& network : module.networks) {
    for (const Stage& stage : network.stages) {
      if (const auto* drive = std::get_if<Drive>(&stage)) {
        if (const auto* import = std::get_if<Import>(&drive->source)) wires.insert(import->wire);
      }
    }
  }
  return wires;
}

bool has_two_parts_with_state(const Network& network) {
  return std::ranges::count_if(automata_of(network), has_state) +
             std::ranges::count(network.registers, Sort::Flag, &Register::sort) >=
         2;
}

void fuse_all(Module& module, bool heeds_cost, Context& context) {
  const std::vector<logic::Traits> traits = traits_of(module.spec);
  for (Network* network : networks_of(module)) {
    if (!has_two_parts_with_state(*network)) continue;
    const bool is_common = module.common && network == &*module.common;
    const std::set<WireId> exported = is_common ? imported_wires(module) : std::set<WireId>();
    attempt(module.spec.graph, *network, context, [&](Context& tentative) {
      Fuser fuser(traits, *network, heeds_cost, tentative);
      while (has_two_parts_with_state(*network) && fuser.fuse_one(exported)) {
        if (!is_common) drop_unnamed(*network);
      }
    });
  }
}

}  // namespace

void fuse(Module& module, Context& context) { fuse_all(module, true, context); }

void fuse_regardless(Module& module, Context& context) { fuse_all(module, false, context); }

}  // namespace vigil::passes
