// Takes what tasks emit to the monitor and to the host, in order, once the task has given way.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "vigil/host/live/stage.h"
#include "vigil/host/system.h"
#include "vigil/host/system/planner.h"

namespace vigil::host {

/// An event that owns its texts.
struct Emitted {
  struct Field {
    std::string name;
    std::variant<std::monostate, bool, std::int64_t, double, std::string> value;
  };
  std::string name;
  std::vector<Field> fields;
  std::string feature;
  std::string task;
  std::string place;
  std::int64_t time = 0;
};

class Witness {
 public:
  /// The options must outlive it.
  explicit Witness(const SystemOptions& options);

  /// It calls nothing of the host's.
  void note(std::variant<Emitted, Handover, Fault> news) { waiting_.push_back(std::move(news)); }
  /// If a callback throws, what came after waits for the next call.
  void deliver();

  // These require that all has been delivered.

  void swap_in(Watch watch);
  /// Nothing will be emitted before this time.
  void advance_to(std::int64_t time);
  /// Whether one of these requirements waits for something.
  [[nodiscard]] bool is_owed(const Names& requirements);
  [[nodiscard]] RowNumber rows() const { return rows_; }

  Stage& stage() { return stage_; }

 private:
  void judge(const Emitted& emitted);
  /// The stage's time never steps back, even if the kind of clock changes between two versions.
  std::int64_t stage_time(std::int64_t time);

  const SystemOptions& options_;
  LiveOptions live_;
  Stage stage_;
  std::optional<explore::EventRows> event_rows_;
  bool counts_rows_ = false;
  std::int64_t shift_ = 0;
  std::int64_t latest_ = 0;
  RowNumber rows_ = 0;
  std::deque<std::variant<Emitted, Handover, Fault>> waiting_;
  std::deque<LiveViolation> violations_;
};

}  // namespace vigil::host
