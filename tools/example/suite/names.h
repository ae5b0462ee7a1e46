// Names for a suite's files.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace vigil::example {

/// A few words of lower-case ASCII, joined by hyphens: `x >= 5` gives `x-ge-5`. So a name means
/// the same file on every system, and is never a path or a flag.
std::string slug_of(std::string_view text, std::string_view fallback);

/// `name`, or if that is taken, `name-2` and so on. It is then taken.
std::string claim_name(std::set<std::string>& taken, const std::string& name);

/// Whether it could be the name of a test.
bool is_test_name(std::string_view name);

}  // namespace vigil::example
