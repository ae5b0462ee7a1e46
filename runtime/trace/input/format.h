// Tells a trace's format from its first bytes, and opens it.
#pragma once

#include <memory>

#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// The format is that of `input.schema.layout`, if that names one. But one of several files that
/// are merged may plainly be no text log, though the layout is that of one. Throws Error.
Format format_of(const Input& input, bool is_part);

/// Throws Error.
std::unique_ptr<Splitter> open_splitter(Format format, const Input& input);

}  // namespace vigil::trace
