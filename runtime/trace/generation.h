// Reads one file of a log that is still being written (see Note: Generations).
#pragma once

#include <memory>
#include <string>

#include "vigil/trace/heritage.h"
#include "vigil/trace/reader.h"
#include "vigil/trace/timeless.h"

namespace vigil::trace {

/// Its rows' numbers, times and omissions go on from its heritage. With `reorder`, times may step
/// back. It tells of a row that it skips at once.
class Generation : public Reader {
 public:
  /// For the next file, after the rows so far.
  [[nodiscard]] virtual Heritage legacy() const = 0;
  /// For this file again, so that its rows get the times that they have now.
  [[nodiscard]] virtual Heritage opening() const = 0;

  /// Tells what the log has lacked so far, if this is its first file. That is an Error only if the
  /// log has ended.
  virtual void conclude(bool log_has_ended) = 0;
};

/// `has_end` says that the source is sure to end, as a whole document must. If it
/// `keeps_rows_whole`, the schema must name no types of event (see Note: Whole rows). Throws Error.
std::unique_ptr<Generation> open_generation(const std::string& name,
                                            std::unique_ptr<ByteSource> source, bool has_end,
                                            const Schema& schema, ReadOptions options,
                                            Heritage heritage, Timeless timeless,
                                            bool keeps_rows_whole);

}  // namespace vigil::trace
