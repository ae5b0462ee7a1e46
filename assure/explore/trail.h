// What is kept of a path, whose own texts last only until the next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/explore/finding.h"
#include "vigil/runner/runner.h"

namespace vigil::explore {

/// Without its `json_lines`.
Trail trail_of(const runner::Path& path, const runner::Setup& setup);

/// Those among its first so many steps.
runner::Decisions decisions_of(const runner::Path& path, std::size_t steps = SIZE_MAX);

/// For each step, a digest of all that happened until it was to be decided; and last, one of the
/// whole path.
void digest(const runner::Path& path, std::vector<std::uint64_t>& digests);

/// The first difference before step `steps` is decided, counting from 0.
std::optional<std::string> difference_between(const Trail& one, const Trail& other,
                                              std::size_t steps = SIZE_MAX);

/// `file:line: words`, or the words alone if there is no place.
std::string at_place(runner::Place place, const std::string& words);
std::string ending_words(const runner::Path& path);
/// `lock by reader at a.c:12`
std::string step_words(const Trail::Step& step);

/// Such as "1.5 ms".
std::string time_words(std::int64_t nanoseconds);

}  // namespace vigil::explore
