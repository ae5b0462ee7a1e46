// Works out from the formula whether a greater value of a const can only help, or only harm.
//
// Note [Trends]. A formula is Up if, on each row, it can only go from false to true as the const
// grows. A value is Up if it never falls, and whether it is missing does not depend on the const.
// Whatever no rule shows to be so is Mixed. The rules hold for Kleene's three values too, and so
// for an open end.
#pragma once

#include <cstddef>
#include <span>

#include "vigil/refine/search/subject.h"

namespace vigil::refine::seek {

struct Leaning {
  Direction direction = Direction::Unknown;
  bool moves_triggers = false;  ///< Whether the const can change what is triggered.
};

/// `columns` says where the corpus keeps each field, whose signs and sizes some rules need.
Leaning leaning_of(const Subject& subject, const Goal& goal, const Corpus& corpus,
                   std::span<const std::size_t> columns);

}  // namespace vigil::refine::seek
