#include "vigil/explore/frontier.h"

#include <algorithm>
#include <iterator>

namespace vigil::explore {

runner::Decisions Fork::decisions() const {
  runner::Decisions decisions(position + 1);
  for (const auto& [at, taken] : *turns) decisions[at] = taken;
  decisions.back() = next;
  return decisions;
}

void Frontier::add(const runner::Path& path, std::span<const std::uint64_t> digests,
                   std::size_t from, std::int64_t paths_left) {
  const auto turns = std::make_shared<Fork::Turns>();
  std::uint32_t decisions = 0;
  std::uint32_t preemptions = 0;
  for (std::uint32_t depth = 0; depth < path.steps.size(); ++depth) {
    const runner::Step& step = path.steps[depth];
    if (step.alternatives <= 1) continue;
    const std::uint32_t position = decisions++;
    if (depth < from) {
      if (step.taken != 0) turns->emplace_back(position, step.taken);
      if (step.taken != 0 && step.preemptible) ++preemptions;
      continue;
    }
    if (step.preemptible && bounds_.preemptions && preemptions >= *bounds_.preemptions) {
      preemption_ = std::min(preemption_, depth);
      continue;
    }
    if (std::cmp_greater_equal(size_, paths_left)) {
      if (empty() || depth >= forks_.rbegin()->first) {
        dropped_ = std::min(dropped_, depth);
        return;
      }
      drop_deepest();
    }
    forks_[depth].push_back({turns, digests[depth], depth, position, 1, step.alternatives});
    ++size_;
  }
}

void Frontier::drop_deepest() {
  const auto deepest = std::prev(forks_.end());
  dropped_ = std::min(dropped_, deepest->first);
  deepest->second.pop_back();
  --size_;
  if (deepest->second.empty()) forks_.erase(deepest);
}

Fork Frontier::take() {
  const auto level = size_ > bounds_.waiting ? std::prev(forks_.end()) : forks_.begin();
  Fork& first = level->second.front();
  Fork taken = first;
  taken.end = ++first.next;
  if (first.next == first.end) {
    level->second.pop_front();
    --size_;
    if (level->second.empty()) forks_.erase(level);
  }
  return taken;
}

void Frontier::put_back(Fork fork) {
  forks_[fork.depth].push_front(std::move(fork));
  ++size_;
}

void Frontier::shorten_to(std::uint32_t steps) {
  const auto first = forks_.lower_bound(steps);
  for (auto level = first; level != forks_.end(); ++level) size_ -= level->second.size();
  forks_.erase(first, forks_.end());
  if (dropped_ >= steps) dropped_ = kNoDepth;
  if (preemption_ >= steps) preemption_ = kNoDepth;
}

std::uint32_t Frontier::shallowest() const {
  return empty() ? dropped_ : std::min(dropped_, forks_.begin()->first);
}

}  // namespace vigil::explore
