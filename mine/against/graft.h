// Appends mined rules to a specification's text.
//
// Note [Grafting]. A mined rule is compared with the requirements as it would stand among them: its
// text is appended to theirs, and the whole is checked. So it sees the same clock, event field and
// types as they do, and what is printed is known to parse. Nothing that is appended may change what
// a requirement means; see Note [Identity] in change/difference.h.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/against/existing.h"

namespace vigil::against {

/// A mined rule, as text.
struct Candidate {
  std::string name;  ///< With no space, quote or backslash.
  std::string body;  ///< What follows the name: any `per`, the colon and the sentence.
  std::vector<std::string> fields = {};  ///< Those that it means to read.
  bool holds = true;                     ///< On the traces that it was mined from.
};

/// A candidate in its new place.
struct Scion {
  std::string name;   ///< One that is free.
  std::string entry;  ///< `require NAME...`, with no newline at its end.
  /// Its place in the joint specification; nothing if it cannot stand there.
  std::optional<std::size_t> property = std::nullopt;
  std::string refusal = {};             ///< Then why.
  std::vector<std::size_t> needs = {};  ///< Places in Graft::declarations.
};

struct Graft {
  /// The requirements, in their places, and then the scions. Functions keep their code.
  logic::Spec joint;
  std::size_t requirements = 0;
  std::vector<std::string> declarations;  ///< Those offered that the text lacks, and can take.
  std::vector<Scion> scions;              ///< By candidate.

  /// The declarations that these scions need, in order.
  [[nodiscard]] std::vector<std::string> needs_of(std::span<const std::size_t> some) const;
};

/// `declarations` are the lines that a file of just the candidates would start with.
Graft graft(const Existing& existing, std::span<const std::string> declarations,
            std::span<const Candidate> candidates);

}  // namespace vigil::against
