// The bytes of a log, one generation after another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "vigil/live/log/identity.h"
#include "vigil/live/source.h"

namespace vigil::live::log {

/// Unwinds a source that does not follow, from where it would wait.
struct Dry {};

/// How a generation has ended, and so what a last line with no line break is.
enum class Ending : std::uint8_t {
  LeftBehind,  ///< A row.
  Copied,      ///< The start of the next generation's first line.
  Lost,        ///< Half a line.
  Final,       ///< A row, and the last of all.
};

/// All may throw trace::Error; those that wait, also Stopped and Dry.
class Log {
 public:
  virtual ~Log() = default;

  /// In place of the first `advance`: goes to the start of that generation. If it is gone, gives
  /// false, and `advance` goes to what is newer.
  virtual bool find(const Identity& identity) = 0;
  /// Waits until there is a first generation, or one after that which has ended.
  virtual void advance() = 0;

  /// 0 if there are none now, or the generation has ended.
  virtual std::size_t read(std::span<char> room) = 0;
  [[nodiscard]] virtual std::optional<Ending> ending() const = 0;
  /// Until `read` may give more.
  virtual void wait() = 0;

  [[nodiscard]] virtual bool is_pipe() const = 0;
  /// Whether the generation is the file at the log's own path.
  [[nodiscard]] virtual bool is_at_path() const = 0;
  /// The generation's, when it was opened.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Identity identity() const = 0;
  [[nodiscard]] virtual std::uint64_t backlog() const = 0;
};

/// `path` is `-` for standard input. It is read to its end even if the terms do not follow.
std::unique_ptr<Log> open_pipe(const std::string& path, const Terms& terms);

/// The file need not exist yet.
std::unique_ptr<Log> open_rotating(const std::string& path, const Terms& terms);

}  // namespace vigil::live::log
