// The part of a trace that has been read but not yet split into rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "vigil/trace/input/feed.h"
#include "vigil/trace/messenger.h"

namespace vigil::trace {

/// Its text is padded on both sides, and followed by zeros (see Note: Padding). A last line that
/// lacks its line break is given one.
class Window {
 public:
  Window(std::unique_ptr<ByteSource> source, const Messenger& messenger);

  /// Valid, even once consumed, until `extend` is called.
  [[nodiscard]] std::string_view text() const { return {bytes_.data() + begin_, end_ - begin_}; }
  void consume(std::size_t count) { begin_ += count; }

  /// Where the text and all that follows it lie in a file, if they do.
  [[nodiscard]] std::optional<Verbatim> verbatim() const;
  /// Consumes whole lines, which may go on past the text into that file.
  void skip(std::size_t count);

  /// Adds to the text, or gives false at the end. Call it only if the text holds no whole row:
  /// `line` is blamed if there is no room for more.
  bool extend(std::int64_t line);
  /// Whether the text is all that is left of the trace.
  [[nodiscard]] bool has_ended() const { return ended_; }
  /// Whether `extend` would wait for longer than that.
  [[nodiscard]] bool stalls(Feed::Patience patience = kMoment) {
    return !ended_ && !source_->wait(patience);
  }

  /// Extends the text to a sample of the trace's start (see Note: Reading ahead).
  void read_ahead(Sampling sampling);

  /// For when a row is at fault: throws Error if the cause is a damaged archive. The text cannot be
  /// extended afterwards.
  void blame_damage();

 private:
  bool read();
  [[nodiscard]] std::size_t capacity() const;

  std::unique_ptr<Feed> source_;
  const Messenger& messenger_;
  std::vector<char> bytes_;
  std::size_t begin_;
  std::size_t end_;
  std::size_t bytes_read_ = 0;
  bool line_open_ = false;
  bool ended_ = false;
  bool has_blamed_damage_ = false;
};

}  // namespace vigil::trace
