// The lines before the networks: the options, and the specification.
#pragma once

#include <string>

#include "vigil/check/embedded.h"
#include "vigil/text/cursor.h"

namespace vigil::text {

struct Preamble {
  check::Options options = {};
  check::Embedding embedding = {};
};

Preamble read_preamble(Cursor& cursor);

/// `own`, with all that `given` says in its place.
check::Options overridden(check::Options own, const check::Options& given);

/// `source` is the text that holds the specification.
std::string to_string(const Preamble& preamble, const Source& source);

}  // namespace vigil::text
