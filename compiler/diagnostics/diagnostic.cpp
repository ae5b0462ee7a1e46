#include "vigil/diagnostics/diagnostic.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "vigil/diagnostics/joined.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/utf8.h"

namespace vigil {
namespace {

constexpr std::size_t kMostBefore = 70;  // Characters shown before the caret of a long line.
constexpr std::size_t kMostShown = 120;
constexpr std::string_view kBold = "1";
constexpr std::string_view kRed = "1;31";
constexpr std::string_view kYellow = "1;33";
constexpr std::string_view kCyan = "1;36";

/// One character of a source line, as a terminal shows it.
struct Glyph {
  std::size_t offset;
  std::string text;
  std::size_t width;
};

std::vector<Glyph> glyphs_of_line(std::string_view text, std::size_t offset) {
  const std::size_t begin = text.substr(0, offset).find_last_of("\r\n") + 1;
  const std::size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
  std::vector<Glyph> glyphs;
  for (std::size_t i = begin; i < end;) {
    const trace::CodePoint point = trace::first_code_point(text.substr(i));
    const std::string_view raw = text.substr(i, point.size);
    std::string shown = raw == "\t" ? "    " : trace::printable(raw);
    const std::size_t width = shown == raw ? utf8proc_charwidth(point.value) : shown.size();
    glyphs.push_back({i, std::move(shown), width});
    i += point.size;
  }
  return glyphs;
}

class Renderer {
 public:
  Renderer(const Source& source, bool colour) : source_(source), colour_(colour) {}

  [[nodiscard]] std::string message(std::optional<Span> span, std::string_view label,
                                    std::string_view style, std::string_view text) const {
    std::string said =
        fmt::format("{} {}\n", paint(style, fmt::format("{}:", label)), trace::printable(text));
    if (!span) return said;
    const Position at = position_of(source_, span->begin);
    const std::string_view name = file_at(source_, span->begin);
    const std::string place = fmt::format("{}:{}:{}:", trace::printable(name), at.line, at.column);
    return paint(kBold, place) + " " + said + quote(*span, at.line, style);
  }

 private:
  [[nodiscard]] std::string paint(std::string_view style, std::string_view text) const {
    return colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
  }

  [[nodiscard]] std::string quote(Span span, int line, std::string_view style) const {
    const std::vector<Glyph> glyphs =
        glyphs_of_line(source_.text, std::min<std::size_t>(span.begin, source_.text.size()));
    const std::size_t before = std::ranges::count_if(
        glyphs, [&](const Glyph& glyph) { return glyph.offset < span.begin; });
    const std::size_t first =
        glyphs.size() > kMostShown && before > kMostBefore ? before - kMostBefore : 0;
    const std::size_t last = std::min(glyphs.size(), first + kMostShown);

    std::string shown = first > 0 ? "..." : "";
    std::size_t indent = shown.size();
    std::size_t width = 0;
    for (std::size_t i = first; i < last; ++i) {
      shown += glyphs[i].text;
      if (i < before) {
        indent += glyphs[i].width;
      } else if (glyphs[i].offset < span.end) {
        width += glyphs[i].width;
      }
    }
    if (last < glyphs.size()) shown += "...";

    const std::string gutter = fmt::format("{:>4}", line);
    const std::string caret = "^" + std::string(std::max<std::size_t>(width, 1) - 1, '~');
    return fmt::format("{} | {}\n{} | {}{}\n", gutter, shown, std::string(gutter.size(), ' '),
                       std::string(indent, ' '), paint(style, caret));
  }

  const Source& source_;
  bool colour_;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, const Source& source, bool colour) {
  const Renderer renderer(source, colour);
  const bool error = diagnostic.severity == Diagnostic::Severity::Error;
  std::string text = renderer.message(diagnostic.span, error ? "error" : "warning",
                                      error ? kRed : kYellow, diagnostic.message);
  for (const Diagnostic::Note& note : diagnostic.notes) {
    text += renderer.message(note.span, "note", kCyan, note.message);
  }
  if (!diagnostic.help.empty()) {
    text += "  " + renderer.message(std::nullopt, "help", kCyan, diagnostic.help);
  }
  return text;
}

}  // namespace vigil
