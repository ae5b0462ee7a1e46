// JSON objects as rows: one after another, or the items of an array.
#pragma once

#include <memory>
#include <string_view>

#include "vigil/trace/input/grace.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// Whether the text starts with an object or an array of them, past any comments.
bool starts_with_json_row(std::string_view text);

/// Whether at least half of the first lines are one object each, as in JSON Lines under a banner or
/// with its first line cut.
bool is_mostly_json_lines(std::string_view text);

/// Of an object or a comment that is open at the end of the text. In a live log it may wait (see
/// Note: Torn rows).
bool is_torn(const Input& input, Grace& grace, std::string_view text, std::int64_t line);

/// Throws Error.
std::unique_ptr<Splitter> open_json(const Input& input);

/// For objects that are known to be rows, one after another.
std::unique_ptr<Splitter> open_json_rows(const Input& input);

}  // namespace vigil::trace
