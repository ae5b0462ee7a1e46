// Counts a trace's violations, and describes some while their rows are at hand.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "vigil/run/first_few.h"
#include "vigil/run/history.h"
#include "vigil/run/journal.h"
#include "vigil/run/monitor.h"
#include "vigil/run/options.h"
#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::run {

class Tally {
 public:
  Tally(const Plan& plan, const Options& options, const History& history);

  void add(const Failure& failure);
  /// As for a Listener.
  [[nodiscard]] RowNumber counts_from(std::size_t property) const {
    const Account& account = accounts_[property];
    return account.by_key ? kNoRow : history_->position_past(account.few.least_dropped());
  }
  void count(std::size_t property, std::int64_t violations) {
    accounts_[property].violations += violations;
  }
  [[nodiscard]] std::int64_t violations(std::size_t property) const {
    return accounts_[property].violations;
  }
  void add(std::size_t property, const Note& note);
  /// What the notes so far say of the failure that is being reported, if there are any.
  [[nodiscard]] std::optional<Derivation> derive(std::size_t property) const;
  /// `decided_at` is kNoRow if an ending decided it, and the row to come if time did in
  /// silence. The finding lasts until the next call.
  const Finding& describe(const Failure& failure);

  /// The violations, with no verdict yet.
  [[nodiscard]] std::vector<PropertyResult> release() &&;

 private:
  friend class Archive;

  struct TextHash {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    std::size_t operator()(std::string_view text) const {
      return std::hash<std::string_view>()(text);
    }
  };
  struct Count {
    std::int64_t violations = 0;
    Origin first{kNoRow, 0};
  };
  struct Account {
    FirstFew few;
    bool by_key;
    Journal journal;
    std::optional<Derivation> whole = std::nullopt;
    std::int64_t violations = 0;
    std::unordered_map<std::string, Count, TextHash, std::equal_to<>> keys = {};
    Finding latest = {};  ///< Its memory serves the next one.
  };

  [[nodiscard]] Sighting sight(const Failure& failure) const;
  void add_clues(const Failure& failure, Finding& finding) const;

  const Plan* plan_;
  const History* history_;
  bool explains_;
  bool explains_all_;
  std::vector<Account> accounts_;
};

}  // namespace vigil::run
