// A program's machine code, which its monitors share.
//
// Note [Tuning later]. To tune a property's code takes several times as long as to compile it, and
// repays that only after millions of rows. So a large program, or one that reads a pipe, starts
// untuned, and once it has read enough rows a thread tunes it, unit by unit. Both forms have one
// layout of the state, so a new entry can take over between any two calls.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "vigil/jit/jit.h"
#include "vigil/jit/machine_code.h"
#include "vigil/jit/runner.h"

namespace vigil::jit {

/// The entry of a function that has no code.
Ticks do_nothing(Slot*, const Frame*, Ticks, RowNumber, std::int64_t);

class Compiled {
 public:
  Compiled(step::Program program, std::vector<step::Annex> annexes, Tuning tuning,
           std::optional<Cache> cache);

  [[nodiscard]] const step::Program& program() const { return program_; }
  /// As step::all_units lists them.
  [[nodiscard]] const CompiledUnit& unit(std::size_t position) const { return *units_[position]; }
  [[nodiscard]] const step::Names& names(std::size_t position) const {
    return annexes_[position].names;
  }
  [[nodiscard]] std::size_t code_bytes() const { return code_.bytes(); }

  /// By unit, the entry that returns its step::Deadline; or null if it has none. Few checks ask, so
  /// the first call compiles them. Any thread may make it.
  std::span<Entry* const> deadlines();

  /// A monitor is about to read so many rows. Any thread may call it.
  void note_rows(std::size_t rows) {
    if (rows_until_tuning_.load(std::memory_order_relaxed) > 0) count_down(rows);
  }
  /// Those whose entries the thread has replaced.
  [[nodiscard]] std::size_t units_tuned_later() const { return tuned_units_; }

 private:
  void count_down(std::size_t rows);
  void tune(const std::stop_token& stop);

  step::Program program_;
  std::vector<step::Annex> annexes_;
  std::optional<Cache> cache_;
  MachineCode code_;
  std::vector<std::unique_ptr<CompiledUnit>> units_;
  std::once_flag has_deadlines_;
  std::vector<Entry*> deadlines_;
  std::atomic<std::int64_t> rows_until_tuning_;
  std::atomic<std::size_t> tuned_units_ = 0;
  std::unique_ptr<MachineCode> tuned_;
  std::jthread tuner_;  ///< Last, so that it stops before the rest goes.
};

}  // namespace vigil::jit
