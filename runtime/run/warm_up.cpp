#include "vigil/run/warm_up.h"

#include <algorithm>
#include <utility>

namespace vigil::run {
namespace {

/// A field that holds on the first rows, and on no others.
struct Earliness {
  Ticks latest;
  RowNumber rows = 0;  ///< How many so far.
  std::vector<Tag> tags = {};
};

/// Stands between the monitor and its listener.
class Excuser : public Listener {
 public:
  Excuser(const WarmUp& warm_up, std::span<const Earliness> fields, Listener& listener)
      : warm_up_(warm_up), fields_(fields), listener_(listener) {}

  void failed(const Failure& failure) override {
    const std::size_t property = original(failure.property);
    if (property != failure.property || is_early_claim(failure)) {
      listener_.excused(property, failure.copies);
      return;
    }
    if (std::ranges::binary_search(warm_up_.twins, property)) {
      listener_.excused(property, -failure.copies);
    }
    listener_.failed(failure);
  }
  void noted(std::size_t property, const Note& note) override { listener_.noted(property, note); }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    listener_.gave_up(original(property), row, why);
  }

 private:
  [[nodiscard]] std::size_t original(std::size_t property) const {
    return property < warm_up_.properties ? property
                                          : warm_up_.twins[property - warm_up_.properties];
  }
  [[nodiscard]] bool is_early_claim(const Failure& failure) const {
    const std::optional<std::size_t> field = warm_up_.claims[failure.property];
    return field && failure.row < std::min(fields_[0].rows, fields_[*field].rows);
  }

  const WarmUp& warm_up_;
  std::span<const Earliness> fields_;
  Listener& listener_;
};

class WarmingMonitor final : public Monitor {
 public:
  WarmingMonitor(std::unique_ptr<Monitor> monitor, const WarmUp& warm_up,
                 std::span<const TickRange> ranges, bool counts_rows)
      : monitor_(std::move(monitor)), warm_up_(warm_up) {
    for (const std::size_t interval : warm_up.intervals) {
      // An earlier row may have had the same time as the first, but not the same number.
      const Ticks gap = counts_rows && !fields_.empty() ? 1 : 0;
      fields_.push_back({ranges[interval].upper - gap});
    }
  }

  void read(const trace::Batch& batch, Listener& listener) override {
    constexpr std::size_t kWord = 64;  // Compiled code reads whole words of rows.
    const std::size_t room = (batch.size + kWord - 1) / kWord * kWord;
    payloads_.resize(room);
    sizes_.resize(room);
    columns_.assign(batch.columns.begin(), batch.columns.end());
    for (Earliness& field : fields_) {
      const std::ptrdiff_t early =
          std::upper_bound(batch.times, batch.times + batch.size, field.latest) - batch.times;
      field.rows += early;
      field.tags.assign(room, Tag::False);
      std::fill_n(field.tags.begin(), early, Tag::True);
      columns_.push_back({field.tags.data(), payloads_.data(), sizes_.data()});
    }
    trace::Batch wider = batch;
    wider.columns = columns_;
    Excuser excuser(warm_up_, fields_, listener);
    monitor_->read(wider, excuser);
  }

  void advance(Ticks now, Listener& listener) override {
    Excuser excuser(warm_up_, fields_, listener);
    monitor_->advance(now, excuser);
  }

  [[nodiscard]] std::optional<Ticks> next_deadline() const override {
    return monitor_->next_deadline();
  }

  std::vector<std::int64_t> finish(Ending ending, Listener& listener) const override {
    Excuser excuser(warm_up_, fields_, listener);
    std::vector<std::int64_t> triggers = monitor_->finish(ending, excuser);
    for (std::size_t i = 0; i < warm_up_.twins.size(); ++i) {
      triggers[warm_up_.twins[i]] = triggers[warm_up_.properties + i];
    }
    triggers.resize(warm_up_.properties);
    return triggers;
  }

  void undecided(std::size_t property, RowNumber from,
                 std::vector<RowNumber>& rows) const override {
    monitor_->undecided(property, from, rows);
  }
  [[nodiscard]] std::int64_t live_keys(std::size_t property) const override {
    return monitor_->live_keys(property);
  }
  [[nodiscard]] bool overflowed(std::size_t property) const override {
    return monitor_->overflowed(property);
  }

 private:
  std::unique_ptr<Monitor> monitor_;
  const WarmUp& warm_up_;
  std::vector<Earliness> fields_;
  std::vector<trace::Column> columns_;
  std::vector<std::uint64_t> payloads_;
  std::vector<std::uint32_t> sizes_;
};

}  // namespace

std::unique_ptr<Monitor> warming_up(std::unique_ptr<Monitor> monitor, const WarmUp& warm_up,
                                    std::span<const TickRange> ranges, bool counts_rows) {
  return std::make_unique<WarmingMonitor>(std::move(monitor), warm_up, ranges, counts_rows);
}

}  // namespace vigil::run
