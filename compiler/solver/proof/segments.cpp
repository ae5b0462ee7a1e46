#include "vigil/solver/proof/segments.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "vigil/automata/claims/keys.h"
#include "vigil/logic/variables.h"

namespace vigil::solver::proof {
namespace {

using logic::Claim;
using logic::ClaimId;

constexpr std::size_t kMostEvents = 8;
constexpr std::size_t kMostSegmentMoves = 32'768;

/// As in Note [Judging a claim] and Note [Blame], for a segment that ends here.
struct Standing {
  bool holds = true;
  bool triggered = false;

  Standing operator&(Standing other) const {
    return {holds && other.holds, triggered || other.triggered};
  }
};

/// What a claim remembers of the rows of its segment so far.
struct Memory {
  std::int64_t matches = 0;
  Standing closed = {};            ///< Of the instances whose segments have ended.
  std::vector<Memory> parts = {};  ///< Of its parts, or of the instances that go on.

  bool operator<(const Memory& other) const {
    const auto own = std::tie(matches, closed.holds, closed.triggered);
    const auto others = std::tie(other.matches, other.closed.holds, other.closed.triggered);
    return own != others ? own < others
                         : std::ranges::lexicographical_compare(parts, other.parts, std::less<>());
  }
};

class SegmentReader {
 public:
  /// A letter has a bit for each condition. `bits` says which, for each event's variable.
  SegmentReader(const logic::Spec& spec, std::map<logic::VariableId, std::size_t> bits)
      : spec_(spec), bits_(std::move(bits)) {}

  [[nodiscard]] Memory start(ClaimId id) const {
    Memory memory;
    if (opens_segments(spec_[id])) return memory;
    for (const ClaimId part : spec_[id].parts) memory.parts.push_back(start(part));
    return memory;
  }

  void read(ClaimId id, Memory& memory, unsigned letter) const {
    const Claim& claim = spec_[id];
    const auto matches = [&](std::size_t event) {
      return event < claim.events.size() &&
             (letter >> bits_.at(claim.events[event].members[0]) & 1U) != 0;
    };
    const bool is_instance =
        matches(0) && (claim.which != Claim::Which::First || memory.matches == 0);
    if (is_instance && claim.kind == Kind::Before) {
      Standing instance = of_parts(claim, memory);
      instance.triggered = instance.triggered || claim.which == Claim::Which::Each;
      memory.closed = claim.which == Claim::Which::Last ? instance : memory.closed & instance;
    }
    if (matches(1)) {
      memory.closed = memory.closed & of_parts(claim, memory);
      memory.parts.clear();
    }
    for (std::size_t i = 0; i < memory.parts.size(); ++i) {
      read(claim.parts[opens_segments(claim) ? 0 : i], memory.parts[i], letter);
    }
    const std::int64_t enough = claim.kind == Kind::Occurrence ? claim.least : 1;
    if (matches(0) && memory.matches < enough) ++memory.matches;
    if (!opens_segments(claim)) return;

    if (is_instance && claim.which == Claim::Which::Last) memory.parts.clear();
    if (is_instance) memory.parts.push_back(start(claim.parts[0]));
    const std::set<Memory> distinct(memory.parts.begin(), memory.parts.end());
    memory.parts.assign(distinct.begin(), distinct.end());
  }

  [[nodiscard]] Standing standing(ClaimId id, const Memory& memory) const {
    const Claim& claim = spec_[id];
    const auto part = [&](std::size_t i) { return standing(claim.parts[i], memory.parts[i]); };
    switch (claim.kind) {
      case Kind::Absence: return {memory.matches == 0, true};
      case Kind::Occurrence: return {memory.matches >= claim.least, true};
      case Kind::After:
      case Kind::Since: return memory.closed & of_parts(claim, memory);
      case Kind::Given: return memory.matches == 0 ? Standing() : part(0);
      case Kind::Not: return {!part(0).holds, true};
      case Kind::And: return part(0) & part(1);
      case Kind::Or: return {part(0).holds || part(1).holds, true};
      case Kind::Implies: return part(0).holds ? part(1) : Standing();
      case Kind::Equiv: return {part(0).holds == part(1).holds, true};
      default: return memory.closed;
    }
  }

