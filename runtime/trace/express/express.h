// Reads rows by lane wherever it can, and keeps the general path's stages abreast of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "vigil/trace/batch.h"
#include "vigil/trace/choice/selection.h"
#include "vigil/trace/choice/timeline.h"
#include "vigil/trace/express/crew.h"
#include "vigil/trace/fields/census.h"
#include "vigil/trace/fields/converter.h"
#include "vigil/trace/options.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {

/// See Note: Lanes. A lane reads the window's text, and never extends it, so it holds back no row
/// of a pipe. Once that text is used up, it goes on in chunks if the source is a file.
class Express {
 public:
  /// All of them outlive it.
  struct Stages {
    Input input;
    Splitter& splitter;
    Selection& rows;
    Timeline& timeline;
    Converter& converter;
    Census& census;
  };

  Express(const Stages& stages, const ReadOptions& options);

  /// Makes the next rows those of `batch`, whose `first` is set. If it cannot, the general path
  /// must split a table or extend the window before it is asked again.
  bool read(Batch& batch);

  /// Whether `read` would try a lane.
  [[nodiscard]] bool is_due() const { return pause_ == 0 && stages_.rows.rows_split() >= start_; }
  /// For each table with rows that the general path splits.
  void note_table();
  /// For when the general path is done with some text, from which it may have learned. Until then a
  /// lane that has only run out of lines is kept, so that a pipe needs no new one for each read.
  void close();

 private:
  bool open();
  [[nodiscard]] std::string_view whole_lines() const;
  Leg* read_window();
  bool start_crew();
  bool take(Leg& leg, Batch& batch);

  Stages stages_;
  Leg::Shape shape_;
  std::size_t chunk_bytes_;
  RowNumber start_;
  std::unique_ptr<Lane> lane_;
  std::optional<Leg> window_leg_;
  std::vector<std::int64_t> lines_;
  Crew crew_;  ///< After the lane, which it uses.

  bool was_tried_ = false;        ///< Since the last table.
  std::size_t rows_by_lane_ = 0;  ///< Likewise.
  std::size_t last_pause_ = 0;
  std::size_t pause_ = 0;  ///< Tables to go before the next try.
};

}  // namespace vigil::trace
