// How the names in a specification find the names in a trace.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace vigil::trace {

/// The form in which two names match loosely: in lower case, with `_` for each space and `-`.
std::string fold_name(std::string_view name);

/// The name as a specification must write it: in backticks, unless it is a word or a path of them.
std::string as_written(std::string_view name);

/// The candidate that `name` is most likely a slip for, if any is close enough to suggest.
std::optional<std::string> nearest_name(std::string_view name,
                                        std::span<const std::string> candidates);

/// Ends a message with the name that was probably meant.
std::string suggestion(const std::string& name);

/// The first few names in quotes, and how many more there are.
std::string listing(std::span<const std::string> names);

}  // namespace vigil::trace
