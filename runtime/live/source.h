// Rows that are still being written: those of a log, a pipe or a server that is polled.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "vigil/trace/reader.h"
#include "vigil/trace/timeless.h"

namespace vigil::live {

/// Unwinds a source that is no longer wanted. It is no trace::Error, so no reader catches it.
struct Stopped {};

/// A time in which a source has handed over all that it has.
struct Lull {
  std::span<const int> descriptors = {};  ///< It ends when one of them can be read.
  std::optional<std::chrono::milliseconds> timeout = std::nullopt;
  /// From a source that knows how far its rows are complete: none to come is earlier than this.
  std::optional<Ticks> complete_until = std::nullopt;
};

/// The rest of the check goes on within these calls, so a source is never long without one.
class Waiter {
 public:
  virtual ~Waiter() = default;

  /// Only now may the wall clock let time pass. Throws Stopped.
  virtual void wait(const Lull& lull) = 0;
  /// For a source that has fallen behind, or with no length for work that yields no row. Throws
  /// Stopped.
  virtual void pause(std::chrono::milliseconds length) = 0;
};

/// Where an earlier source left off.
struct Resumption {
  trace::TimeBase base;  ///< The new source counts the same ticks from the same origin.
  std::string mark;
};

struct Terms {
  trace::Schema schema;
  /// With `reorder`, times may step back, and the source leaves it to its caller to order them.
  trace::ReadOptions reading;
  /// Else the source ends where it would first wait, and leaves a half-written row for the next.
  bool follows = true;
  Waiter* waiter = nullptr;
  std::optional<Resumption> resumption = std::nullopt;
  trace::Timeless timeless = trace::Timeless::Counted;
  /// Then of the schema's fields only those of `--where` are converted. See Note: Whole rows.
  bool keeps_rows_whole = false;
};

/// It waits only through the Waiter. Batch::first, the rows' numbers and the omissions go on from
/// where a Resumption left off.
class Source : public trace::Reader {
 public:
  /// All that another source needs to go on after the last batch, as a JSON object that names its
  /// `kind`. It is taken after every batch and in every lull, so it must be cheap.
  [[nodiscard]] virtual std::string mark() const = 0;

  /// The bytes that were there to read, and had not been, at the last batch.
  [[nodiscard]] virtual std::uint64_t backlog() const { return 0; }

  /// Once it is read no further, and has not failed: tells what it has left unread. Throws
  /// trace::Error if the rows so far lack what a whole trace must have. The mark stays good.
  virtual void conclude() {}
};

/// Throws trace::Error, also for a mark that is not this source's.
using OpenSource = std::function<std::unique_ptr<Source>(const Terms&)>;

}  // namespace vigil::live
