#include "peers/figures.h"

#include <fmt/core.h>

#include <stdexcept>

namespace vigil::bench::peers {

std::string spell_number(double number) {
  if (number < 1) return fmt::format("{:#.2g}", number);
  if (number < 100) return fmt::format("{:.1f}", number);
  std::string digits = fmt::format("{:.0f}", number);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string spell_times(double ratio) {
  return (ratio >= 1 && ratio < 10 ? fmt::format("{:.2f}", ratio) : spell_number(ratio)) + "×";
}

Line compare(const std::string& work, Rate ours, const std::string& rival, Rate theirs,
             double least) {
  Line line{work, spell_number(ours), rival, spell_number(theirs), spell_times(ours / theirs)};
  if (least > 0) line.target = {fmt::format("{}×", least), ours >= least * theirs};
  return line;
}

std::string as_markdown(const std::vector<Line>& lines) {
  std::string text =
      "| Work | vigil | Against | Its rate | Ratio | Target | Met |\n"
      "|---|--:|---|--:|---|---|---|\n";
  const Line* above = nullptr;
  for (const Line& line : lines) {
    const bool repeats = above != nullptr && above->work == line.work && above->ours == line.ours;
    const char* met = !line.target ? "" : line.target->met ? "yes" : "**no**";
    text += fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", repeats ? "" : line.work,
                        repeats ? "" : line.ours, line.rival, line.theirs, line.ratio,
                        line.target ? line.target->wording : "", met);
    above = &line;
  }
  return text;
}

void publish(const Figures& figures, const std::filesystem::path& page) {
  std::string text = read_file(page);
  const auto replace = [&](const std::string& mark, const std::string& body) {
    const std::size_t start = text.find(mark);
    const std::size_t end = text.find("<!-- end -->", start);
    if (end == std::string::npos) {
      throw std::runtime_error(fmt::format("{} lacks {} or its <!-- end -->", page.string(), mark));
    }
    text.replace(start, end - start, mark + "\n\n" + body + "\n");
  };
  replace("<!-- table -->", as_markdown(figures.lines));
  replace("<!-- cases -->", figures.cases);
  write_file(page, text);
  write_file(Path(page).replace_extension(".svg"), as_svg(figures.panels));
}

}  // namespace vigil::bench::peers
