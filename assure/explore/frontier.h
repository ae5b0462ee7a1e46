// The alternatives that the search has seen, and not yet taken.
//
// Note [Shallow forks first]. A run follows some decisions, and then takes the first alternative
// each time; so it reveals a fork at each later step that had others. Each path is then the run of
// just one fork's alternative, and none is run twice. Taking the shallowest fork first means that
// all paths have been checked for as many steps as precede it. So a search that is cut off has an
// answer to give even for code that never ends, and failures come roughly in order of length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "vigil/explore/explore.h"

namespace vigil::explore {

struct Fork {
  /// The decisions before it that are not 0, each with its position. Forks of one run share them.
  using Turns = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
  std::shared_ptr<const Turns> turns;
  std::uint64_t digest = 0;    ///< Of all that came before.
  std::uint32_t depth = 0;     ///< The steps before it.
  std::uint32_t position = 0;  ///< The decisions before it.
  std::uint32_t next = 1;      ///< Its alternatives from this one, and short of `end`, remain.
  std::uint32_t end = 0;

  /// Those that lead to it, and then `next`.
  [[nodiscard]] runner::Decisions decisions() const;
};

inline constexpr std::uint32_t kNoDepth = UINT32_MAX;

class Frontier {
 public:
  explicit Frontier(const Bounds& bounds) : bounds_(bounds) {}

  /// Adds the forks from step `from` on. Those that `paths_left` cannot reach are not kept.
  void add(const runner::Path& path, std::span<const std::uint64_t> digests, std::size_t from,
           std::int64_t paths_left);

  [[nodiscard]] bool empty() const { return size_ == 0; }
  /// One alternative.
  Fork take();
  /// Undoes `take`.
  void put_back(Fork fork);
  /// Forgets the forks that no path of so many steps would pass.
  void shorten_to(std::uint32_t steps);

  /// The least depth of a fork that waits or was not kept; kNoDepth if there is none.
  [[nodiscard]] std::uint32_t shallowest() const;
  /// The same for one that the bound on preemptions has ruled out.
  [[nodiscard]] std::uint32_t shallowest_preemption() const { return preemption_; }

 private:
  void drop_deepest();

  Bounds bounds_;
  std::map<std::uint32_t, std::deque<Fork>> forks_;  ///< By depth; none is empty.
  std::size_t size_ = 0;
  std::uint32_t dropped_ = kNoDepth;
  std::uint32_t preemption_ = kNoDepth;
};

}  // namespace vigil::explore
