// Withholds each rule until rounds that were aimed at it have failed to break it.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "vigil/mine_miner/proposal.h"

namespace vigil::mine {

/// One round is enough, unless the rule has a number in it and a *cousin* has been refuted: a rule
/// of the same form on the same fields. Then it may just be the next guess of a series, and needs
/// two.
class Probation {
 public:
  /// After a whole round: its `candidates`, the rules that it `refuted`, and those `mined` since.
  /// If the rig `is_noisy`, a rule on one row or two may have moved its thresholds, as it would for
  /// ever.
  void review(const std::vector<Rule>& candidates, std::span<const Entry> refuted,
              std::span<const Entry> mined, bool is_noisy);

  /// Until there have been candidates, all rules on one row or two pass.
  [[nodiscard]] bool passes(const Rule& rule) const;
  /// It has survived a round, and needs another.
  [[nodiscard]] bool is_halfway(const Rule& rule) const;

 private:
  [[nodiscard]] int rounds_survived(const Rule& rule) const;

  bool has_had_candidates_ = false;
  bool is_noisy_ = false;
  std::map<std::string, int> by_text_;
  std::map<std::string, int> by_outline_;
  std::set<std::string> refuted_cousins_;
};

}  // namespace vigil::mine
