// The server of `vigil studio`. Its routes are described in web/src/studio/client.ts.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/monitor/types.h"
#include "vigil/trace/options.h"

namespace vigil::studio {

struct Options {
  std::optional<std::string> spec;  ///< A file, which need not exist.
  std::vector<std::string> traces;  ///< Files, pipes, or `-`.
  check::Options checking;
  trace::ReadOptions reading;
  End end = End::Closed;
  /// The one server that gets the credentials of the environment.
  std::string prometheus;
  int port = 0;  ///< 0 for a free one.
  /// For one upload, packed or unpacked. All together may take kUploadsInAll times as much.
  std::uint64_t upload_bytes = std::uint64_t{1} << 30;
  std::string version;
};

inline constexpr std::uint64_t kUploadsInAll = 4;

/// The studio cannot start.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The process must ignore SIGPIPE.
class Studio {
 public:
  /// Listens on 127.0.0.1, and reads each pipe to its end, unless the descriptor `stop` becomes
  /// readable. Throws Refusal.
  Studio(Options options, int stop);
  /// Removes its temporary files, and then waits for work that has yet to see that it is dropped.
  ~Studio();

  /// Of the page, with the token.
  [[nodiscard]] std::string address() const;
  /// It leads there, but only once; so it may stand in a command line, which other users can see.
  [[nodiscard]] std::string one_time_address();

  /// Until `stop` is readable.
  void serve();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vigil::studio
