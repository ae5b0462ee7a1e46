// The greatest of many boundaries. If the slices are taken in random order, few of them break the
// record, and the others take one run each.
#include <algorithm>
#include <functional>
#include <random>
#include <utility>
#include <vector>

#include "vigil/refine/search/guess.h"

namespace vigil::refine::seek {
namespace {

class Ratchet {
 public:
  using Test = std::function<bool(const std::vector<Obligations>&)>;

  Ratchet(Rig& rig, const Bracket& bracket, Test is_good, std::int64_t budget)
      : rig_(rig), bracket_(bracket), is_good_(std::move(is_good)), budget_(budget) {}

  /// `is_sure` if a whole run had a violation there.
  void consider(Slice slice, bool is_sure) {
    const Tape& tape = rig_.corpus()[slice.trace];
    slice.margin = std::max(margin_, (tape.start(1) + kFraction - 1) / kFraction);
    while (passes(slice, record_ ? record_->good : bracket_.bad)) {
      if (record_ || !is_sure || !widen(slice)) return;
    }
    // It is believed once a wider slice agrees.
    std::optional<Bracket> found;
    do {
      if (found && passes(slice, found->good) && !passes(slice, found->bad)) break;
      margin_ = slice.margin;
      const Point from = record_ ? record_->good : bracket_.bad;
      if (found && passes(slice, from)) return;
      found.reset();
      if (from == bracket_.good || !passes(slice, bracket_.good)) continue;
      found = narrow(rig_.subject().scale, {from, bracket_.good},
                     [&](Point point) { return passes(slice, point); });
    } while (widen(slice));
    if (found) record_ = found;
  }

  [[nodiscard]] bool is_spent() const { return budget_ <= 0; }
  [[nodiscard]] const std::optional<Bracket>& record() const { return record_; }

 private:
  static constexpr RowNumber kFraction = 16;

  bool passes(const Slice& slice, Point point) {
    const Tape& tape = rig_.corpus()[slice.trace];
    budget_ -= tape.start(slice.block + 1) - tape.start(slice.block) + 2 * slice.margin;
    return is_good_(rig_.run(slice, point));
  }

  bool widen(Slice& slice) const {
    slice.margin *= 4;
    return !is_spent() && slice.margin * kFraction <= rig_.corpus().rows(slice.trace);
  }

  Rig& rig_;
  Bracket bracket_;
  Test is_good_;
  std::int64_t budget_;  ///< In rows.
  RowNumber margin_ = 0;
  std::optional<Bracket> record_;
};

/// At most so many, in an order that is random but always the same, after the last one. Where data
/// drifts, that is the worst.
void sample_slices(std::vector<Slice>& slices, std::size_t most) {
  if (slices.empty()) return;
  std::swap(slices.front(), slices.back());
  std::minstd_rand dice(static_cast<std::uint32_t>(slices.size()));
  for (std::size_t i = 1; i < std::min(most, slices.size()); ++i) {
    std::swap(slices[i], slices[i + dice() % (slices.size() - i)]);
  }
  slices.resize(std::min(most, slices.size()));
}

}  // namespace

std::optional<Bracket> guess_extreme(Rig& rig, const Known& known) {
  constexpr std::size_t kMostSlices = 192;
  if (!known.bad) return std::nullopt;
  const std::vector<Tally>& tallies = *known.bad->tallies;
  std::vector<std::size_t> strict;
  for (std::size_t i = 0; i < rig.subject().uses.size(); ++i) {
    if (!rig.bound(i, known.bracket.bad)) strict.push_back(i);
  }
  std::vector<Slice> sure;
  std::vector<Slice> unread;
  for (std::size_t trace = 0; trace < rig.corpus().size(); ++trace) {
    const Tally* const tally = trace < tallies.size() ? &tallies[trace] : nullptr;
    for (std::size_t block = 0; block < rig.corpus()[trace].blocks(); ++block) {
      const Slice slice{trace, block, 0, tally != nullptr ? tally->opening : kNoRow};
      const auto fails = [&](std::size_t i) { return tally->by_block[i][block] > 0; };
      if (tally == nullptr || block >= tally->blocks_read) {
        unread.push_back(slice);
      } else if (std::ranges::any_of(strict, fails)) {
        sure.push_back(slice);
      }
    }
  }
  sample_slices(sure, unread.empty() ? kMostSlices : 4);
  sample_slices(unread, kMostSlices);

  const auto is_good = [&](const std::vector<Obligations>& counts) {
    return std::ranges::all_of(strict, [&](std::size_t i) { return counts[i].violations == 0; });
  };
  Ratchet ratchet(rig, known.bracket, is_good, rig.corpus().rows());
  for (const bool is_sure : {true, false}) {
    for (const Slice& slice : is_sure ? sure : unread) {
      if (!ratchet.is_spent()) ratchet.consider(slice, is_sure);
    }
  }
  return ratchet.record();
}

std::optional<Bracket> guess_vacuity(Rig& rig, const Bracket& bracket, std::size_t property) {
  std::vector<Slice> slices;
  for (std::size_t trace = 0; trace < rig.corpus().size(); ++trace) {
    for (std::size_t block = 0; block < rig.corpus()[trace].blocks(); ++block) {
      slices.push_back({trace, block});
    }
  }
  sample_slices(slices, slices.size());
  const auto is_good = [&](const auto& counts) { return counts[property].triggers == 0; };
  Ratchet ratchet(rig, bracket, is_good, 4 * rig.corpus().rows());
  for (const Slice& slice : slices) {
    if (!ratchet.is_spent()) ratchet.consider(slice, false);
  }
  return ratchet.record();
}

}  // namespace vigil::refine::seek
