// Asks one range query, and puts what goes wrong into words.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "vigil/prometheus/http.h"
#include "vigil/prometheus/reply.h"

namespace vigil::prometheus {

class Client {
 public:
  /// Throws trace::Error.
  Client(const std::string& url, const Settings& settings, const trace::Messenger& messenger);

  /// Passes on each of the server's warnings once. `meanwhile` is as for Http. Throws Fault.
  Reply ask(const Query& query, const Piece& piece, const std::function<void()>& meanwhile);

 private:
  [[nodiscard]] Fault foreign(const Response& response) const;
  [[nodiscard]] std::string quoted(std::string_view text, std::size_t most = 1000) const;
  void pass_on(const Query& query, const Reply& reply);

  const Settings& settings_;
  const trace::Messenger& messenger_;
  Http http_;
  Credentials credentials_;
  std::set<std::string> said_;
};

}  // namespace vigil::prometheus
