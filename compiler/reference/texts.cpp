#include "vigil/reference/texts.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <utf8proc.h>

#include <cerrno>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <memory>

#include "vigil/diagnostics/diagnostic.h"

namespace vigil::reference {
namespace {

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data());
}

/// Maps each code point, and puts `stand_in`, if there is one, for each invalid byte.
std::string rewritten(std::string_view text, utf8proc_int32_t (*map)(utf8proc_int32_t),
                      std::optional<char> stand_in) {
  std::string result;
  while (!text.empty()) {
    utf8proc_int32_t letter = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &letter);
    if (size > 0) {
      utf8proc_uint8_t bytes[4];
      result.append(bytes, bytes + utf8proc_encode_char(map(letter), bytes));
    } else {
      result += stand_in.value_or(text.front());
    }
    text.remove_prefix(size > 0 ? size : 1);
  }
  return result;
}

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* made, void (*release)(T*)) {
  if (made == nullptr) throw InternalError("PCRE2 refused a pattern that had been checked");
  return {made, release};
}

}  // namespace

std::string lowered(std::string_view text) { return rewritten(text, utf8proc_tolower, {}); }

Value number_spelled(std::string_view text) {
  if (!search(text, R"(^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\z)").found) return {};
  const std::string digits(text);
  errno = 0;
  const std::int64_t whole = std::strtoll(digits.c_str(), nullptr, 10);
  if (errno == 0 && text.find_first_of(".eE") == std::string_view::npos) return whole;
  errno = 0;
  const double real = std::strtod(digits.c_str(), nullptr);
  return errno != 0 && (real == 0 || std::isinf(real)) ? Value() : Value(real);
}

Search search(std::string_view text, std::string_view pattern) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  const auto code =
      owned(pcre2_compile(bytes_of(pattern), pattern.size(), PCRE2_UTF, &error, &offset, nullptr),
            pcre2_code_free);
  const auto match =
      owned(pcre2_match_data_create_from_pattern(code.get(), nullptr), pcre2_match_data_free);
  const std::string valid = rewritten(text, [](utf8proc_int32_t same) { return same; }, '\x1A');

  const int groups =
      pcre2_match(code.get(), bytes_of(valid), valid.size(), 0, 0, match.get(), nullptr);
  if (groups < 0) return {.gave_up = groups != PCRE2_ERROR_NOMATCH};
  const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(match.get());
  if (groups < 2 || offsets[2] == PCRE2_UNSET) return {.found = true};
  return {.found = true, .first_group = text.substr(offsets[2], offsets[3] - offsets[2])};
}

}  // namespace vigil::reference
