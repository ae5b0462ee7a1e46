// What stands behind a Session: it hears the monitor, and puts what it says in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/run/backlog.h"
#include "vigil/run/history.h"
#include "vigil/run/session.h"
#include "vigil/run/tally.h"
#include "vigil/run/told.h"

namespace vigil::run {

/// The first row on which a property gave up.
struct Fault {
  RowNumber row = kNoRow;
  std::size_t property = 0;
  std::string why = {};

  void note(std::size_t in, RowNumber at, std::string_view reason) {
    if (at < row) *this = {at, in, std::string(reason)};
  }
};

/// Its public functions are those of a Session. driver.cpp has the ones that go through the trace,
/// and endings.cpp the ones that end it, or try to.
class Driver : Listener {
 public:
  Driver(const Plan& plan, const Options& options, std::unique_ptr<Monitor> monitor,
         TraceResult& result);

  bool read(const trace::Batch& batch);
  bool advance(Ticks now);
  [[nodiscard]] Ticks now() const { return now_; }
  [[nodiscard]] std::optional<Ticks> next_deadline() const;
  [[nodiscard]] bool may_withhold() const;
  bool hasten();
  [[nodiscard]] std::vector<Standing> standings() const;
  void conclude(End end) &&;

 private:
  friend class Archive;
  struct Trial;
  class Hastener;

  void failed(const Failure& failure) override;
  [[nodiscard]] RowNumber counts_from(std::size_t property) const override {
    return orders_ ? kNoRow : tally_.counts_from(property);
  }
  void counted(std::size_t property, std::int64_t violations) override {
    tally_.count(property, violations);
  }
  void excused(std::size_t property, std::int64_t count) override { excuses_[property] += count; }
  void noted(std::size_t property, const Note& note) override { tally_.add(property, note); }
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override {
    fault_.note(property, row, why);
  }

  [[nodiscard]] bool has_stopped() const { return stop_at_ != kNoRow || fault_.row != kNoRow; }
  [[nodiscard]] bool stops_at(const Failure& failure) const {
    return options_.fail_fast && !plan_.properties[failure.property].probability;
  }
  /// Automata that were written by hand can put anything in a violation.
  [[nodiscard]] bool is_well_formed(const Failure& failure) const {
    return failure.row >= 0 && failure.row <= last_read_ && failure.clues.failed_by >= 0 &&
           failure.clues.failed_by <= static_cast<std::int64_t>(Cause::End);
  }
  void refuse(const Failure& failure);
  void note_rotations(const trace::Batch& batch);
  /// Acts on all that the monitor has just said.
  void settle();
  void stop_at(RowNumber position);
  void put_off(const Failure& failure);
  void drain();
  void note_giving_up();
  void failed_at_end(const Failure& failure);
  std::vector<std::int64_t> finish(Ending ending);

  const Plan& plan_;
  const Options& options_;
  TraceResult& result_;
  std::unique_ptr<Monitor> monitor_;
  History history_;
  Tally tally_;
  bool orders_;  ///< Whether failures go through the backlog.
  Backlog backlog_;
  RowNumber stop_at_ = kNoRow;
  RowNumber last_read_ = 0;
  Ticks now_ = 0;
  Fault fault_;
  std::vector<bool> keyless_;
  std::vector<Told> told_;  ///< By property, or empty if nothing was ever hastened.
  bool finishing_ = false;
  const Trial* certain_ = nullptr;    ///< At a closed end: what would fail however it went on.
  std::vector<std::int64_t> at_end_;  ///< The violations that `finish` reported.
  std::vector<std::int64_t> excuses_;
};

}  // namespace vigil::run
