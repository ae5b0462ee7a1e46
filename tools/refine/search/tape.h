// One trace in memory, in the blocks that its reader made.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/refine/corpus.h"
#include "vigil/refine/search/packed.h"
#include "vigil/trace/reader.h"

namespace vigil::refine {

class Tape {
 public:
  /// Reads to the end. Throws trace::Error and Cancelled.
  Tape(std::string path, trace::Reader& reader, const Cancel& cancel);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const trace::TimeBase& clock() const { return clock_; }
  [[nodiscard]] RowNumber rows() const { return starts_.back(); }
  [[nodiscard]] std::size_t blocks() const { return blocks_.size(); }
  /// For `blocks()`, the number of rows.
  [[nodiscard]] RowNumber start(std::size_t block) const { return starts_[block]; }
  /// Requires a row, and gives the last block for any that is past the end.
  [[nodiscard]] std::size_t block_of(RowNumber row) const;

  [[nodiscard]] Value value(std::size_t field, RowNumber row) const;
  [[nodiscard]] Ticks time(RowNumber row) const;
  [[nodiscard]] std::int64_t line(RowNumber row) const;
  [[nodiscard]] RowNumber file_row(RowNumber row) const;

  /// Hands the rows over again.
  class Player {
   public:
    /// Its batches have these fields of the tape.
    Player(const Tape& tape, std::span<const std::size_t> fields);

    /// The rows from `first`, up to `end` or their block's end, numbered from `number`.
    const trace::Batch& play(RowNumber first, RowNumber end, RowNumber number);

    /// How many rows of a column may be read, and so many zeros.
    [[nodiscard]] std::size_t length() const { return length_; }
    [[nodiscard]] const std::uint32_t* no_sizes() const { return no_sizes_.data(); }

   private:
    const Tape& tape_;
    std::span<const std::size_t> fields_;
    std::size_t length_;
    std::vector<std::uint64_t> words_;  ///< The times, and then each column.
    std::vector<std::uint32_t> no_sizes_;
    std::vector<trace::Column> columns_;
    trace::Batch batch_;
  };

 private:
  struct Cells {
    const Tag* tags = nullptr;
    seek::Packed payloads;
    const std::uint32_t* sizes = nullptr;  ///< Null if no value has one.
  };
  struct Block {
    seek::Packed times;
    seek::Packed lines;
    std::optional<seek::Packed> file_rows;
    std::vector<Cells> fields;
  };

  void add(const trace::Batch& batch);
  Cells keep(const trace::Column& column, std::size_t rows, const Cells* before,
             std::size_t rows_before);
  void keep_contents(const trace::Column& column, std::size_t rows, Cells& cells);
  Value deep_copy(Value value);

  std::string path_;
  trace::TimeBase clock_;
  std::vector<Block> blocks_;
  std::vector<RowNumber> starts_{0};
  std::size_t longest_ = 0;
  seek::Store store_;
  std::vector<std::uint64_t> scratch_;
};

}  // namespace vigil::refine
