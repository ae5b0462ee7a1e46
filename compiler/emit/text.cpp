#include "vigil/emit/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "vigil/trace/printable.h"

namespace vigil::emit {
namespace {

// The keywords of C and C++, the lower-case macros of their libraries and compilers, and the names
// that emitted code relies on. No name that is handed out is all in capitals, as other macros are.
constexpr std::string_view kReserved =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class compl concept const consteval constexpr constinit const_cast continue co_await"
    " co_return co_yield decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " restrict return short signed sizeof static static_assert static_cast struct switch template"
    " this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned"
    " using virtual void volatile wchar_t while xor xor_eq"
    " complex errno i386 imaginary linux math_errhandling mips noreturn sparc stderr stdin stdout"
    " sun unix h_errno s6_addr sa_handler sa_sigaction si_addr si_pid si_status si_uid si_value"
    " st_atime st_ctime st_mtime sched_priority"
    " std vigil size_t int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t ";

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kComparisons{
    {{">=", "at_least"},
     {"<=", "at_most"},
     {"!=", "is_not"},
     {"==", "is"},
     {">", "above"},
     {"<", "below"},
     {"=", "is"}}};

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_alphanumeric(char c) { return is_lower(c) || is_upper(c) || is_digit(c); }
bool is_word_character(char c) { return is_alphanumeric(c) || c == '_'; }
char to_upper(char c) { return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c; }

/// A backslash at the end of a `//` line, even as a trigraph, would comment out the next line too.
std::string comment_line(std::string_view indent, std::string line) {
  while (line.ends_with(' ')) line.pop_back();
  if (line.ends_with('\\') || line.ends_with("?\?/")) line += " //";
  return fmt::format("{}//{}{}", indent, line.empty() ? "" : " ", line);
}

}  // namespace

std::string snake_case(std::string_view words) {
  std::string name;
  const auto separate = [&] {
    if (!name.empty() && !name.ends_with('_')) name += '_';
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    const char c = words[i];
    const auto* const comparison = std::ranges::find_if(
        kComparisons, [&](const auto& entry) { return words.substr(i).starts_with(entry.first); });
    if (comparison != kComparisons.end()) {
      separate();
      name.append(comparison->second) += '_';
      i += comparison->first.size() - 1;
    } else if (is_alphanumeric(c)) {
      if (is_upper(c) && i > 0 && is_lower(words[i - 1])) separate();
      name += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    } else if ((c & 0x80) != 0) {
      // Not every compiler for small processors takes other letters than ASCII's.
      name += fmt::format("{}{:02x}", (c & 0x40) != 0 ? "x" : "", c & 0xFF);
    } else {
      separate();
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name;
}

std::string camel_case(std::string_view words) {
  const std::string snake = snake_case(words);
  std::string name;
  for (std::size_t i = 0; i < snake.size(); ++i) {
    const bool starts_word = i == 0 || snake[i - 1] == '_';
    const bool parts_numbers = snake[i] == '_' && is_digit(snake[i - 1]) && is_digit(snake[i + 1]);
    if (snake[i] != '_' || parts_numbers) name += starts_word ? to_upper(snake[i]) : snake[i];
  }
  return name;
}

std::string upper_case(std::string text) {
  std::ranges::transform(text, text.begin(), to_upper);
  return text;
}

bool is_free_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && name[0] != '_' &&
         std::ranges::all_of(name, is_word_character) &&
         name.find("__") == std::string_view::npos &&
         kReserved.find(fmt::format(" {} ", name)) == std::string_view::npos;
}

std::string Names::claim(std::string stem, std::string_view suffix) {
  if (stem.empty()) stem = "value";
  if (is_digit(stem[0])) stem.insert(0, "the_");
  std::string name = stem + std::string(suffix);
  if (!is_free_identifier(name)) name += '_';
  for (int number = 2; !taken_.insert(name).second; ++number) {
    name = fmt::format("{}_{}{}", stem, number, suffix);
  }
  return name;
}

std::vector<std::string> Names::claim_all(const std::vector<std::string>& words,
                                          std::string (*spell)(std::string_view)) {
  const auto rank = [&](const std::string& word) {
    if (spell(word) == word) return 0;
    return std::ranges::all_of(word, is_word_character) ? 1 : 2;
  };
  std::vector<std::string> names(words.size());
  for (const int turn : {0, 1, 2}) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (rank(words[i]) == turn) names[i] = claim(spell(words[i]));
    }
  }
  return names;
}

std::string comment(std::string_view text, std::string_view indent) {
  const std::size_t width = 97 - indent.size();
  const std::string safe = trace::printable(text);
  std::string lines;
  std::string_view rest = safe;
  while (rest.size() > width) {
    const std::size_t space = std::min(rest.rfind(' ', width), rest.find(' ', width));
    if (space == std::string_view::npos) break;
    lines += comment_line(indent, std::string(rest.substr(0, space))) + "\n";
    rest.remove_prefix(space + 1);
  }
  return lines + comment_line(indent, std::string(rest));
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c < ' ' || c > '~') {
      // Octal, since a hexadecimal escape would swallow the digits after it.
      literal += fmt::format("\\{:03o}", c & 0xFF);
      continue;
    }
    if (c == '"' || c == '\\' || (c == '?' && literal.ends_with('?'))) literal += '\\';
    literal += c;
  }
  literal += '"';
  if (text.find('\0') == std::string_view::npos) return literal;
  return fmt::format("std::string_view({}, {})", literal, text.size());
}

std::string integer_literal(std::int64_t value) {
  if (value == INT64_MIN) return "INT64_MIN";
  return value == INT64_MAX ? "INT64_MAX" : fmt::to_string(value);
}

std::string float_literal(double value) {
  if (std::isinf(value)) return value < 0 ? "-__builtin_inf()" : "__builtin_inf()";
  const std::string digits = fmt::to_string(value);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

}  // namespace vigil::emit
