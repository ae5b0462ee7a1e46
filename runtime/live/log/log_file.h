// One generation's bytes, with no waiting: unpacked, and without the zeros that fill a file which
// was truncated under a writer that kept its place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "vigil/live/log/raw_file.h"
#include "vigil/trace/input/codec.h"

namespace vigil::live::log {

class LogFile {
 public:
  explicit LogFile(RawFile raw) : raw_(std::move(raw)) {}
  /// If it gives nothing, errno says why.
  static std::optional<LogFile> open(const std::string& path);

  /// 0 if there are none now. Throws trace::Error.
  std::size_t read(std::span<char> room);
  /// Goes on from a later position, if it can do so without reading up to there.
  bool leap_to(std::uint64_t position);
  /// Goes on in the other's file, if that is a copy as far as this has been read.
  bool move_to(LogFile& other) {
    return other.head_.starts_with(head_) && raw_.move_to(other.raw_);
  }
  /// Reads as much of the head as there is, and keeps it for `read`. Throws trace::Error.
  const std::string& look_at_head();

  [[nodiscard]] const RawFile& raw() const { return raw_; }
  [[nodiscard]] const std::string& head() const { return head_; }
  [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }
  /// How many bytes `read` has given.
  [[nodiscard]] std::uint64_t position() const { return position_; }
  /// For an archive that cannot end where `read` has stopped: what is wrong with it.
  [[nodiscard]] std::optional<std::string> flaw() const;
  /// It will give no more.
  [[nodiscard]] bool is_damaged() const { return damage_.has_value(); }

 private:
  bool find_packing();
  std::size_t unpack(std::span<char> room);
  std::size_t read_unpacked(std::span<char> room);

  RawFile raw_;
  bool knows_packing_ = false;
  std::unique_ptr<trace::Codec> codec_;
  std::string packed_;  ///< Read, and not yet passed on.
  std::size_t taken_ = 0;
  std::optional<std::string> damage_;

  std::uint64_t zeros_ = 0;  ///< Before the head.
  std::string head_;
  Fingerprint fingerprint_;
  std::uint64_t position_ = 0;
};

}  // namespace vigil::live::log
