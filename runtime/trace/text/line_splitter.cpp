#include "vigil/trace/text/line_splitter.h"

#include <algorithm>

namespace vigil::trace {
namespace {

constexpr char kEscape = '\x1b';

/// The size of the code that starts the text, or 0. Tools such as grep follow a colour with `K`.
std::size_t size_of_colour(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 0;
  const std::size_t last = text.find_first_not_of("0123456789;:", 2);
  return last != std::string_view::npos && (text[last] == 'm' || text[last] == 'K') ? last + 1 : 0;
}

}  // namespace

std::string_view without_colours(std::string_view text, Arena& arena) {
  char* const begin = arena.allocate(text.size() + 1);
  char* out = begin;
  while (!text.empty()) {
    const std::size_t size = size_of_colour(text);
    if (size == 0) *out++ = text[0];
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  *out = '\n';
  return {begin, out};
}

std::string_view LineSplitter::text_of(const CellTable& table, std::size_t row,
                                       Arena& arena) const {
  const std::string_view text = last_text_from(table.lines[row]);
  return without_colours(line_up_to(text, text.find('\n')), arena);
}

void LineSplitter::add_texts(const CellTable& table, std::vector<std::string_view>& texts) const {
  if (table.rows == 0) return;
  std::int64_t line = table.lines[0];
  std::string_view text = last_text_from(line);
  for (std::size_t row = 0; row < table.rows; ++row) {
    for (; line < table.lines[row]; ++line) text.remove_prefix(text.find('\n') + 1);
    texts.push_back(text.substr(0, text.find('\n')));
  }
}

std::size_t LineSplitter::fill(std::string_view text, CellTable& table) {
  std::size_t done = 0;
  std::size_t escape = text.find(kEscape);
  while (!table.full()) {
    const std::size_t feed = text.find('\n', done);
    if (feed == std::string_view::npos) break;
    std::string_view whole = line_up_to(text.substr(done), feed - done);
    if (escape < feed) {
      whole = without_colours(whole, table.arena);
      escape = text.find(kEscape, feed);
    }
    if (!trim(whole).empty() && !take(whole, table)) break;
    done = feed + 1;
    ++line_;
  }
  return done;
}

}  // namespace vigil::trace
