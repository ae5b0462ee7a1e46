// Bars in panels, each panel on a scale of its own. The chart brings its own background, so it is
// as legible on a dark page as on a light one.
#include <fmt/core.h>

#include <algorithm>

#include "peers/figures.h"

namespace vigil::bench::peers {
namespace {

constexpr int kWidth = 760;
constexpr int kMargin = 24;
constexpr int kAxis = 170;
constexpr int kLongestBar = 490;
constexpr int kPitch = 24;

std::string label(double x, int y, std::string_view style, std::string_view text) {
  return fmt::format("<text x=\"{:.0f}\" y=\"{}\" {}>{}</text>\n", x, y, style, text);
}

/// Draws below `y`, and moves that to its own foot.
std::string draw(const Panel& panel, int& y) {
  std::string svg = label(kMargin, y += 38, R"(font-weight="bold")", panel.title);
  y += 4;
  const Rate most = std::ranges::max(panel.bars, {}, &Bar::rate).rate;
  for (const Bar& bar : panel.bars) {
    if (bar.rate == 0) continue;
    const bool is_ours = &bar == &panel.bars.front();
    const double length = std::max(1.0, kLongestBar * bar.rate / most);
    svg += label(kAxis - 10, y += kPitch, R"(text-anchor="end")", bar.name);
    svg += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{:.1f}\" height=\"17\" fill=\"{}\"/>\n",
                       kAxis, y - 13, length, is_ours ? "#1f6fd0" : "#a3adb8");
    svg += label(kAxis + length + 8, y, is_ours ? R"(font-weight="bold")" : R"(fill="#4d5761")",
                 spell_number(bar.rate));
  }
  return svg;
}

}  // namespace

std::string as_svg(const std::vector<Panel>& panels) {
  constexpr std::string_view kTitle = "Millions of rows a second, on one core";
  int y = 38;
  std::string body = label(kMargin, y, R"(font-size="18" font-weight="bold")", kTitle);
  body += label(kWidth - kMargin, y, R"(text-anchor="end" font-size="12" fill="#4d5761")",
                "Each group has its own scale");
  for (const Panel& panel : panels) body += draw(panel, y);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#1c2229">)"
      "\n<title>{2}</title>\n"
      R"(<rect width="{0}" height="{1}" rx="8" fill="#f7f8fa"/>)"
      "\n{3}</svg>\n",
      kWidth, y + kMargin, kTitle, body);
}

}  // namespace vigil::bench::peers
