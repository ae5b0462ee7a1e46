// Reads a range piece by piece, and keeps trying while the server fails.
#pragma once

#include <optional>
#include <vector>

#include "vigil/prometheus/client.h"

namespace vigil::prometheus {

struct Replies {
  Piece piece;
  std::vector<Reply> each;  ///< For each query.
};

class Poller {
 public:
  /// All must outlive it. Throws trace::Error.
  Poller(const Request& request, const Settings& settings, const live::Terms& terms,
         const trace::Messenger& messenger);

  /// One or more of the first steps of `due`. Throws trace::Error and live::Stopped.
  Replies fetch(Piece due);

 private:
  void resize_after(const Replies& replies);
  void outlast(const Fault& fault, const std::string& message);

  struct Outage {
    long cause;
    Millis since;
    Millis pause;
  };

  const std::vector<Query>& queries_;
  const live::Terms& terms_;
  const trace::Messenger& messenger_;
  Client client_;
  std::size_t steps_;              ///< The most for the next piece.
  std::size_t steady_pieces_ = 0;  ///< So many come before it may grow again.
  std::optional<Outage> outage_;
};

}  // namespace vigil::prometheus
