// The rows of one piece of a file, which a lane may read before it is known where they start.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <thread>
#include <vector>

#include "vigil/trace/express/leg.h"
#include "vigil/trace/input/verbatim.h"

// Note: Chunks
// A file is cut at the multiples of a fixed size, and a chunk has the rows from just past one cut
// to the row that lies across the next. A line feed may be in quotes, so where its first row starts
// is known only once the chunk before has been read. A thread that reads ahead guesses it, and its
// work is kept only if the guess proves right. A chunk's legs follow from the file and that start
// alone, so they are the same whoever reads them, and for any number of threads.

namespace vigil::trace {

class Chunk {
 public:
  /// `file` outlives it, and changes only before a call of `load`.
  Chunk(const Verbatim& file, std::size_t size, Leg::Shape shape);

  /// Becomes the chunk of that number.
  void load(std::uint64_t index);
  /// Loads, guesses where the first row starts, and reads from there until memory or `is_wanted`
  /// forbids.
  void read_ahead(std::uint64_t index, Lane& lane, const std::atomic<bool>& is_wanted);
  /// Settles where in the file the first row starts.
  void start_at(std::uint64_t offset);

  /// Valid until the next call. Null at the end of the chunk, or if the lane has declined.
  Leg* next(Lane& lane);
  /// After the last leg: where in the file the next chunk starts, unless the lane has declined.
  [[nodiscard]] std::optional<std::uint64_t> sequel() const;
  /// The thread that loaded it, in whose cache it lies.
  [[nodiscard]] std::thread::id loader() const { return loader_; }

 private:
  void fill(std::size_t size);
  [[nodiscard]] std::string_view bytes(std::size_t begin, std::size_t end) const;
  [[nodiscard]] std::size_t next_line(std::size_t at) const;
  void restart(std::size_t start);
  bool advance(Lane& lane);
  bool read_across(Lane& lane, Leg& leg);

  const Verbatim& file_;
  std::size_t size_;
  std::size_t overlap_;  ///< What is loaded past the cut at first.
  std::size_t reach_;    ///< And at most.
  Leg::Shape shape_;
  std::vector<char> buffer_;
  char* bytes_;
  std::thread::id loader_;

  std::uint64_t offset_ = 0;  ///< Of its bytes, from which the rest are counted.
  std::size_t loaded_ = 0;
  std::size_t start_ = 0;
  std::size_t at_ = 0;
  std::size_t plain_end_ = 0;  ///< Of the lines that are text as they stand, up to `end_`.
  std::size_t end_ = 0;        ///< Of the line across the cut.
  bool has_declined_ = false;

  std::deque<Leg> legs_;
  std::size_t read_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace vigil::trace
