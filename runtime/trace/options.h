// How a trace is to be read, apart from what its specification asks of it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/duration.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

class RowFilter;

struct Notice {
  enum class Level : std::uint8_t { Note, Warning };
  Level level;
  std::string message;
};

/// What the user says of how a trace was written. It overrides both detection and the schema.
struct Dialect {
  Layout layout = {};
  std::string encoding = {};  ///< As iconv names it.
  std::optional<char> separator = std::nullopt;
  std::optional<char> decimal_mark = std::nullopt;
  std::optional<std::int64_t> header_line = std::nullopt;  ///< From 1, or 0 if there is none.
  std::vector<std::string> columns = {};                   ///< In place of the header's names.
  std::string time_format = {};
  std::string zone = {};
  std::optional<int> year = std::nullopt;  ///< Of the first row, for dates that have none.
};

/// Which rows make up the trace. The others keep their numbers.
struct Choice {
  /// The first and the last time, as the user typed them.
  std::optional<std::string> from = std::nullopt;
  std::optional<std::string> to = std::nullopt;
  std::shared_ptr<const RowFilter> where = nullptr;
};

/// Hears what is found out about a trace. Reading is slow with one.
class Surveyor {
 public:
  virtual ~Surveyor() = default;
  /// Such as `separator` and `;`. Both are safe to print.
  virtual void fact(std::string_view topic, const std::string& value) = 0;
  /// The names of all the fields of a row, in use or not.
  virtual void row(const std::vector<std::string>& names) = 0;
};

/// When rows go by lane (see Note: Lanes). Tests shrink these, to suit a short trace.
struct LaneOptions {
  /// The general path reads so many rows first. By default that is as far as the early warnings.
  std::optional<std::int64_t> after_rows = std::nullopt;
  std::size_t chunk_bytes = 0;  ///< How much of a file a thread reads at once; 0 for the default.
};

struct ReadOptions {
  bool sort = false;
  std::optional<Duration> reorder = std::nullopt;
  /// Hears notes and warnings as they arise, so that a long run gives them early.
  std::function<void(const Notice&)> notify = {};
  std::size_t batch_rows = 2048;  ///< The most rows in a batch.
  bool fast_path = true;          ///< Tests turn it off, to compare it with the general path.
  std::size_t sort_memory = std::size_t{512} << 20;  ///< In bytes. Past it, rows go to disk.
  bool skips_bad_rows = false;
  Dialect dialect = {};
  Choice choice = {};
  /// One of several files that are merged need have no row, field or type of event.
  bool is_part = false;
  Surveyor* surveyor = nullptr;
  std::atomic<std::uint64_t>* bytes_read = nullptr;  ///< Grows as files are read, before unpacking.
  /// The most threads that parse one file, the caller's included; 0 for one on each usable core.
  /// Nothing that is handed over or said depends on it.
  std::size_t threads = 0;
  LaneOptions lanes = {};
};

}  // namespace vigil::trace
