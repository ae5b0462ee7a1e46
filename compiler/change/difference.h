// What changed from one specification to the next.
//
// Note [Identity]. A property is the same one as before if it has the same name and the same
// meaning: its logic with lets and consts filled in, its scope, key and probability, and the
// declarations of the fields and functions that it uses. Its place and its comments do not count.
// Nor does the kind that is inferred for a field with no declaration, since other properties have a
// say in that. So a property that is kept must go on getting its fields as it first asked for them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::change {

struct Identity {
  std::string name;
  std::string meaning;  ///< Only to be compared, within one process.

  bool operator==(const Identity&) const = default;
};

/// By property. Requires a specification as it was checked.
std::vector<Identity> identities_of(const logic::Spec& spec);

/// Each list is in the order of the specification that it counts in: for pairs, the later one.
struct Difference {
  struct Pair {
    std::size_t before;
    std::size_t after;
  };
  std::vector<Pair> kept;
  std::vector<Pair> replaced;        ///< The same name, with another meaning.
  std::vector<std::size_t> added;    ///< Places after.
  std::vector<std::size_t> removed;  ///< Places before.

  [[nodiscard]] bool is_empty() const {
    return replaced.empty() && added.empty() && removed.empty();
  }
  /// The places after of those that start afresh: the added and the replaced, in order.
  [[nodiscard]] std::vector<std::size_t> fresh() const;
};

Difference difference(const std::vector<Identity>& before, const std::vector<Identity>& after);
Difference difference(const logic::Spec& before, const logic::Spec& after);

/// Why a trace that is being checked cannot pass from one to the other, if it cannot: they differ
/// in the clock, in `lines`, in the field that gives the type of a claim's events, or in which rows
/// they choose. It is one line, with no full stop.
std::optional<std::string> obstacle(const logic::Spec& before, const logic::Spec& after);

/// A field that `after` reads as one kind of value, while a kept property that asked for `running`
/// would refuse that kind. The property that settled the kind then has since gone.
std::optional<logic::FieldId> clashing_field(const std::vector<trace::FieldRequest>& running,
                                             const logic::Spec& after);

}  // namespace vigil::change
