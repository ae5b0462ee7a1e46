#include "vigil/prometheus/masking.h"

#include <algorithm>
#include <cctype>

namespace vigil::prometheus {
namespace {

bool is_plain(unsigned char c) { return c < 0x80 && std::isalnum(c) != 0; }

/// The length of the escape that starts the text, whatever it stands for, or 0.
std::size_t escape_at(std::string_view text) {
  const auto is_hex = [&](std::string_view start, std::size_t size) {
    return text.starts_with(start) && text.size() >= size &&
           std::ranges::all_of(text.substr(start.size(), size - start.size()),
                               [](unsigned char c) { return std::isxdigit(c) != 0; });
  };
  if (is_hex("\\u", 6)) return 6;
  if (is_hex("\\x", 4)) return 4;
  if (is_hex("%", 3)) return 3;
  if (text.starts_with('&')) return text.substr(0, 10).find(';') + 1;
  return text.starts_with('\\') || text.starts_with('+') ? 1 : 0;
}

/// The length of the secret's spelling that starts the text, or 0.
std::size_t spelling_at(std::string_view text, std::string_view secret) {
  constexpr std::size_t kMostEscapesInByte = 8;  // Each level of quoting doubles a backslash.
  if (text.starts_with(secret)) return secret.size();
  std::size_t at = 0;
  while (!secret.empty()) {
    if (is_plain(secret[0])) {
      if (!text.substr(at).starts_with(secret[0])) return 0;
      ++at;
      secret.remove_prefix(1);
      continue;
    }
    const std::string_view marks(secret.begin(), std::ranges::find_if(secret, is_plain));
    const std::size_t start = at;
    for (std::size_t i = 0; i < kMostEscapesInByte * marks.size() && at < text.size(); ++i) {
      const std::size_t escape = escape_at(text.substr(at));
      if (escape == 0 && marks.find(text[at]) == std::string_view::npos) break;
      at += std::max<std::size_t>(escape, 1);
    }
    if (at == start) return 0;
    secret.remove_prefix(marks.size());
  }
  return at;
}

}  // namespace

std::string masked(std::string_view text, const std::vector<std::string>& secrets,
                   std::size_t most) {
  std::string shown;
  while (!text.empty() && shown.size() < most) {
    std::size_t length = 0;
    for (const std::string& secret : secrets) length = std::max(length, spelling_at(text, secret));
    shown += length != 0 ? "***" : text.substr(0, 1);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  shown.erase(shown.find_last_not_of(" \t\r\n") + 1);
  return text.find_first_not_of(" \t\r\n") == std::string_view::npos ? shown : shown + "...";
}

}  // namespace vigil::prometheus
