#include "vigil/refine/search/tally.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/refine/search/feed.h"
#include "vigil/trace/printable.h"

namespace vigil::refine::seek {
namespace {

class Scribe : public run::Listener {
 public:
  Scribe(const Tape& tape, std::size_t properties, std::size_t most_misses)
      : tape_(tape), most_misses_(most_misses) {
    tally.counts.resize(properties);
    tally.by_block.assign(properties, std::vector<std::int64_t>(tape.blocks() + 1));
  }

  void failed(const run::Failure& failure) override {
    tally.counts[failure.property].violations += failure.copies;
    if (failure.row >= tape_.rows()) return;
    if (failure.row < tape_.start(block_) || failure.row >= tape_.start(block_ + 1)) {
      block_ = tape_.block_of(failure.row);
    }
    tally.by_block[failure.property][block_] += failure.copies;
    if (tally.opening == kNoRow) tally.opening = failure.clues.first_opening;
    tally.is_abridged = tally.misses.size() == most_misses_;
    if (tally.is_abridged) return;
    tally.misses.push_back({failure.row, has_ended ? kNoRow : failure.decided_at,
                            static_cast<std::uint32_t>(failure.property),
                            static_cast<std::uint32_t>(failure.key.size()), tally.keys.size()});
    if (!failure.key.empty()) tally.keys += failure.key;
  }
  [[nodiscard]] RowNumber counts_from(std::size_t /*property*/) const override {
    return tally.is_abridged ? 0 : kNoRow;
  }
  void counted(std::size_t property, std::int64_t violations) override {
    tally.counts[property].violations += violations;
    tally.by_block[property][std::max<std::size_t>(tally.blocks_read, 1) - 1] += violations;
  }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    if (row < fault_.row) fault_ = {row, property, std::string(why)};
  }

  void refuse_fault(const run::Plan& plan) const {
    if (fault_.row == kNoRow) return;
    const std::int64_t line = fault_.row < tape_.rows() ? tape_.line(fault_.row) : 0;
    throw trace::Error(
        fmt::format("{}:{}: property {} cannot go on: {}", trace::printable(tape_.path()), line,
                    trace::excerpt(plan.properties[fault_.property].name),
                    fault_.why.empty() ? "a regular expression met its limit on steps or memory"
                                       : trace::printable(fault_.why)),
        line);
  }

  Tally tally;
  bool has_ended = false;

 private:
  const Tape& tape_;
  std::size_t most_misses_;
  std::size_t block_ = 0;
  struct {
    RowNumber row = kNoRow;
    std::size_t property = 0;
    std::string why;
  } fault_;
};

}  // namespace

Tally tally_of(const Program& program, const Tape& tape, const Playing& playing,
               const Cancel& cancel) {
  const std::size_t properties = program.plan().properties.size();
  // A trace with no rows has no clock for a bound to suit.
  const trace::TimeBase any_clock{trace::TimeBase::Kind::Numbers, "", trace::TimeUnit::Second};
  const auto monitor = program.monitor(tape.rows() > 0 ? tape.clock() : any_clock, playing.setting);
  Feed feed(program, tape, playing.value);
  Scribe scribe(tape, properties, playing.most_misses);
  Tally& tally = scribe.tally;
  while (tally.blocks_read < tape.blocks()) {
    if (cancel && cancel()) throw Cancelled();
    const RowNumber first = tape.start(tally.blocks_read++);
    monitor->read(feed.play(first, tape.rows(), first), scribe);
    scribe.refuse_fault(program.plan());
    std::int64_t fatal = 0;
    for (std::size_t i = 0; i < playing.strict.size(); ++i) {
      if (playing.strict[i]) fatal += tally.counts[i].violations;
    }
    if (fatal >= playing.patience) return std::move(tally);
  }

  // See Note [Three values from two].
  scribe.has_ended = true;
  const bool is_open = playing.end == End::Open;
  Scribe worst(tape, properties, 0);
  worst.tally.counts = tally.counts;
  std::vector<std::int64_t> triggers =
      monitor->finish(is_open ? Ending::Best : Ending::Closed, scribe);
  if (is_open) triggers = monitor->finish(Ending::Worst, worst);
  scribe.refuse_fault(program.plan());
  worst.refuse_fault(program.plan());
  for (std::size_t i = 0; i < properties; ++i) {
    Obligations& counts = tally.counts[i];
    counts.triggers = triggers[i];
    if (is_open) counts.pending = worst.tally.counts[i].violations - counts.violations;
  }
  tally.is_complete = true;
  return std::move(tally);
}

std::optional<ShareBound> bound_for(const Goal& goal, const std::optional<ShareBound>& own) {
  if (own || !goal.share || *goal.share >= ShareBound::kOne) return own;
  return ShareBound{ShareBound::Relation::AtLeast, *goal.share};
}

Obligations total_of(const std::vector<Tally>& tallies, std::size_t property) {
  Obligations total;
  for (const Tally& tally : tallies) {
    total.violations += tally.counts[property].violations;
    total.pending += tally.counts[property].pending;
    total.triggers += tally.counts[property].triggers;
  }
  return total;
}

std::optional<Shortfall> shortfall_of(const std::vector<Tally>& tallies, std::size_t property,
                                      const Goal& goal, const std::optional<ShareBound>& own) {
  const std::optional<ShareBound> bound = bound_for(goal, own);
  if (bound && !own) {
    // A claim can fail with no trigger, and an absence blames many rows for one.
    Obligations total = total_of(tallies, property);
    total.triggers = std::max(total.triggers, total.violations + total.pending);
    if (verdict_on(total, &*bound) == Verdict::Violated) return Shortfall{};
    return std::nullopt;
  }
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    if (bound && !tallies[i].is_complete) continue;
    if (verdict_on(tallies[i].counts[property], bound ? &*bound : nullptr) == Verdict::Violated) {
      return Shortfall{i};
    }
  }
  return std::nullopt;
}

}  // namespace vigil::refine::seek
