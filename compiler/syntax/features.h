// Which feature, and which of several joined files, a place in the text belongs to.
#pragma once

#include <span>

#include "vigil/syntax/tree.h"

namespace vigil::syntax {

constexpr bool lies_within(Span inner, Span outer) {
  return inner.begin >= outer.begin && inner.end <= outer.end;
}

/// Null outside any.
const Feature* feature_at(const File& file, Span place);

/// Where a let or a const that is declared at `place` can be used: in its feature, else in its
/// file. A file that stands alone also takes in what follows it, such as `--where`.
Span reach_of(const File& file, Span place);

/// A copy without the features, lets, consts and properties in `dropped`, which are in order and
/// apart.
File without(const File& file, std::span<const Span> dropped);

}  // namespace vigil::syntax
