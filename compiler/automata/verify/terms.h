// Checks terms and actions: their ids, their sorts, and whether they have a value where they stand.
#pragma once

#include <exception>
#include <initializer_list>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// Ends the verifier at the first fault, and never leaves it.
struct IllFormed : std::exception {
  IllFormed(const char* cause, const char* mend) : message(cause), help(mend) {}
  const char* message;
  const char* help;
};

inline void require(bool condition, const char* message, const char* help = "") {
  if (!condition) throw IllFormed(message, help);
}

template <class T, class Id>
const T& find(const std::vector<T>& all, Id id) {
  require(index(id) < all.size(), "an id names nothing");
  return all[index(id)];
}

/// No term is deeper than this, so that passes and back ends may recurse.
inline constexpr int kMostTermDepth = 1000;

class TermChecker {
 public:
  /// What has a value at some place in a network.
  struct Place {
    bool has_row = false;
    bool is_end = false;
    const Automaton* automaton = nullptr;  ///< Whose location may be tested.
  };

  TermChecker(const logic::Graph& graph, const Network& network)
      : graph_(graph), network_(network), wires_(network.wires.size()) {}

  void expect(const Term& term, Sort sort, Place place);
  void check(const Actions& actions, Place place);

  void drive(WireId wire);
  [[nodiscard]] bool has_value(WireId wire) const {
    return find(wires_, wire) == (replays_ ? WireState::Replayed : WireState::Driven);
  }
  /// The trace's wires belong to another row than the replayed one, so each side has its own.
  void set_replays(bool replays);

 private:
  enum class WireState : std::uint8_t { Undriven, Driven, Replayed, Past };

  void expect(const Term& term, Sort sort);
  Sort sort_of(const Term& term);
  Sort sort_of_leaf(const Term& term);
  Sort with_operands(const Term& term, std::initializer_list<Sort> sorts, Sort result);
  void expect_copies(const Term& copies);
  void check(const Assign& action);
  void check(const Push& action);
  void check(const Pop& action);
  void check(const Clear& action);
  void check(const Violate& action);

  const logic::Graph& graph_;
  const Network& network_;
  std::vector<WireState> wires_;
  Place place_;
  int depth_ = 0;
  bool replays_ = false;
};

/// Requires that a register or a constant of that sort can have the value.
void check_value(Sort sort, std::int64_t value);

}  // namespace vigil::automata
