#include "vigil/checks/phrases.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/trace/printable.h"

namespace vigil::checks {
namespace {

constexpr int kFaint = 2;
constexpr int kRed = 31;
constexpr int kGreen = 32;
constexpr int kYellow = 33;

std::string painted(const std::string& text, int code, const Style& style) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
}

}  // namespace

std::string joined(const std::vector<std::string>& items, std::string_view between) {
  std::string text;
  for (const std::string& item : items) {
    if (&item != items.data()) text += between;
    text += item;
  }
  return text;
}

std::string listed(const std::vector<std::string>& items) {
  if (items.size() < 2) return trace::printable(joined(items, ""));
  return trace::printable(joined({items.begin(), items.end() - 1}, ", ") + " and " + items.back());
}

std::string listed(const features::Catalog& catalog, const Configuration& configuration) {
  return listed(features::names_of(catalog, configuration));
}

std::string indented(std::string_view lines, std::string_view margin) {
  std::string text;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    text += fmt::format("{}{}\n", line.empty() ? "" : margin, line);
    lines.remove_prefix(std::min(lines.size(), line.size() + 1));
  }
  return text;
}

std::string mark_of(Outcome outcome, const Style& style) {
  switch (outcome) {
    case Outcome::Passes: return painted("✓", kGreen, style);
    case Outcome::Skipped: return faint("-", style);
    case Outcome::NotShown: return painted("?", kYellow, style);
    case Outcome::Fails:
    case Outcome::Error: break;
  }
  return painted("✗", kRed, style);
}

std::string warning_mark(const Style& style) { return painted("!", kYellow, style); }

std::string faint(const std::string& text, const Style& style) {
  return painted(text, kFaint, style);
}

std::string time_words(std::chrono::nanoseconds elapsed) {
  const double seconds = std::chrono::duration<double>(elapsed).count();
  return seconds < 1 ? fmt::format("{:.0f} ms", seconds * 1000) : fmt::format("{:.1f} s", seconds);
}

std::string block_of(const std::string& mark, std::string_view name, const Words& words) {
  return fmt::format("{} {:<12}  {}\n{}", mark, name, words.summary, indented(words.details));
}

}  // namespace vigil::checks
