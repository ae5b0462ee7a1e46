// Automata that combine answers. Each function adds its stages, and returns where they answer.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <variant>
#include <vector>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/sink.h"

namespace vigil::automata {

/// `left or right` if `settling` is true, else `left and right`, both being asked on the same rows.
/// It answers as soon as either side settles it.
Channel join(Builder& builder, Channel left, Channel right, bool settling);

/// For each row that is `asked`: `settling` where `settled` holds, else the next answer of `rest`.
Channel gate(Builder& builder, const Term& asked, const Term& settled, bool settling, Channel rest);

/// Gives several readers the answers of one channel.
class Fork {
 public:
  Fork(Builder& builder, Channel source);
  Channel add_reader(Builder& builder) const;

 private:
  Channel source_;
  std::size_t stage_;
};

/// A truth for every row: known at once, or later.
using Operand = std::variant<Term, Channel>;

/// Runs the automata that `make` returns on the rows of the trace, each row as soon as all of
/// `operands` are known for it. `make` gets a term for each operand. They see only the rows that
/// are `played`, which must be those that the channels were asked on.
void replay(Builder& builder, std::span<const Operand> operands, bool needs_time,
            const std::function<std::vector<Automaton>(const std::vector<Term>&)>& make,
            const Term& played = flag(true));

/// Blames each `asked` row for which one of `conjuncts` answers false, at once and only once. So a
/// conjunct that is still waiting hides nothing that another has found.
void judge(Builder& builder, const Term& asked, std::span<const Channel> conjuncts,
           const Blame& blame);

}  // namespace vigil::automata
