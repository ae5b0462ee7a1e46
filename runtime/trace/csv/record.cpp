#include "vigil/trace/csv/record.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace vigil::trace {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::size_t skip_padding(std::string_view text, std::size_t at, char separator) {
  while (at < text.size() && text[at] != separator && (text[at] == ' ' || text[at] == '\t')) ++at;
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
  const auto ends = [=](char c) { return c == separator || c == '\n' || c == '\r' || c == '"'; };
  return std::find_if(text.begin() + at, text.end(), ends) - text.begin();
}

const char* complaint_about(char stray, bool after_quotes) {
  if (stray == '\r')
    return "a carriage return has no line feed after it; end lines with LF or CRLF";
  if (after_quotes) return "text follows the closing quote; write a quote inside quotes as \"\"";
  return "a quote stands in an unquoted cell; quote the cell, and write its own quotes as \"\"";
}

}  // namespace

bool parse_record(std::string_view text, char separator, std::int64_t line,
                  const Messenger& messenger, CsvRecord& record) {
  record.cells.clear();
  record.lines = 1;
  for (std::size_t at = 0;; ++at) {
    const std::size_t start = skip_padding(text, at, separator);
    const bool quoted = start < text.size() && text[start] == '"';
    const std::size_t end =
        quoted ? end_of_quotes(text, start) : end_of_bare(text, start, separator);
    if (end == kNowhere) return false;
    const std::string_view cell = text.substr(start, end - start);
    record.cells.push_back(cell);
    if (quoted) record.lines += std::ranges::count(cell, '\n');

    at = skip_padding(text, end, separator);
    if (at == text.size() || text.substr(at) == "\r") return false;
    if (text[at] == separator) continue;
    if (text.substr(at, 2) == "\r\n") ++at;
    if (text[at] != '\n') {
      const std::string opened =
          record.lines > 1 ? fmt::format(" of the row from line {}", line) : "";
      messenger.fail(line + record.lines - 1,
                     fmt::format("column {}{}, at {}: {}", record.cells.size(), opened,
                                 excerpt(text.substr(start, at + 1 - start)),
                                 complaint_about(text[at], quoted)));
    }
    if (record.cells.size() == 1 && cell.empty()) record.cells.clear();
    record.size = at + 1;
    return true;
  }
}

Cell unquote(std::string_view written, Arena& arena) {
  if (!written.starts_with('"')) return {Cell::Kind::Bare, written};
  const std::string_view inner = written.substr(1, written.size() - 2);
  if (inner.empty()) return {};
  if (inner.find('"') == kNowhere) return {Cell::Kind::Quoted, inner};
  char* const begin = arena.allocate(inner.size());
  char* end = begin;
  for (std::size_t i = 0; i < inner.size(); i += inner[i] == '"' ? 2 : 1) *end++ = inner[i];
  return {Cell::Kind::Quoted, begin, end};
}

std::optional<char> detect_separator(std::string_view text) {
  constexpr std::string_view kSeparators = ",;\t|";
  std::array<std::size_t, kSeparators.size()> counts{};
  bool quoted = false;
  for (const char c : text) {
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == '\n' || c == '\r')
      return kSeparators[std::ranges::max_element(counts) - counts.begin()];
    if (const std::size_t index = kSeparators.find(c); index != kNowhere) ++counts[index];
  }
  return std::nullopt;
}

}  // namespace vigil::trace
