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

  /// One or more of the first steps of `due`. Throws trace::Error and live::Stopped; but a stop
  /// is an error while the server is failing, or has yet to answer.
  Replies fetch(Piece due);

 private:
  Replies insist(Piece due);
  void resize_after(const Replies& replies);
  void outlast(const Fault& fault, const std::string& message, const Piece& piece);

  struct Outage {
    Millis since;
    Millis pause;
    long cause = 0;
    Millis warned_at = 0;
    std::string message = {};
  };

  const std::vector<Query>& queries_;
  const live::Terms& terms_;
  const trace::Messenger& messenger_;
  Client client_;
  std::size_t steps_;              ///< The most for the next piece.
  std::size_t steady_pieces_ = 0;  ///< So many come before it may grow again.
  std::optional<Outage> outage_;
  bool has_answered_ = false;
};

}  // namespace vigil::prometheus
