// From traces to a short list of requirements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "vigil/mine_miner/proposal.h"
#include "vigil/mine_rule/options.h"
#include "vigil/mine_rules/rules.h"
#include "vigil/mine_table/load.h"

namespace vigil::mine {

struct Request {
  LoadOptions load = {};
  Options options = {};
  std::size_t most_doubtful = 0;  ///< For Miner::row_candidates.
};

/// What both miners find, less what a simpler rule implies, the best first.
std::vector<Rule> candidates_of(const Table& table, const Options& options,
                                const Progress& progress = {});

/// A growing set of traces, and the rules that they support. Its functions throw trace::Error,
/// Cancelled, and std::invalid_argument for a request that names no field; it is then as it was.
class Miner {
 public:
  static constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();

  /// Reads the traces, if there are any yet, and mines them.
  Miner(std::vector<Source> sources, Request request, Progress progress = {});

  [[nodiscard]] const Table& table() const { return table_; }
  [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
  [[nodiscard]] const Request& request() const { return request_; }
  /// All of them, the best first.
  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  /// What `mine_candidates` gave, with the rules on rows that are not established yet.
  [[nodiscard]] const std::vector<Candidate>& row_candidates() const { return row_candidates_; }
  [[nodiscard]] const std::vector<Round>& rounds() const { return rounds_; }

  /// One round, in which all these traces join. The caller may add to its counts.
  Round& learn(std::vector<Source> sources);

  /// Rounds in which only the traces that gave counter-examples join, so that the rest can test
  /// what is mined next. When one refutes nothing, the rest join too.
  void validate(std::vector<Source> sources, const std::function<void(const Round&)>& hear = {});

  /// The best `top` rules that compiled monitors confirm, with up to `breaches` anomalies each.
  [[nodiscard]] Proposal propose(std::size_t top = 20, std::size_t breaches = 3) const;
  /// The same from a choice of `rules()`.
  [[nodiscard]] Proposal propose(std::span<const Rule> rules, std::size_t top,
                                 std::size_t breaches) const;

  /// In words, but not confirmed.
  [[nodiscard]] std::vector<Entry> entries_of(std::span<const Rule> rules) const;

 private:
  /// Leaves in `others` those that did not join.
  Round& play_round(std::vector<Source>& others, bool joins_all);

  Request request_;
  Progress progress_;
  std::vector<Source> sources_;
  Table table_;
  std::vector<Rule> rules_;
  std::vector<Candidate> row_candidates_;
  std::vector<Round> rounds_;
  std::map<std::string, std::uint64_t> confirmations_;  ///< By canonical text, for those tested.
};

}  // namespace vigil::mine
