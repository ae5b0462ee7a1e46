// What the environment says of how to reach the server.
#pragma once

#include <string>

#include "vigil/prometheus/grid.h"

namespace vigil::prometheus {

/// Why some steps could not be read. The message has no credentials.
struct Fault {
  enum class Kind : std::uint8_t {
    Passing,   ///< A later try may succeed.
    TooLarge,  ///< So may one for fewer steps.
    Fatal,
  };

  Kind kind;
  std::string message;
  long cause = 0;  ///< HTTP's status or libcurl's code, which tells one outage from the next.
};

/// A text is empty if it is not set.
struct Settings {
  std::string token;
  std::string token_file;
  std::string user;
  std::string password;
  std::string ca_file;
  std::string certificate_file;
  std::string key_file;
  Millis timeout = 0;
  Millis delay = 0;  ///< How long after its time a sample may arrive.
};

/// Throws trace::Error.
Settings settings_in_environment(const trace::Messenger& messenger);

struct Credentials {
  std::string scheme;  ///< Empty if there are none.
  std::string text;
};

/// A token's file is read each time, since such tokens are replaced as they expire. Throws Fault.
Credentials credentials_in(const Settings& settings);

}  // namespace vigil::prometheus
