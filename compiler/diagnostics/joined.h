// Several files in one Source, so that a Span can be a place in any of them.
//
// Each file follows a line that names it, much as `#line` does in C. That line is a comment, which
// a Unicode noncharacter tells from any that a person writes. `position_of` counts from it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vigil/diagnostics/source.h"

namespace vigil {

/// Gives the offset at which the file's text now begins.
std::uint32_t append_file(Source& joined, const Source& file);

/// The name of the file, or of the flag, that the text at `offset` came from.
std::string_view file_at(const Source& source, std::uint32_t offset);

/// `file:line:column`, for any Source.
std::string place_at(const Source& source, std::uint32_t offset);

}  // namespace vigil
