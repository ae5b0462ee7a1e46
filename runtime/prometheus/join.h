// Makes rows of the samples that the queries have at one step.
//
// Note [Joining series]
// A row has the labels of some series. It takes from each query the series that agrees with it on
// all the labels that the query has had so far, where a label that is absent must be absent in
// both. So a global sum joins every row, no row has a choice of two series, and a gap in one series
// is never filled from another. Series with more labels make their rows first, and a series that
// has joined one makes none of its own. The rows thus do not depend on how the range is split.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "vigil/prometheus/doubts.h"
#include "vigil/prometheus/poller.h"

namespace vigil::prometheus {

struct Row {
  const Labels* labels;
  std::vector<double> values;  ///< For each query; NaN if it is missing.
};

/// What one query has given so far.
struct Yield {
  bool has_matched = false;
  std::set<std::string> labels = {};
};

class Join {
 public:
  Join(const std::vector<Query>& queries, const trace::Messenger& messenger);

  /// In the order of their labels, which point into the replies. A step with no sample has one row,
  /// with no labels. Throws trace::Error.
  std::vector<Row> rows_at(const Replies& replies, std::size_t step);

  /// Warns, once, of what is likely to be a mistake in the queries.
  void warn_of_doubts();

  std::vector<Yield> yields;

 private:
  const std::vector<Query>& queries_;
  const trace::Messenger& messenger_;
  Doubts doubts_;
};

}  // namespace vigil::prometheus
