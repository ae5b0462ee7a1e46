// Makes text from a file safe to show on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace vigil::trace {

/// Escapes control characters, marks that reorder text, and bytes that are not UTF-8, as `\n`,
/// `\x1b` or `\u202e`. All other text is unchanged, so applying it twice does no harm.
std::string printable(std::string_view text);

/// The start of `text`, printable and in single quotes, for a message.
std::string excerpt(std::string_view text);

}  // namespace vigil::trace
