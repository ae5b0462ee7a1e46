// Serves the state of a live check in Prometheus's text format.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vigil/live/handler.h"
#include "vigil/run/session.h"
#include "vigil/trace/omissions.h"

namespace vigil::live {

struct Figures {
  struct Property {
    std::string name;
    std::int64_t violations = 0;
    std::int64_t pending = 0;
    std::optional<std::int64_t> live_keys = std::nullopt;  ///< If it has keys.
  };

  /// Of the specification.
  struct Changes {
    std::int64_t made = 0;
    std::int64_t refused = 0;
    std::int64_t stopped_properties = 0;
    double pause_seconds = 0;
  };

  std::int64_t rows = 0;
  trace::Omissions omissions = {};
  std::int64_t late_rows = 0;  ///< Those whose time the wall clock had passed.
  std::vector<Property> properties = {};
  std::uint64_t lag_bytes = 0;
  double lag_seconds = 0;  ///< Since the check last had nothing to read.
  /// Times since 1970: the last row's, if its clock tells, and the last checkpoint's.
  std::optional<double> last_row_seconds = std::nullopt;
  std::optional<double> checkpoint_seconds = std::nullopt;
  std::optional<HandlerCounts> handler = std::nullopt;
  std::optional<Changes> changes = std::nullopt;
};

inline Figures::Property figures_of(const run::Property& property, const run::Standing& standing) {
  return {property.name, standing.violations, standing.pending,
          property.per ? std::optional(standing.live_keys) : std::nullopt};
}

std::string as_exposition(const Figures& figures);

class MetricsServer {
 public:
  /// `address` is `PORT`, which is on 127.0.0.1, `HOST:PORT` or `[IPV6]:PORT`. `figures` is called
  /// on the server's thread, for each request. A connection that is silent for `idle` is closed.
  /// Throws std::runtime_error, with a message for the user, if it cannot listen.
  MetricsServer(const std::string& address, std::function<Figures()> figures,
                std::chrono::milliseconds idle = std::chrono::seconds(30));
  ~MetricsServer();

  /// With the port that it got.
  [[nodiscard]] std::string url() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace vigil::live
