// What tells a generation of a log from the others, after it has been renamed, copied or packed.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace vigil::live::log {

/// So many of a generation's first bytes, after unpacking, are its head.
inline constexpr std::size_t kHeadSize = 4096;

struct Digest {
  std::uint64_t size = 0;
  std::uint64_t hash = 0;

  bool operator==(const Digest&) const = default;
};

/// FNV-1a. It is part of a stored format.
Digest digest_of(std::string_view bytes);

/// Digests of a head as far as each of its first lines, and of all of it. By the short ones, a slow
/// pipe soon shows that it is another.
using Fingerprint = std::vector<Digest>;

Fingerprint fingerprint_of(std::string_view head);

enum class Match : std::uint8_t { No, SoFar, Yes };
Match match(const Fingerprint& fingerprint, std::string_view head);

struct Inode {
  std::uint64_t device = 0;
  std::uint64_t number = 0;

  bool operator==(const Inode&) const = default;
};

/// Since 1970.
using FileTime = std::chrono::nanoseconds;

/// A head may be no more than a header, which all generations share. The rest settles that.
struct Identity {
  Fingerprint fingerprint = {};  ///< Empty before the log's first byte.
  Inode inode = {};
  FileTime modified = {};           ///< It cannot be in a file that was last written earlier.
  std::vector<Digest> elders = {};  ///< Of the heads of the last few generations before it.
  bool is_copy = false;             ///< The log was truncated once this had been copied from it.

  [[nodiscard]] std::uint64_t head_size() const {
    return fingerprint.empty() ? 0 : fingerprint.back().size;
  }
};

inline constexpr std::size_t kMostElders = 4;

}  // namespace vigil::live::log
