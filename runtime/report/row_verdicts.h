// `--verdicts`: each property's truth on each row, written as soon as it is known.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "vigil/run/check_trace.h"

namespace vigil::report {

/// Watches one run of run::check_trace. Its monitor must name each violation by itself, and should
/// keep no clues, since a row is held back for as long as the monitor refers to an earlier one.
class RowVerdicts {
 public:
  /// The plan must outlive this.
  RowVerdicts(const run::Plan& plan, bool is_json, std::function<void(std::string)> write);

  /// The arguments to give run::check_trace in place of these.
  run::OpenTrace watch(run::OpenTrace open);
  run::Engine watch(run::Engine engine);

  /// Writes the rows that are left. Only for a trace that was read to its end.
  void finish(End end);

 private:
  class Tap;
  class Marker;
  enum class Truth : std::uint8_t { True, Pending, False };
  struct Row {
    RowNumber number;
    Ticks time;
  };

  void read(const trace::Batch& batch, run::Listener& listener);
  [[nodiscard]] RowNumber end() const { return first_ + std::ssize(rows_); }
  [[nodiscard]] RowNumber first_undecided();
  void write_before(RowNumber stop);
  void add_first_row();

  const run::Plan& plan_;
  bool is_json_;
  std::vector<std::string> names_;  ///< As they are written.
  std::function<void(std::string)> write_;
  std::string text_;

  const trace::Reader* reader_ = nullptr;
  trace::TimeBase clock_;
  std::unique_ptr<run::Monitor> monitor_;
  RowNumber first_ = 0;  ///< The position of the first row that is not written yet.
  RowNumber asked_at_ = 0;
  std::deque<Row> rows_;
  std::deque<Truth> truths_;  ///< By row, and then by property.
  bool gave_up_ = false;
  bool blames_written_row_ = false;
};

}  // namespace vigil::report
