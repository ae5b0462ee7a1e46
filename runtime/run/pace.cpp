#include "vigil/run/pace.h"

#include <algorithm>
#include <utility>

namespace vigil::run {
namespace {

using namespace std::chrono_literals;

/// Longer than a turn on a shared core, or than a reader runs ahead.
constexpr std::chrono::nanoseconds kRound = 8ms;
constexpr std::int64_t kLeastBatches = 4;
/// With less work in a batch, the hand-off would take most of the gain.
constexpr std::chrono::nanoseconds kLeastWork = 20us;
/// Workers cost power, so they must take the time below this share.
constexpr double kGain = 0.9;
constexpr int kMostPatience = 32;

}  // namespace

void Pace::note(std::size_t rows, Time start, Time end) {
  if (!start_) start_ = start;
  busy_ += end - start;
  rows_ += rows;
  if (++batches_ < kLeastBatches || end - *start_ < kRound) return;
  judge(end - *start_);
  start_ = end;
  busy_ = {};
  rows_ = 0;
  batches_ = 0;
}

void Pace::judge(std::chrono::nanoseconds elapsed) {
  const double cost = static_cast<double>(elapsed.count()) / static_cast<double>(rows_);
  if (const std::optional<double> before = std::exchange(to_beat_, std::nullopt)) {
    const bool pays = spreads_ ? cost < kGain * *before : *before < kGain * cost;
    // One round may mislead, so a change is soon put to the test in its turn.
    patience_ = pays == spreads_ ? 2 : std::min(2 * patience_, kMostPatience);
    rounds_to_trial_ = patience_;
    spreads_ = pays;
    return;
  }
  const bool may_pay = busy_ >= batches_ * kLeastWork && 3 * busy_ >= elapsed;
  if (!(spreads_ || may_pay) || --rounds_to_trial_ > 0) return;
  to_beat_ = cost;
  spreads_ = !spreads_;
}

}  // namespace vigil::run
