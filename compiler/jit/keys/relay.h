// Hears a group's failures, names their keys, and passes them on in a fixed order.
//
// Note [The order of keyed failures]. Which violations a report shows can depend on the order in
// which it hears of them, so that must not depend on how the keys are spread over tables. Failures
// go by the row that was being read. Within it those of timers come first: by when the timer was
// due, then by the row that they blame. At the end, keys go by the first row that they blame.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "vigil/jit/keys/key_form.h"
#include "vigil/run/held_failures.h"
#include "vigil/run/monitor.h"

namespace vigil::jit {

class Relay final : public run::Listener {
 public:
  /// `form` must outlive it.
  explicit Relay(const KeyForm& form) : form_(form) {}

  /// With none, it holds all failures for `merge`.
  void pass_to(run::Listener* listener) { listener_ = listener; }

  /// What follows is about this key, which must stay where it is.
  void name(const Key& key) { key_ = &key; }
  /// What follows comes of a timer that was due then; or with kNever, of none.
  void set_due(Ticks due) {
    if (due != due_ && listener_ != nullptr) flush();
    due_ = due;
  }

  /// Passes on all that it holds.
  void flush() {
    if (!held_.empty()) pass_on_held();
  }
  /// Passes on all that they hold, in the order of one that had held it all.
  static void merge(std::span<Relay* const> relays, run::Listener& listener);

  void failed(const run::Failure& failure) override;
  void gave_up(std::size_t property, RowNumber row, std::string_view why) override;

 private:
  using Rank = std::tuple<RowNumber, Ticks, RowNumber, std::string_view, std::uint32_t>;

  [[nodiscard]] Rank rank(std::uint32_t held) const;
  void sort();
  void pass_on_held();
  void clear();

  const KeyForm& form_;
  run::Listener* listener_ = nullptr;
  const Key* key_ = nullptr;
  Ticks due_ = kNever;
  std::string room_;
  run::HeldFailures held_;
  std::vector<Ticks> dues_;  ///< By failure.
  std::vector<std::uint32_t> order_;
};

}  // namespace vigil::jit
