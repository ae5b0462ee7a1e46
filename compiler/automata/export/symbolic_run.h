// Runs a network on a row whose predicates, time and number are not known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "vigil/automata/export/slice.h"
#include "vigil/automata/guards.h"

namespace vigil::automata {

/// Its text says why, as the end of a sentence about the property.
struct NotFinite : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What is known of a value.
///
/// Note [Origins]. `at most` keeps a total that only grows, and tests how far it has come from
/// where it once stood. So the counts that derive from such a total are kept as offsets from an
/// unknown origin, which moves up to the total after each row. Only counts of one origin can be
/// compared.
struct Bounds {
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::optional<RegisterId> origin = std::nullopt;
  auto operator<=>(const Bounds&) const = default;
};

/// A network's state between rows, less what is not in its slice.
struct Configuration {
  std::map<const Automaton*, LocationId> locations;
  std::vector<Bounds> registers;
  std::vector<std::vector<std::vector<Bounds>>> queues;
  auto operator<=>(const Configuration&) const = default;
};

Configuration start_of(const Network& network, const Slice& slice);

/// One way through a row. Running the row again after each `next` takes every way once.
class Path {
 public:
  /// Narrows the path if the guard holds on only some of its rows.
  bool decide(const Guard& guard);
  /// False when none is left.
  bool next();
  [[nodiscard]] const Guard& rows() const { return rows_; }

 private:
  Guard rows_{true};
  std::vector<bool> choices_;
  std::size_t made_ = 0;
};

/// Reads one row, or ends the trace. Throws NotFinite if a guard needs a value that is not known.
class SymbolicRun {
 public:
  SymbolicRun(const Network& network, const Slice& slice, Configuration& state, Path& path)
      : network_(network),
        slice_(slice),
        state_(state),
        path_(path),
        wires_(network.wires.size()) {}

  void read_row(const std::function<Guard(logic::NodeId)>& predicate,
                const std::vector<Guard>& imports);
  void finish(Ending ending);

  [[nodiscard]] bool is_violated() const { return is_violated_; }
  [[nodiscard]] const std::vector<Guard>& wires() const { return wires_; }

 private:
  void read_row(const Automaton& automaton);
  void catch_up(const Replay& replay);
  void run(const Automaton& automaton, Phase phase);
  void perform(const Actions& actions);
  void push(const Push& action);
  void take_step();
  void forget_magnitudes();

  Guard truth(const Term& term);
  Guard compare(const Term& term);
  Bounds value(const Term& term);
  std::int64_t exact(const Term& term);
  Bounds& place(const Term& term);

  const Network& network_;
  const Slice& slice_;
  Configuration& state_;
  Path& path_;
  std::vector<Guard> wires_;
  const Automaton* automaton_ = nullptr;  ///< The one that is running.
  std::optional<Ending> ending_;
  Bounds no_cell_;
  std::size_t steps_ = 0;
  bool is_violated_ = false;
};

}  // namespace vigil::automata
