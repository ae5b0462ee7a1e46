// A file of decisions, one line of JSON for each, that is only ever appended to.
#pragma once

#include <stdexcept>
#include <string>

#include "vigil/evolve/decision.h"

namespace vigil::evolve {

/// The message names the file and the cause.
class LogError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Log {
 public:
  /// Throws LogError if the file cannot be written, or holds something else.
  explicit Log(std::string path);

  /// With the time of day. The file is opened each time, so it may be rotated. If it throws
  /// LogError, the line is kept, and written before the next.
  void append(const Decision& decision);

 private:
  void flush();

  std::string path_;
  std::string unwritten_;
};

}  // namespace vigil::evolve
