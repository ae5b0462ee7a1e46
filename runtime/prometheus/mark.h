// How far a source has come, and the text in which a checkpoint keeps that.
#pragma once

#include <string>
#include <vector>

#include "vigil/prometheus/join.h"

namespace vigil::prometheus {

struct Mark {
  Millis step = 0;
  Millis next = 0;  ///< The first step with a row still to be read.
  /// That row's labels. A count would slip if a series came late.
  Labels from = {};
  RowNumber rows = 0;  ///< That were handed over.
  trace::Omissions omissions = {};
  std::vector<Yield> yields = {};
  std::string server = {};  ///< As name_of gives it.
};

std::string stored(const Mark& mark, const std::vector<Query>& queries);

/// Throws trace::Error unless it is a mark of these queries, in any order, and this step.
Mark mark_in(const std::string& text, const std::vector<Query>& queries, Millis step,
             const trace::Messenger& messenger);

}  // namespace vigil::prometheus
