// Tells a trace's format from its first bytes.
#pragma once

#include <cstdint>

#include "vigil/trace/input/window.h"
#include "vigil/trace/messenger.h"

namespace vigil::trace {

enum class Format : std::uint8_t { Blank, Csv, JsonLines, JsonArray };

/// Consumes a byte order mark and nothing else. Throws Error for a format that is not read.
Format detect_format(Window& window, const Messenger& messenger);

}  // namespace vigil::trace
