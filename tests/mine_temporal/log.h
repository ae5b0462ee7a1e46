// A made-up log, as the miner and the reference evaluator each see it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vigil/mine_temporal/temporal.h"
#include "vigil/reference/judge.h"

namespace vigil::testing {

struct LogRow {
  std::int64_t time = 0;  ///< In milliseconds.
  std::string event = {};
  std::string id = {};
  std::string mode = {};
};

struct Log {
  std::vector<LogRow> rows;  ///< In any order; ties keep theirs. An empty text is missing.
  bool is_keyed = false;     ///< By `id`.

  void add(std::int64_t time, std::string event, std::string id = {}, std::string mode = {});
  /// Keeps the rows from one time to another, and counts time from the first of them.
  void cut(std::int64_t from, std::int64_t to);

  [[nodiscard]] mine::Table table() const;
  [[nodiscard]] std::vector<mine::Rule> rules(const mine::Options& options = {}) const;
  /// Each rule's key and sentence, on a line.
  [[nodiscard]] std::string mined(const mine::Options& options = {}) const;
  [[nodiscard]] std::string words(const std::vector<mine::Rule>& rules) const;
  [[nodiscard]] std::vector<reference::Judgement> judge(const std::vector<mine::Rule>& rules) const;
};

}  // namespace vigil::testing
