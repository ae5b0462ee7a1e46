// What a trace must show to tell a reader something about a property.
//
// Note [Telling]. "The reply is late, at a trigger, in a stretch, for that key" is asked of the
// solver as a made-up property: the original, with "the reply is late" added to its trigger. So
// nothing here restates what a scope or a key means. Likewise, "a Temp occurs where the pattern
// looks for one" is a match in a copy of the claim whose event has no `where`.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "vigil/example/search.h"

namespace vigil::example {

using Feature = std::function<solver::Term(Scene&)>;

struct Need {
  std::string what;  ///< `the trigger of Acked`
  Feature feature;
};

struct Telling {
  /// Each is worth more rows. With the first, the property is not vacuous.
  std::vector<Need> needs;
  std::vector<Feature> wishes;  ///< The most welcome first.
};

/// Both append properties to the specification. The second is for a property with a claim.
Telling telling_of(logic::Spec& spec, std::size_t property, bool violating);
Telling telling_of_claim(logic::Spec& spec, std::size_t property, bool violating);

/// Whether it is so of any row.
solver::Term on_some_row(Scene& scene, const std::function<solver::Term(std::size_t)>& test);

}  // namespace vigil::example
