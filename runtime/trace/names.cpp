#include "vigil/trace/names.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil::trace {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours (optimal string alignment).
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(last.begin(), last.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(last);
    last.swap(row);
  }
  return last[b.size()];
}

/// Whether `whole` is `part` with words before or after it, as `latency_ms` is to `latency`.
bool extends(std::string_view whole, std::string_view part) {
  if (part.size() < 3 || whole.size() <= part.size()) return false;
  const auto is_gap = [](char c) { return c == '_' || c == '.'; };
  return (whole.starts_with(part) && is_gap(whole[part.size()])) ||
         (whole.ends_with(part) && is_gap(whole[whole.size() - part.size() - 1]));
}

}  // namespace

std::string fold_name(std::string_view name) {
  std::string folded;
  folded.reserve(name.size());
  while (!name.empty()) {
    const CodePoint point = first_code_point(name);
    if (!point.valid) {
      folded += name[0];
    } else if (point.value == ' ' || point.value == '-') {
      folded += '_';
    } else {
      std::array<char, 4> bytes{};
      folded.append(bytes.data(), put_code_point(utf8proc_tolower(point.value), bytes.data()));
    }
    name.remove_prefix(point.size);
  }
  return folded;
}

std::string as_written(std::string_view name) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto is_plain = [&](char c) {
    const int lower = c | 0x20;
    return is_digit(c) || (lower >= 'a' && lower <= 'z') || c == '_' || c == '.' || (c & 0x80) != 0;
  };
  const std::string_view word = name.substr(name.starts_with('@') ? 1 : 0);
  if (!word.empty() && !is_digit(word[0]) && std::ranges::all_of(word, is_plain)) {
    return std::string(name);
  }
  std::string quoted = "`";
  for (const char c : name) quoted.append(c == '`' ? 2 : 1, c);
  return quoted + '`';
}

std::optional<std::string> nearest_name(std::string_view name,
                                        std::span<const std::string> candidates) {
  const std::string wanted = fold_name(name);
  // A third of the letters may be wrong, and one in a name of two.
  const std::size_t allowed = (wanted.size() + 1) / 3;
  std::optional<std::string> nearest;
  std::size_t least = allowed + 2;
  for (const std::string& candidate : candidates) {
    const std::string folded = fold_name(candidate);
    std::size_t distance =
        folded.size() > wanted.size() + allowed ? allowed + 1 : edit_distance(wanted, folded);
    if (distance > allowed) {
      if (!extends(folded, wanted) && !extends(wanted, folded)) continue;
      distance = allowed + 1;
    }
    if (distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string suggestion(const std::string& name) {
  const std::string written = as_written(name);
  return "; did you mean " + excerpt(name) + "?" +
         (written == name ? "" : " Write it in backticks: " + written);
}

std::string listing(std::span<const std::string> names) {
  constexpr std::size_t kMostListed = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), kMostListed); ++i) {
    list += (i == 0 ? "" : ", ") + excerpt(names[i]);
  }
  if (names.size() <= kMostListed) return list;
  return list + " and " + std::to_string(names.size() - kMostListed) + " more";
}

}  // namespace vigil::trace
