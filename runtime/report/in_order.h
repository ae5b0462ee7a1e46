// Runs jobs side by side, with the outward effects of running them one after another.
#pragma once

#include <cstddef>
#include <functional>

namespace vigil::report {

/// Has the calling thread do something, after all that earlier jobs and this one have posted. It
/// waits while the job is far ahead, and throws to unwind a job whose effects are no longer wanted.
/// An empty effect does only the latter.
using Post = std::function<void(std::function<void()> effect)>;

/// Calls `job(i, post)` for each i below `count`, on up to `threads` threads. What a job or an
/// effect throws is thrown here in its turn, once all threads have stopped; no later effect takes
/// place.
void run_in_order(std::size_t count, std::size_t threads,
                  const std::function<void(std::size_t, const Post&)>& job);

}  // namespace vigil::report
