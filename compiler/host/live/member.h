// One requirement of a live monitor: its code, its state, and the rows that it has read.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "vigil/host/live.h"
#include "vigil/host/tally.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/pipeline/row.h"
#include "vigil/trace/time_base.h"

namespace vigil::host {

/// What waits for the host's callbacks. These cannot run while compiled code does.
using Tidings = std::deque<std::variant<LiveViolation, Swap>>;

class Member {
 public:
  /// What never changes, and so any thread may read.
  struct Needs {
    trace::Schema schema;
    std::vector<std::string> fields;
    std::vector<pipeline::TypedRow::Source> sources;  ///< For each of the schema's, into `fields`.
  };

  /// Compiles the one property of `alone`. Later members have greater ids.
  Member(std::uint64_t id, logic::Spec alone, const trace::TimeBase& clock);

  [[nodiscard]] std::uint64_t id() const { return id_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Needs& needs() const { return needs_; }

  /// Before it starts: times will come in ticks, rather than in the clock's unit.
  void take_time_in_ticks() { ticks_per_number_ = 1; }

  /// Its violations go to `tidings`, if any.
  void start(RowNumber row, Tidings* tidings) {
    heard_.first_row = row;
    heard_.tidings = tidings;
  }

  /// Requires that time has not stepped back, nor gone too far.
  void read(std::span<const trace::Column> columns, std::int64_t time) {
    if (rows_ == 0) first_time_ = time;
    const Ticks now = ticks_at(time);
    monitor_->read({.size = 1, .first = rows_++, .columns = columns, .times = &now}, heard_);
  }
  void advance_to(std::int64_t time) {
    if (rows_ > 0) monitor_->advance(ticks_at(time), heard_);
  }

  /// If its trace ended here. The violations that only this would show go to `tidings`, if any.
  [[nodiscard]] Standing judge(End end, Tidings* tidings) const;

 private:
  struct Ear : Tally {
    explicit Ear(const Member& owner) : Tally(1), member(owner) {}
    void failed(const run::Failure& failure) override;

    const Member& member;
    Tidings* tidings = nullptr;
  };

  [[nodiscard]] Ticks ticks_at(std::int64_t time) const {
    return (time - first_time_) * ticks_per_number_;
  }

  std::uint64_t id_;
  std::string name_;
  Needs needs_;
  std::optional<ShareBound> probability_;
  std::int64_t ticks_per_number_;
  std::unique_ptr<run::Monitor> monitor_;  ///< It is the only owner of its machine code.
  Ear heard_{*this};
  std::int64_t rows_ = 0;
  std::int64_t first_time_ = 0;
};

}  // namespace vigil::host
