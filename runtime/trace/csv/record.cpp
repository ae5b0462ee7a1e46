#include "vigil/trace/csv/record.h"

#include <fmt/core.h>

#include <algorithm>

#include "vigil/trace/nowhere.h"
#include "vigil/trace/printable.h"

namespace vigil::trace {
namespace {

using Kind = Cell::Kind;

std::size_t skip_padding(std::string_view text, std::size_t at, char separator) {
  for (; at < text.size(); ++at) {
    if (text[at] == kNoBreakSpace[0] && text.substr(at).starts_with(kNoBreakSpace)) {
      ++at;
    } else if (text[at] != ' ' && (text[at] != '\t' || separator == '\t')) {
      break;
    }
  }
  return at;
}

/// Just past the quote that closes the one at `at`.
std::size_t end_of_quotes(std::string_view text, std::size_t at) {
  do {
    at = text.find('"', at + 1);
    if (at == kNowhere || at + 1 == text.size()) return kNowhere;
    ++at;
  } while (text[at] == '"');
  return at;
}

std::size_t end_of_bare(std::string_view text, std::size_t at, char separator) {
  const char other = separator == kBlanks ? '\t' : separator;
  const auto ends = [=](char c) { return c == separator || c == other || c == '\n' || c == '\r'; };
  return std::find_if(text.begin() + at, text.end(), ends) - text.begin();
}

/// The cell at `start`, or an Absent one if its quotes are still open.
Cell cell_from(std::string_view text, std::size_t start, char separator) {
  const auto bare = [&] {
    return Cell(Kind::Bare, text.substr(start, end_of_bare(text, start, separator) - start));
  };
  if (start == text.size() || text[start] != '"') return bare();
  const std::size_t end = end_of_quotes(text, start);
  if (end == kNowhere) return {};
  // Most programs that write tabs never quote, so `"a" b` is just text.
  if (separator == '\t' && start + trim(bare().text()).size() > end) return bare();
  return {Kind::Quoted, text.substr(start, end - start)};
}

}  // namespace

CsvRecord::State CsvRecord::parse(std::string_view text, char separator) {
  cells.clear();
  lines = 1;
  for (std::size_t at = 0;;) {
    const std::size_t start = skip_padding(text, at, separator);
    const Cell cell = cell_from(text, start, separator);
    if (cell.kind == Kind::Absent) return State::Unfinished;
    cells.push_back(cell);
    if (cell.kind == Kind::Quoted) lines += std::ranges::count(cell.text(), '\n');

    const std::size_t end = start + cell.size;
    at = skip_padding(text, end, separator);
    if (at == text.size() || text.substr(at) == "\r") return State::Unfinished;
    if (text[at] == separator) {
      ++at;
      continue;
    }
    if (text.substr(at, 2) == "\r\n") ++at;
    if (text[at] == '\n') {
      if (cells.size() == 1 && cell.size == 0) cells.clear();
      size = at + 1;
      return State::Whole;
    }
    if (separator == kBlanks && at != end) continue;
    if (text.find('\n', at) == kNowhere) return State::Unfinished;
    complaint = fmt::format(
        "column {}, at {}: {}", cells.size(), excerpt(text.substr(start, at + 1 - start)),
        text[at] == '\r' ? "a carriage return has no line feed after it; end lines with LF or CRLF"
                         : "text follows the closing quote; write a quote inside quotes as \"\"");
    return State::Malformed;
  }
}

std::size_t CsvRecord::extent() const {
  std::size_t count = cells.size();
  while (count != 0 && !cells[count - 1].is_given()) --count;
  return count;
}

std::size_t size_of_lines(std::string_view text, std::int64_t lines) {
  std::size_t size = 0;
  for (; lines != 0; --lines) size = text.find('\n', size) + 1;
  return size;
}

Cell unquote(const Cell& written, Arena& arena) {
  if (written.kind != Kind::Quoted) return written;
  const std::string_view inner = written.text().substr(1, written.size - 2);
  if (inner.empty()) return {};
  if (inner.find('"') == kNowhere) return {Kind::Quoted, inner};
  char* const begin = arena.allocate(inner.size());
  char* end = begin;
  for (std::size_t i = 0; i < inner.size(); i += inner[i] == '"' ? 2 : 1) *end++ = inner[i];
  return {Kind::Quoted, begin, end};
}

std::vector<std::string> texts_of(const CsvRecord& record) {
  Arena arena;
  std::vector<std::string> texts;
  texts.reserve(record.cells.size());
  for (const Cell& cell : record.cells) texts.emplace_back(trim(unquote(cell, arena).text()));
  return texts;
}

}  // namespace vigil::trace
