// HTTP on loopback. One thread runs libevent and the guard; routes are answered on others.
#pragma once

#include <cstdint>
#include <memory>

#include "vigil/studio/http/exchange.h"
#include "vigil/studio/http/guard.h"

namespace vigil::studio {

class Server {
 public:
  /// Throws Failure.
  Server(std::uint16_t port, Routes routes);
  ~Server();

  Guard& guard();

  /// Until the descriptor can be read. Then all work is abandoned.
  void run(int stop);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace vigil::studio
