// The tests by which a group's look-up passes over the rows on which nothing can move.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vigil/automata/stirs.h"
#include "vigil/step/lower/exports.h"
#include "vigil/step/lower/predicates.h"

namespace vigil::step {

class Stirring {
 public:
  /// All must outlive it. `members` are the group's networks.
  Stirring(const automata::Module& module, std::span<const logic::Traits> traits,
           const Exports& exports, std::span<const std::size_t> members);

  /// Whether the row may stir one of them, which is `true` unless they all skip. It appends to the
  /// function, for which `predicates` lowers.
  Expr on_row(Predicates& predicates, Function& function) const;

  /// The same for the rows of a word, as a Mask; none unless sieves give it.
  std::optional<Expr> on_word(Program& program, Function& function) const;

 private:
  struct Member {
    const automata::Network& network;
    automata::Stirs stirs;
    std::vector<const automata::Drive*> inputs;  ///< Those whose wires `stirs.when` reads.
  };

  const logic::Spec& spec_;
  const Exports& exports_;
  std::vector<Member> members_;  ///< None unless they all skip.
};

}  // namespace vigil::step
