// Warns of series that do not join as their user is likely to expect.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "vigil/prometheus/reply.h"

namespace vigil::prometheus {

class Doubts {
 public:
  Doubts(const std::vector<Query>& queries, const trace::Messenger& messenger);

  /// `partners` has, row after row, the labels of each query's series in it, or null.
  void take_step(Millis time, std::span<const Labels* const> partners);

  /// For a source that has caught up. Each doubt is told once.
  void take_stock(const std::vector<bool>& has_matched);

 private:
  /// Of two queries, or of one with itself.
  struct Pair {
    bool has_met = false;      ///< Whether some row had both.
    bool has_strayed = false;  ///< Whether two series that could have shared a row did not.
    bool is_known_apart = false;
  };

  Pair& pair(std::size_t a, std::size_t b) { return pairs_[a * queries_.size() + b]; }
  void find_strays(Millis time, std::span<const Labels* const> partners, std::size_t a,
                   std::size_t b);

  const std::vector<Query>& queries_;
  const trace::Messenger& messenger_;
  std::vector<Pair> pairs_;
  std::optional<Millis> first_empty_;
  bool has_noted_empty_ = false;
  bool has_taken_stock_ = false;
};

}  // namespace vigil::prometheus
