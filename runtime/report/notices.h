// Keeps the notes and warnings of many traces from burying the report.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "vigil/trace/reader.h"

namespace vigil::report {

/// Among many traces, what was said of one is not said again of the others, but counted.
class Notices {
 public:
  explicit Notices(std::size_t traces);

  /// The line to print now, if any.
  std::string hear(const std::string& path, const trace::Notice& notice);
  /// A line for each notice that was held back.
  [[nodiscard]] std::string rest() const;

 private:
  struct Repeats {
    trace::Notice notice;  ///< Without its place.
    std::string latest_path;
    std::vector<std::string> paths = {};  ///< Of the traces after the first.
  };

  bool is_many_;
  std::vector<Repeats> repeats_;
  std::map<std::string, std::size_t> by_message_;
};

}  // namespace vigil::report
