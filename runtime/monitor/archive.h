// The saved state of an emitted monitor.
//
// Version 1 is a sequence of little-endian 64-bit words: "vigilst" with the version as the eighth
// byte, the hash of the monitor's layout, the state's parts, and an FNV-1a hash of all the bytes
// before. A part that is a scalar takes a word; a queue, its length and then its entries; a value,
// its tag and then its number, or its size and then its bytes or items.
#ifndef VIGIL_MONITOR_ARCHIVE_H
#define VIGIL_MONITOR_ARCHIVE_H

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "status.h"
#include "value.h"

namespace vigil {

/// Walks a state's parts, to write them or to read them.
class Archive {
 public:
  enum class Mode : std::uint8_t { Save, Check, Load };

  /// Counts the bytes that do not fit, and writes none of them.
  Archive(std::uint8_t* out, std::size_t capacity) : out_(out), size_(capacity) {}
  Archive(Mode mode, const std::uint8_t* in, std::size_t size)
      : mode_(mode), in_(in), size_(size) {}

  template <class... Parts>
  void operator()(Parts&... parts) {
    (transfer(*this, parts), ...);
  }

  /// Writes `value`, or reads what was written in its place.
  std::uint8_t byte(std::uint8_t value) {
    if (mode_ == Mode::Save && position_ < size_) out_[position_] = value;
    if (mode_ != Mode::Save) {
      if (position_ >= size_) return fail(Status::Damaged);
      value = in_[position_];
    }
    ++position_;
    hash_ = (hash_ ^ value) * 0x100000001b3U;
    return value;
  }

  std::uint64_t word(std::uint64_t value) {
    std::uint64_t read = 0;
    for (unsigned shift = 0; shift < 64; shift += 8) {
      read |= std::uint64_t{byte(static_cast<std::uint8_t>(value >> shift))} << shift;
    }
    return read;
  }

  /// A number of things that each take a byte at least.
  std::size_t length(std::size_t value) {
    const std::uint64_t read = word(value);
    if (mode_ != Mode::Save && read > size_ - position_) return fail(Status::Damaged);
    return static_cast<std::size_t>(read);
  }

  std::uint8_t fail(Status status) {
    if (status_ == Status::Ok) status_ = status;
    return 0;
  }

  [[nodiscard]] Mode mode() const { return mode_; }
  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  Mode mode_ = Mode::Save;
  Status status_ = Status::Ok;
  std::uint8_t* out_ = nullptr;
  const std::uint8_t* in_ = nullptr;
  std::size_t size_;
  std::size_t position_ = 0;
  std::uint64_t hash_ = 0xcbf29ce484222325U;
};

template <class T, std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, int> = 0>
void transfer(Archive& archive, T& scalar) {
  const std::uint64_t read = archive.word(static_cast<std::uint64_t>(scalar));
  if (archive.mode() == Archive::Mode::Load) scalar = static_cast<T>(read);
}

template <class T>
auto transfer(Archive& archive, T& whole) -> decltype(whole.parts(archive)) {
  whole.parts(archive);
}

/// A value that points to nothing.
inline void transfer(Archive& archive, Value& value) {
  std::uint64_t bits = 0;
  if (value.is_number()) __builtin_memcpy(&bits, &value.integer, sizeof bits);
  const std::uint64_t tag = archive.word(static_cast<std::uint64_t>(value.tag));
  bits = archive.word(bits);
  if (tag > static_cast<std::uint64_t>(Tag::Float)) archive.fail(Status::Damaged);
  if (archive.mode() != Archive::Mode::Load) return;
  value.tag = static_cast<Tag>(tag);
  __builtin_memcpy(&value.integer, &bits, sizeof bits);
}

template <class Queue, class Entry = typename Queue::Entry>
void transfer(Archive& archive, Queue& queue) {
  const auto size =
      static_cast<std::int64_t>(archive.length(static_cast<std::size_t>(queue.size())));
  if (size > Queue::kMostEntries) archive.fail(Status::DoesNotFit);
  if (archive.mode() == Archive::Mode::Load) queue.clear();
  for (std::int64_t i = 0; i < size; ++i) {
    Entry entry = archive.mode() == Archive::Mode::Save ? queue[i] : Entry{};
    entry.parts(archive);
    if (archive.mode() == Archive::Mode::Load && !queue.push(entry)) return;
  }
}

namespace detail {
constexpr std::uint64_t kStateMagic = 0x74736c69676976;  // "vigilst"
constexpr std::uint64_t kStateVersion = 1;
}  // namespace detail

/// Returns the size of the saved state. If that is more than `capacity`, what was written is of no
/// use. Nothing in `state` is changed.
template <class State>
std::size_t save_state(const State& state, std::uint64_t layout, std::uint8_t* out,
                       std::size_t capacity) {
  Archive archive(out, capacity);
  archive.word(detail::kStateMagic | detail::kStateVersion << 56);
  archive.word(layout);
  archive(const_cast<State&>(state));
  archive.word(archive.hash());
  return archive.position();
}

/// Reads all of the bytes once before it changes anything.
template <class State>
Status restore_state(State& state, std::uint64_t layout, const std::uint8_t* in, std::size_t size) {
  constexpr std::size_t kWord = 8;
  if (size < 3 * kWord) return Status::Damaged;
  Archive whole(Archive::Mode::Check, in, size);
  const std::uint64_t head = whole.word(0);
  if (head << 8 != detail::kStateMagic << 8) return Status::Damaged;
  if (head >> 56 != detail::kStateVersion) return Status::UnknownVersion;
  const bool is_own = whole.word(0) == layout;
  while (whole.position() < size - kWord) whole.byte(0);
  const std::uint64_t hash = whole.hash();
  if (whole.word(0) != hash) return Status::Damaged;
  if (!is_own) return Status::Foreign;

  const std::size_t parts = size - 3 * kWord;
  Archive check(Archive::Mode::Check, in + 2 * kWord, parts);
  check(state);
  if (check.position() != parts) check.fail(Status::Damaged);
  if (check.status() != Status::Ok) return check.status();
  Archive(Archive::Mode::Load, in + 2 * kWord, parts)(state);
  return Status::Ok;
}

}  // namespace vigil

#endif  // VIGIL_MONITOR_ARCHIVE_H
