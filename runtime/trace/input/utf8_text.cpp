#include "vigil/trace/input/utf8_text.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "vigil/trace/input/ascii.h"
#include "vigil/trace/input/transcode.h"
#include "vigil/trace/utf8.h"

namespace vigil::trace {
namespace {

constexpr std::string_view kMark = "\xef\xbb\xbf";
constexpr char kControlZ = '\x1a';

/// The bytes that are judged together: up to the end of their line, or to an ASCII byte some way
/// along a long one. None, if that end is yet to come.
std::string_view stretch_of(std::string_view bytes, bool are_last) {
  constexpr std::size_t kLong = 256;
  constexpr std::size_t kLongest = 4096;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<unsigned char>(bytes[i]);
    const bool starts_character = (byte & 0xc0) != 0x80;
    if (byte == '\n' || byte == '\r' || (i >= kLong && byte < 0x80) ||
        (i >= kLongest && starts_character) || i >= kLongest + 3) {
      return bytes.substr(0, i);
    }
  }
  return are_last ? bytes.substr(0, bytes.find_last_not_of(kControlZ) + 1) : "";
}

/// What a stretch holds besides ASCII, if it is taken as UTF-8.
struct Evidence {
  int characters = 0;
  int stray_bytes = 0;
  /// Whether it has only one character, of a kind that Windows-1252 forms by chance, as `ß…` does.
  bool is_slight = false;
};

Evidence evidence_in(std::string_view stretch) {
  constexpr std::int32_t kPastLatin = 0x180;
  Evidence evidence;
  while (!stretch.empty()) {
    const CodePoint point = stretch[0] & 0x80 ? first_code_point(stretch) : CodePoint{true};
    if (!point.valid) ++evidence.stray_bytes;
    if (point.size > 1) {
      evidence.is_slight =
          ++evidence.characters == 1 && point.size == 2 && point.value >= kPastLatin;
    }
    stretch.remove_prefix(point.size);
  }
  return evidence;
}

class Utf8Text final : public Rewrite {
 public:
  enum class State : std::uint8_t { Ascii, Utf8, Windows };

  Utf8Text(State state, std::function<void(std::string_view)> decided)
      : state_(state), decided_(std::move(decided)) {}

  std::size_t pass(std::string_view bytes) override {
    bytes = bytes.substr(
        0, state_ == State::Utf8 ? before_mark(bytes, at_line_start_) : ascii_prefix(bytes));
    while (bytes.ends_with(kControlZ)) bytes.remove_suffix(1);
    if (!bytes.empty()) at_line_start_ = is_break(bytes.back());
    return bytes.size();
  }

  std::size_t apply(std::string_view bytes, bool are_last, std::string& out) override {
    std::string_view rest = bytes;
    while (!rest.empty()) {
      std::size_t count = pass(rest);
      out += rest.substr(0, count);
      if (count == 0) count = take_odd(rest, are_last, out);
      if (count == 0) break;
      rest.remove_prefix(count);
    }
    return bytes.size() - rest.size();
  }

  [[nodiscard]] Verbatim::Unchanged unchanged() const override {
    if (state_ != State::Utf8) return ascii_prefix;
    return [](std::string_view bytes) { return before_mark(bytes, true); };
  }
  void skip(std::size_t /*count*/) override { at_line_start_ = true; }

 private:
  static bool is_break(char byte) { return byte == '\n' || byte == '\r'; }

  /// Up to what may be a mark at the start of a line.
  static std::size_t before_mark(std::string_view bytes, bool at_line_start) {
    std::size_t at = bytes.find(kMark[0]);
    for (; at != std::string_view::npos; at = bytes.find(kMark[0], at + 1)) {
      const bool starts_line = at == 0 ? at_line_start : is_break(bytes[at - 1]);
      if (starts_line && kMark.starts_with(bytes.substr(at, kMark.size()))) break;
    }
    return std::min(at, bytes.size());
  }

  /// For bytes of which none pass. Takes none if it needs more.
  std::size_t take_odd(std::string_view bytes, bool are_last, std::string& out) {
    if (at_line_start_ && bytes.starts_with(kMark)) {
      if (state_ == State::Ascii) decide(State::Utf8, "");
      return kMark.size();
    }
    std::string_view taken;
    if (bytes[0] == kControlZ) {
      constexpr std::size_t kMostHeld = 512;  // Old systems filled the last block with it.
      const std::size_t end = std::min(bytes.find_first_not_of(kControlZ), bytes.size());
      if (end == bytes.size() && end <= kMostHeld) return are_last ? end : 0;
      taken = bytes.substr(0, end == bytes.size() ? end - kMostHeld : end);
      out += taken;
    } else if (state_ == State::Utf8) {
      taken = are_last ? bytes : "";
      out += taken;
    } else {
      taken = stretch_of(bytes, are_last);
      if (!taken.empty()) judge(taken, out);
    }
    if (!taken.empty()) at_line_start_ = false;
    return taken.size();
  }

  void judge(std::string_view stretch, std::string& out) {
    const Evidence evidence = evidence_in(stretch);
    const bool is_valid = evidence.stray_bytes == 0;
    const bool is_utf8 =
        state_ == State::Windows
            ? is_valid && !evidence.is_slight
            : is_valid || (evidence.characters >= evidence.stray_bytes && !evidence.is_slight);
    if (!is_utf8 && !windows_) windows_ = from_encoding("WINDOWS-1252");
    if (is_utf8 || !windows_) {
      out += stretch;
      if (state_ == State::Ascii) decide(State::Utf8, "");
      return;
    }
    const std::size_t start = out.size();
    windows_->apply(stretch, true, out);
    if (state_ == State::Ascii) {
      const std::string_view text = std::string_view(out).substr(start);
      decide(State::Windows, text.substr(0, first_code_point(text).size));
    }
  }

  void decide(State state, std::string_view example) {
    state_ = state;
    decided_(example);
  }

  State state_;
  std::function<void(std::string_view)> decided_;
  std::unique_ptr<Rewrite> windows_;
  bool at_line_start_ = true;
};

}  // namespace

std::unique_ptr<Rewrite> known_utf8() {
  return std::make_unique<Utf8Text>(Utf8Text::State::Utf8, nullptr);
}

std::unique_ptr<Rewrite> utf8_or_windows(std::function<void(std::string_view)> decided) {
  return std::make_unique<Utf8Text>(Utf8Text::State::Ascii, std::move(decided));
}

}  // namespace vigil::trace
