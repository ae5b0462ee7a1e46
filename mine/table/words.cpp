#include "vigil/mine_table/words.h"

#include <algorithm>
#include <string>
#include <vector>

namespace vigil::mine {
namespace {

std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  bool in_word = false;
  bool after_lower = false;
  for (const char c : name) {
    const bool is_upper = c >= 'A' && c <= 'Z';
    const bool is_lower = (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
    if (is_upper || is_lower) {
      if (!in_word || (is_upper && after_lower)) words.emplace_back();
      words.back() += is_upper ? static_cast<char>(c | 0x20) : c;
    }
    in_word = is_upper || is_lower;
    after_lower = is_lower;
  }
  return words;
}

}  // namespace

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words_of_name(name), [&](const std::string& word) {
    return std::ranges::count(words, word) != 0;
  });
}

bool ends_in_word(std::string_view name, std::initializer_list<std::string_view> words) {
  const std::vector<std::string> own = words_of_name(name);
  return !own.empty() && std::ranges::count(words, own.back()) != 0;
}

}  // namespace vigil::mine
