// A stage on the way from a file's bytes to its text.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "vigil/trace/input/byte_source.h"
#include "vigil/trace/input/verbatim.h"

namespace vigil::trace {

/// A fault of the bytes themselves, whose place only the Window knows. A feed that has thrown one
/// throws it at every later read, so whoever reads ahead may leave it for then.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Feed : public ByteSource {
 public:
  using Patience = std::chrono::milliseconds;

  /// False if nothing came within that time. Only a pipe or the like keeps its reader waiting.
  virtual bool wait(Patience patience) = 0;

  /// A corrupt archive unpacks to nonsense long before its checksum tells. This reads on a while,
  /// and throws any Damage that it finds. What it reads is lost.
  virtual void look_for_damage() {}

  /// Where the bytes that it has yet to give lie in a file, if they do.
  [[nodiscard]] virtual std::optional<Verbatim> verbatim() const { return std::nullopt; }
  /// Passes over some of those, which are unchanged and end with a line feed.
  virtual void skip(std::size_t /*count*/) {}
};

/// A source that is no Feed is taken never to keep its reader waiting.
std::unique_ptr<Feed> as_feed(std::unique_ptr<ByteSource> source);

inline constexpr Feed::Patience kMoment{25};
inline constexpr std::size_t kSampleSize = std::size_t{64} << 10;

/// Note: Reading ahead. What is detected must not depend on how the bytes are cut into pieces, so
/// it is judged from a sample of fixed size. A live pipe may take hours to fill that. There, a
/// shorter sample will do if it is enough to judge by, and no more comes within a moment.
class Sampling {
 public:
  using IsEnough = bool (*)(std::string_view);

  Sampling(std::size_t size, IsEnough is_enough) : size_(size), is_enough_(is_enough) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  bool wants_more(std::string_view sample, Feed& feed);

 private:
  std::size_t size_;
  IsEnough is_enough_;
  std::chrono::steady_clock::time_point deadline_ = {};
};

/// The first bytes of `feed`, which is replaced by one that gives them again. Throws Error.
std::string peek(std::unique_ptr<Feed>& feed, Sampling sampling);

}  // namespace vigil::trace
