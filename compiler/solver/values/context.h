// What the parts of a symbolic trace share.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/values/places.h"
#include "vigil/solver/values/texts.h"
#include "vigil/solver/values/value.h"
#include "vigil/solver/values/wishes.h"

namespace vigil::solver {

struct ValueContext {
  Terms& terms;
  const logic::Spec& spec;
  Places places{spec};
  Codes codes = {};
  std::vector<Wish> wishes = {};
  std::set<std::string> unknowns = {};
  std::set<std::string> assumptions = {};
};

}  // namespace vigil::solver
