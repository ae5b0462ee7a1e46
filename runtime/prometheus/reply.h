// What the server says to one range query.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vigil/prometheus/settings.h"

namespace vigil::prometheus {

/// Names and values, in order. As in Prometheus, an empty value is no label.
using Labels = std::vector<std::pair<std::string, std::string>>;

/// As in `{job="api"}`.
std::string to_string(const Labels& labels);

struct Series {
  std::string metric;
  Labels labels;  ///< Without `__name__`.
};

struct Sample {
  std::size_t series;
  double value;
};

/// The steps that one request asks for.
struct Piece {
  Millis start = 0;
  Millis step = 0;
  std::size_t steps = 0;

  [[nodiscard]] Millis time_of(std::size_t index) const {
    return start + step * static_cast<Millis>(index);
  }
};

struct Reply {
  std::optional<std::string> error;
  std::string error_type;
  std::vector<std::string> warnings;
  std::vector<std::string> infos;
  bool is_partial = false;
  bool has_histograms = false;
  std::vector<Series> series;
  std::vector<std::vector<Sample>> samples;  ///< For each step of the piece.
};

/// Nothing if it is not in the form of Prometheus's API. Throws Fault for a sample that is not at
/// a step of the piece.
std::optional<Reply> parse_reply(const std::string& body, const Piece& piece);

}  // namespace vigil::prometheus
