// The memory that the parent and the child share. Both come from one build, so it has no version.
//
// Note [Turns]
// The parent writes a request and rings a bell, which is a byte on a socket. The child answers with
// a log of records, and rings back. It publishes each record as it goes, so a path that kills it is
// still there to read. An implementation can write anywhere in the child, so the parent checks all
// that it reads.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "vigil/feature/abi.h"

namespace vigil::runner::wire {

/// The child's descriptors, well above those that an implementation will be given.
enum Channel : int { Memory = 200, Bell, Lifeline, Output, Nowhere, Program, ChannelsEnd };

/// `File` and `Ending` may also come while the libraries load.
enum class Tag : std::uint8_t {
  File,         ///< A text. Those of a path count from 1, and 0 is none.
  Task,         ///< Its entry, and its name.
  Step,         ///< A StepRecord.
  Event,        ///< An EventRecord, its name, and for each field a name, a kind and a value.
  ContextRead,  ///< A name.
  Ending,       ///< An EndingRecord, and its message. The last record of a path.
  Warning,      ///< A text. Only while loading.
  Loaded,       ///< The path of a shared object. Only while loading.
  Refusal,      ///< Why a library cannot be used, and the entries that it has. Only while loading.
};

struct Spot {
  std::uint32_t file, line;
};

struct StepRecord {
  std::uint8_t kind, preemptible;
  std::uint32_t task, next, alternatives, taken;
  Spot spot;
  std::int64_t time;
};

struct EventRecord {
  std::uint32_t task, fields;
  Spot spot;
};

struct EndingRecord {
  std::uint32_t kind, task;
  Spot spot;
  std::int32_t code;
};

/// A request starts with this. For each path there follow a count, and that many decisions.
struct Batch {
  std::uint32_t paths, steps, events, keep_output;
};

// The first request has instead: whether to fork; a count, and each entry's feature, library and
// symbol; a count, and each name and value of the context, written as a field is.

/// Ways in which implementations may depend on more than their decisions and the context.
enum Outside : std::uint32_t {
  ReadsClock = 1,
  ReadsRandom = 2,
  ReadsEnvironment = 4,
  Unwatched = 8,  ///< No filter sees their system calls, or they hold a file from loading.
};

struct Board {
  std::atomic<std::uint64_t> log_size;
  std::atomic<std::uint64_t> ended_at;  ///< The log's size after the last ending.
  std::atomic<std::int32_t> unable;     ///< The errno of a fork that failed.
  std::atomic<std::uint64_t> progress;  ///< Rises with each path, step and event.
  std::atomic<std::uint32_t> turns;     ///< How many requests have been answered.
  std::atomic<std::uint32_t> loading;   ///< 1 more than the index of the entry being loaded.
  std::atomic<std::int32_t> worker;     ///< The process that runs the path.
  std::atomic<std::int32_t>
      trapped;  ///< 1 more than a system call's number; see Note [Fresh state].
  std::atomic<std::uint32_t> outside;  ///< The bits of Outside. Never cleared.
  std::uint32_t task;                  ///< Whose code is running,
  Spot spot;                           ///< and what it last passed.
  alignas(64) std::array<std::byte, std::size_t{64} << 20> request;
  std::array<std::byte, std::size_t{64} << 20> log;
};

/// A Reader or a Writer would pass its end. The parent throws, and the child ends the path.
[[noreturn]] void overrun();

class Writer {
 public:
  explicit Writer(std::span<std::byte> room) : room_(room) {}

  void bytes(const void* data, std::size_t size) {
    if (size > room_.size() - size_) overrun();
    if (size > 0) std::memcpy(room_.data() + size_, data, size);
    size_ += size;
  }
  template <class T>
  void put(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes(&value, sizeof value);
  }
  void text(std::string_view text) {
    put(static_cast<std::uint32_t>(text.size()));
    bytes(text.data(), text.size());
  }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::span<std::byte> room_;
  std::size_t size_ = 0;
};

class Reader {
 public:
  explicit Reader(std::span<const std::byte> bytes) : rest_(bytes) {}

  std::span<const std::byte> bytes(std::size_t size) {
    if (size > rest_.size()) overrun();
    const auto taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }
  template <class T>
  T get() {
    T value;
    std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
    return value;
  }
  std::string_view text() {
    const auto taken = bytes(get<std::uint32_t>());
    return {reinterpret_cast<const char*>(taken.data()), taken.size()};
  }
  [[nodiscard]] bool at_end() const { return rest_.empty(); }

 private:
  std::span<const std::byte> rest_;
};

inline void put_value(Writer& writer, const VigilValue& value) {
  writer.put(static_cast<std::uint8_t>(value.kind));
  if (value.kind == VigilText) {
    writer.text({value.text, value.size});
  } else if (value.kind == VigilNumber) {
    writer.put(value.number);
  } else {
    writer.put(value.integer);
  }
}

/// A text is a view of what is being read.
inline VigilValue get_value(Reader& reader) {
  VigilValue value{reader.get<std::uint8_t>(), 0, 0, "", 0};
  if (value.kind == VigilText) {
    const std::string_view text = reader.text();
    value.text = text.data();
    value.size = text.size();
  } else if (value.kind == VigilNumber) {
    value.number = reader.get<double>();
  } else {
    value.integer = reader.get<std::int64_t>();
  }
  return value;
}

}  // namespace vigil::runner::wire
