// Reads the child's log into paths, and trusts none of it; see Note [Turns] in wire.h.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "vigil/runner/path.h"
#include "vigil/runner/wire.h"

namespace vigil::runner {

/// The log is not one that the child wrote.
struct CorruptLog {};

class Decoder {
 public:
  explicit Decoder(std::size_t entries) : entries_(entries) {}

  /// Reads a path's records; false if the log ends before its ending. Even if it throws CorruptLog,
  /// `path` is then sound as far as it goes.
  bool read(wire::Reader& log);

  /// Gives the path an ending that the child could not write.
  void end(EndingKind kind, std::string message, int code, std::uint32_t task, wire::Spot spot);

  [[nodiscard]] Path& path() { return path_; }
  [[nodiscard]] const auto& context_read() const { return context_read_; }

 private:
  void read_step(wire::Reader& log);
  void read_event(wire::Reader& log);
  [[nodiscard]] Place place_of(wire::Spot spot) const;
  [[nodiscard]] TaskId task_of(std::uint32_t number) const;

  std::size_t entries_;
  Path path_;
  std::vector<Field> fields_;
  std::vector<std::string_view> files_;
  std::set<std::string, std::less<>> all_files_, context_read_;
};

}  // namespace vigil::runner
