// Checks a specification that lies within another text, and pieces of that text under its
// declarations.
#pragma once

#include <cstdint>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/syntax/token.h"

namespace vigil::check {

struct Fragment {
  enum class Kind : std::uint8_t {
    Formula,  ///< With its braces, as are the next two.
    Window,
    Key,
    Interval,
    AtMost,   ///< A length of time `d`, which stands for `[0, d]`.
    AtLeast,  ///< The same, for `[d, inf)`.
  };
  Kind kind;
  Span span;
};

struct Embedding {
  Span spec;
  syntax::Layout layout = syntax::Layout::Declarations;
  std::vector<Fragment> fragments = {};  ///< They come after the specification.
};

/// The text must have been decoded. If there is no error, `ids` gets each fragment's NodeId or
/// IntervalId.
Result check_embedded(Source source, const Embedding& embedding, const Options& options,
                      std::vector<std::uint32_t>& ids);

}  // namespace vigil::check
