// Posts forms through libcurl, which is loaded only now, as it would slow each start of the
// program.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "vigil/prometheus/settings.h"

namespace vigil::prometheus {

struct Response {
  long status = 0;
  std::string body;
  std::string redirect;  ///< It is never followed, so that credentials go to no other place.
};

/// Keeps its connection from one request to the next.
class Http {
 public:
  /// Throws trace::Error if there is no libcurl.
  Http(const std::string& url, const Settings& settings, const trace::Messenger& messenger);
  ~Http();

  /// Calls `meanwhile`, which may throw, at least every 50 ms. Throws Fault.
  Response post(const std::string& form, const Credentials& credentials,
                const std::function<void()>& meanwhile);

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

/// As a value in a form.
std::string form_encoded(std::string_view text);

}  // namespace vigil::prometheus
