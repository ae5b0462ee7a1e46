// Where in its file each row stood, for as long as a violation may name it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "vigil/monitor/violation.h"
#include "vigil/trace/batch.h"

namespace vigil::run {

struct Origin {
  RowNumber row;
  std::int64_t line;
};

/// Rows that follow each other at a steady number of lines take one entry between them.
class Origins {
 public:
  Origins() = default;
  /// Where rows are not soon forgotten, it `packs` those that follow no pattern, a few bytes each.
  explicit Origins(bool packs) : packs_(packs) {}

  void add(const trace::Batch& batch);
  /// Nothing for a row that was forgotten, or never added.
  [[nodiscard]] std::optional<Origin> find(RowNumber position) const;
  /// May forget any row before `from` that is not among `positions`, which are ascending.
  void keep_only(std::span<const RowNumber> positions, RowNumber from = kNoRow);
  [[nodiscard]] std::size_t entries() const { return runs_.size() + blocks_.size(); }

 private:
  friend class Archive;

  struct Run {
    RowNumber position;
    RowNumber end;
    Origin first;
    std::int64_t stride;

    [[nodiscard]] Origin at(RowNumber other) const {
      // A stride from one file to the next is so long that a guess from it may wrap.
      const auto lines =
          static_cast<std::uint64_t>(other - position) * static_cast<std::uint64_t>(stride);
      return {first.row + (other - position),
              static_cast<std::int64_t>(static_cast<std::uint64_t>(first.line) + lines)};
    }
  };

  /// Each number as its distance from the least, in as many bytes as the greatest needs.
  class PackedNumbers {
   public:
    explicit PackedNumbers(std::span<const std::int64_t> numbers);
    std::int64_t operator[](std::size_t index) const;

   private:
    friend class Archive;
    PackedNumbers() = default;

    std::int64_t least_ = 0;
    std::size_t width_ = 0;
    std::vector<std::uint8_t> bytes_;
  };

  struct Block {
    RowNumber position;
    RowNumber end;
    PackedNumbers rows;   ///< Less their positions.
    PackedNumbers lines;  ///< Less their rows.
  };

  void add(RowNumber position, Origin origin);
  void add_block(const trace::Batch& batch);

  bool packs_ = false;
  std::vector<Run> runs_;
  std::vector<Block> blocks_;  ///< They override any run that spans them.
};

}  // namespace vigil::run
