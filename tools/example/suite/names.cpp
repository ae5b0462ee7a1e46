#include "vigil/example/suite/names.h"

#include <algorithm>
#include <array>
#include <utility>

namespace vigil::example {
namespace {

bool is_slug_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_'; }

}  // namespace

std::string slug_of(std::string_view text, std::string_view fallback) {
  using Sign = std::pair<std::string_view, std::string_view>;
  constexpr std::array kSigns{Sign{"<=", " le "}, Sign{">=", " ge "}, Sign{"!=", " ne "},
                              Sign{"==", " eq "}, Sign{"<", " lt "},  Sign{">", " gt "},
                              Sign{"=", " eq "}};
  std::string spelled(text);
  for (const auto& [sign, word] : kSigns) {
    for (std::size_t at = 0; (at = spelled.find(sign, at)) != std::string::npos;) {
      spelled.replace(at, sign.size(), word);
    }
  }
  constexpr std::size_t kLongest = 40;
  std::string slug;
  for (char c : spelled) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    if (is_slug_letter(c)) {
      slug += c;
    } else if (!slug.empty() && slug.back() != '-') {
      slug += '-';
    }
    if (slug.size() == kLongest) break;
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? std::string(fallback) : slug;
}

std::string claim_name(std::set<std::string>& taken, const std::string& name) {
  std::string free = name;
  for (int n = 2; !taken.insert(free).second; ++n) free = name + "-" + std::to_string(n);
  return free;
}

bool is_test_name(std::string_view name) {
  const auto is_allowed = [](char c) { return is_slug_letter(c) || c == '-' || c == '.'; };
  return name.ends_with(".jsonl") && is_slug_letter(name[0]) &&
         std::ranges::all_of(name, is_allowed);
}

}  // namespace vigil::example
