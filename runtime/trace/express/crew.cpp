#include "vigil/trace/express/crew.h"

#include <algorithm>
#include <iterator>
#include <new>
#include <system_error>
#include <utility>

#include "vigil/trace/cores.h"

namespace vigil::trace {
namespace {

// More would only wait for the one thread that checks the rows, and hold memory.
constexpr std::size_t kMostThreads = 16;
// A thread costs as much to start as a chunk or two to read.
constexpr std::uint64_t kChunksForHelper = 8;

}  // namespace

Crew::Crew(std::size_t threads, std::size_t chunk_bytes, Leg::Shape shape)
    : most_helpers_(std::min(usable_threads(threads), kMostThreads) - 1),
      chunk_bytes_(chunk_bytes),
      shape_(shape) {}

Crew::~Crew() {
  is_wanted_ = false;
  {
    const Lock lock(mutex_);
    is_dismissed_ = true;
  }
  errand_due_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::start(Verbatim file, Lane& lane) {
  file_ = std::move(file);
  lane_ = &lane;
  is_wanted_ = true;
  move_to(file_.offset / chunk_bytes_);
  chunk_->start_at(file_.offset);
}

Leg* Crew::next() {
  for (;;) {
    if (Leg* const leg = chunk_->next(*lane_)) return leg;
    const std::optional<std::uint64_t> sequel = chunk_->sequel();
    if (!sequel) return nullptr;
    move_to(index_);
    chunk_->start_at(*sequel);
  }
}

void Crew::stop() {
  if (std::exchange(lane_, nullptr) == nullptr) return;
  is_wanted_ = false;
  Lock lock(mutex_);
  horizon_ = 0;
  errand_done_.wait(lock, [&] { return std::ranges::all_of(errands_, &Errand::is_done); });
  for (Errand& errand : errands_) {
    if (errand.chunk) spares_.push_back(std::move(errand.chunk));
  }
  errands_.clear();
  lanes_.clear();
}

void Crew::move_to(std::uint64_t index) {
  Lock lock(mutex_);
  index_ = index;
  if (chunk_) spares_.push_back(std::move(chunk_));
  if (!errands_.empty()) {
    while (!errands_.front().is_done) {
      has_errand() ? run_errand(lock, *lane_) : errand_done_.wait(lock);
    }
    chunk_ = std::move(errands_.front().chunk);
    errands_.pop_front();
  }
  ++index_;
  widen_horizon();
  if (chunk_) return;
  chunk_ = take_spare();
  lock.unlock();
  if (!chunk_) chunk_ = std::make_unique<Chunk>(file_, chunk_bytes_, shape_);
  chunk_->load(index);
}

/// What is read ahead is lost when a run ends, so the horizon recedes only as the run goes well.
void Crew::widen_horizon() {
  const std::uint64_t behind = index_ - file_.offset / chunk_bytes_;
  const std::uint64_t chunks = file_.size / chunk_bytes_ + 1;
  const std::uint64_t left = chunks - std::min(index_, chunks);
  hire(std::min<std::uint64_t>({most_helpers_, behind / 2, left / kChunksForHelper}));
  if (lanes_.empty()) return;
  const auto depth = std::min<std::uint64_t>({most_errands(), behind / 2, left});
  horizon_ = index_ + depth;
  // Where checking is the slower, helpers sleep long, as waking them is costly.
  if (2 * errands_.size() <= depth) errand_due_.notify_all();
}

void Crew::hire(std::size_t helpers) {
  try {
    while (helpers_.size() < helpers) helpers_.emplace_back(&Crew::help, this, helpers_.size());
  } catch (const std::system_error&) {
    helpers = most_helpers_ = helpers_.size();
  }
  while (lanes_.size() < helpers) lanes_.push_back(lane_->clone());
}

void Crew::help(std::size_t helper) {
  for (Lock lock(mutex_);;) {
    errand_due_.wait(lock,
                     [&] { return is_dismissed_ || (helper < lanes_.size() && has_errand()); });
    if (is_dismissed_) return;
    try {
      run_errand(lock, *lanes_[helper]);
    } catch (const std::bad_alloc&) {
      return;
    }
  }
}

void Crew::run_errand(Lock& lock, Lane& lane) {
  const std::uint64_t index = index_ + errands_.size();
  Errand& errand = errands_.emplace_back();
  std::unique_ptr<Chunk> chunk = take_spare();
  lock.unlock();
  try {
    if (!chunk) chunk = std::make_unique<Chunk>(file_, chunk_bytes_, shape_);
    chunk->read_ahead(index, lane, is_wanted_);
  } catch (const std::bad_alloc&) {
    chunk = nullptr;  // The caller's thread will try again, and may throw.
  }
  lock.lock();
  errand = {std::move(chunk), true};
  errand_done_.notify_one();
}

/// Null if a new one is better: it is slow to write over what lies in a distant core's cache.
std::unique_ptr<Chunk> Crew::take_spare() {
  auto spare = std::ranges::find(spares_.rbegin(), spares_.rend(), std::this_thread::get_id(),
                                 &Chunk::loader);
  if (spare == spares_.rend()) {
    if (spares_.size() <= most_errands()) return nullptr;
    --spare;
  }
  std::unique_ptr<Chunk> chunk = std::move(*spare);
  spares_.erase(std::next(spare).base());
  return chunk;
}

}  // namespace vigil::trace