 private:
  using Kind = Claim::Kind;

  static bool opens_segments(const Claim& claim) {
    return claim.kind == Kind::After || claim.kind == Kind::Between || claim.kind == Kind::Since;
  }

  /// Of the instances of a scope's one part.
  [[nodiscard]] Standing of_parts(const Claim& scope, const Memory& memory) const {
    Standing all;
    for (const Memory& part : memory.parts) all = all & standing(scope.parts[0], part);
    return all;
  }

  const logic::Spec& spec_;
  std::map<logic::VariableId, std::size_t> bits_;
};

std::optional<logic::NodeId> row_condition(logic::Spec& spec, const logic::Event& event) {
  const auto is_own = [&](logic::NodeId mention) {
    return logic::variable_of(spec.graph, mention) == event.members[0];
  };
  if (event.members.size() != 1 ||
      !std::ranges::all_of(logic::mentions_in(spec.graph, event.where), is_own)) {
    return std::nullopt;
  }
  const auto keyed = automata::keyed_by_equalities(spec, std::array{&event});
  if (!keyed || keyed->per) return std::nullopt;
  return keyed->matches.at(event.members[0]);
}

std::optional<ClaimMachines> explore_segments(const SegmentReader& reader, ClaimId root,
                                              const std::vector<logic::NodeId>& atoms,
                                              const Budget& budget) {
  ClaimMachines machines{{atoms, {}}, {atoms, {}}};
  std::vector<Memory> found{reader.start(root)};
  std::map<Memory, std::size_t> numbers{{found[0], 0}};
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found.size() << atoms.size() > kMostSegmentMoves) return std::nullopt;
    std::map<std::size_t, std::vector<automata::Cube>> rows;
    for (unsigned letter = 0; letter < 1U << atoms.size(); ++letter) {
      budget.heed();
      Memory to = found[i];
      reader.read(root, to, letter);
      const auto [known, is_new] = numbers.try_emplace(to, found.size());
      if (is_new) found.push_back(std::move(to));
      automata::Cube& cube = rows[known->second].emplace_back();
      for (std::size_t bit = 0; bit < atoms.size(); ++bit) {
        cube.push_back({bit, (letter >> bit & 1U) != 0});
      }
    }
    std::vector<Machine::Move> moves;
    moves.reserve(rows.size());
    for (auto& [to, cubes] : rows) moves.push_back({to, std::move(cubes)});
    const Standing standing = reader.standing(root, found[i]);
    machines.holds.states.push_back({standing.holds, moves});
    machines.triggered.states.push_back({standing.triggered, std::move(moves)});
  }
  return machines;
}

}  // namespace

std::optional<ClaimMachines> machines_of(logic::Spec& spec, ClaimId root, const Budget& budget) {
  std::vector<logic::NodeId> atoms;
  std::map<logic::VariableId, std::size_t> bits;
  for (const ClaimId id : logic::claims_under(spec, root)) {
    const Claim& claim = spec[id];
    if (claim.kind == Claim::Kind::ForAll || claim.kind == Claim::Kind::Exists ||
        claim.within != logic::kUntimed) {
      return std::nullopt;
    }
    for (const logic::Event& event : claim.events) {
      const std::optional<logic::NodeId> condition = row_condition(spec, event);
      if (!condition) return std::nullopt;
      const std::size_t bit = std::ranges::find(atoms, *condition) - atoms.begin();
      if (bit == atoms.size()) atoms.push_back(*condition);
      bits[event.members[0]] = bit;
    }
  }
  if (atoms.size() > kMostEvents) return std::nullopt;
  return explore_segments(SegmentReader(spec, std::move(bits)), root, atoms, budget);
}

}  // namespace vigil::solver::proof
