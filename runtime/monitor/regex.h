// `matches` and `extract`. Only this header needs a library: PCRE2, which vigil::regex links.
#ifndef VIGIL_MONITOR_REGEX_H
#define VIGIL_MONITOR_REGEX_H

#ifndef PCRE2_CODE_UNIT_WIDTH
#define PCRE2_CODE_UNIT_WIDTH 8
#endif
#include <pcre2.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "code_points.h"
#include "value.h"

namespace vigil {

/// Copies share the compiled pattern and nothing else, so each may be used on a thread of its own.
///
/// Patterns and subjects are UTF-8. An invalid byte in a subject is taken for U+001A, SUBSTITUTE,
/// so that `.*` reaches past a letter in another encoding, as it would not under
/// PCRE2_MATCH_INVALID_UTF.
class Regex {
 public:
  /// With a pattern that is not `valid()`, every search gives up.
  explicit Regex(std::string_view pattern) {
    pcre2_code_8* code =
        pcre2_compile_8(units(pattern), pattern.size(), PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C,
                        &error_, &error_offset_, nullptr);
    if (code == nullptr) return;
    pcre2_jit_compile_8(code, PCRE2_JIT_COMPLETE);  // Where this fails, PCRE2 interprets.
    code_.reset(code, pcre2_code_free_8);
  }

  [[nodiscard]] bool valid() const { return code_ != nullptr; }
  /// What is wrong with the pattern; empty if it is valid.
  [[nodiscard]] std::string error() const {
    if (valid()) return {};
    PCRE2_UCHAR8 message[256] = {};
    pcre2_get_error_message_8(error_, message, sizeof message);
    return reinterpret_cast<const char*>(message);
  }
  /// The byte of the pattern at which the error was seen. It may be the pattern's size.
  [[nodiscard]] std::size_t error_offset() const { return error_offset_; }
  /// How many groups capture.
  [[nodiscard]] std::size_t groups() const {
    std::uint32_t count = 0;
    if (valid()) pcre2_pattern_info_8(code_.get(), PCRE2_INFO_CAPTURECOUNT, &count);
    return count;
  }

  /// Whether the subject is a text with a match anywhere in it.
  bool matches(Value subject) { return search(subject) > 0; }

  /// The first group of the first match, as a view into the subject; else missing.
  Value extract(Value subject) {
    if (search(subject) < 2) return {};
    const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer_8(scratch_.match.get());
    if (offsets[2] == PCRE2_UNSET) return {};
    return std::string_view(subject.chars + offsets[2], offsets[3] - offsets[2]);
  }

  /// Whether the last call met a limit on time or memory, so that its answer means nothing.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  // A pattern that does not backtrack wildly takes a few steps a byte.
  static constexpr std::uint64_t kSteps = 10'000'000;
  static constexpr std::uint64_t kStepsPerByte = 32;
  // Each turn of a repeated group takes some tens of bytes. Only the pages in use cost memory.
  static constexpr std::size_t kLeastStack = std::size_t{64} << 10;
  static constexpr std::size_t kMostStack = std::size_t{256} << 20;
  static constexpr std::uint32_t kMostHeapKibibytes = 1U << 20;  ///< Where there is no JIT.

  struct Free {
    void operator()(pcre2_match_data_8* data) const { pcre2_match_data_free_8(data); }
    void operator()(pcre2_match_context_8* context) const { pcre2_match_context_free_8(context); }
    void operator()(pcre2_jit_stack_8* stack) const { pcre2_jit_stack_free_8(stack); }
  };

  /// What a search writes to. A copy starts with none of it.
  struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) noexcept {}
    Scratch& operator=(const Scratch& other) noexcept {
      if (this != &other) match.reset();  // Its size fits the old pattern.
      return *this;
    }

    std::unique_ptr<pcre2_match_data_8, Free> match;
    std::unique_ptr<pcre2_match_context_8, Free> context;
    std::unique_ptr<pcre2_jit_stack_8, Free> stack;
    std::string mended;
  };

  static PCRE2_SPTR8 units(std::string_view text) {
    return reinterpret_cast<PCRE2_SPTR8>(text.empty() ? "" : text.data());
  }

  /// One more than the last group that was set; 0 if there is no match.
  int search(Value subject) {
    gave_up_ = false;
    if (subject.tag != Tag::Text) return 0;
    const int result = prepare() ? run(as_valid_utf8(subject.text())) : PCRE2_ERROR_NOMEMORY;
    gave_up_ = result < 0 && result != PCRE2_ERROR_NOMATCH;
    return std::max(result, 0);
  }

  bool prepare() {
    if (scratch_.match) return true;
    if (!scratch_.context) scratch_.context.reset(pcre2_match_context_create_8(nullptr));
    if (!valid() || !scratch_.context) return false;
    pcre2_set_heap_limit_8(scratch_.context.get(), kMostHeapKibibytes);
    scratch_.match.reset(pcre2_match_data_create_from_pattern_8(code_.get(), nullptr));
    return scratch_.match != nullptr;
  }

  int run(std::string_view text) {
    pcre2_match_context_8* context = scratch_.context.get();
    const std::uint64_t steps = kSteps + kStepsPerByte * text.size();
    pcre2_set_match_limit_8(context, steps < UINT32_MAX ? static_cast<std::uint32_t>(steps) : ~0U);
    const int result = pcre2_match_8(code_.get(), units(text), text.size(), 0, PCRE2_NO_UTF_CHECK,
                                     scratch_.match.get(), context);
    if (result != PCRE2_ERROR_JIT_STACKLIMIT || scratch_.stack) return result;
    // The 32 KiB that PCRE2 takes from the machine's stack did not do.
    scratch_.stack.reset(pcre2_jit_stack_create_8(kLeastStack, kMostStack, nullptr));
    if (!scratch_.stack) return result;
    pcre2_jit_stack_assign_8(context, nullptr, scratch_.stack.get());
    return run(text);
  }

  /// Every byte keeps its offset.
  std::string_view as_valid_utf8(std::string_view text) {
    if (detail::is_ascii(text)) return text;
    bool mended = false;
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t bytes = detail::code_point_at(text, at).bytes;
      at += bytes;
      if (bytes > 0) continue;
      if (!mended) scratch_.mended = text;
      mended = true;
      scratch_.mended[at++] = '\x1A';
    }
    return mended ? scratch_.mended : text;
  }

  std::shared_ptr<const pcre2_code_8> code_;
  int error_ = 0;
  PCRE2_SIZE error_offset_ = 0;
  bool gave_up_ = false;
  Scratch scratch_;
};

}  // namespace vigil

#endif  // VIGIL_MONITOR_REGEX_H
