// Tells from a trace's first lines whether it is a text log, and of which kind.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <span>
#include <vector>

#include "vigil/trace/text/line_splitter.h"
#include "vigil/trace/text/logfmt.h"
#include "vigil/trace/text/pattern.h"
#include "vigil/trace/text/presets.h"
#include "vigil/trace/text/text_log.h"

namespace vigil::trace {
namespace {

using Lines = std::span<const std::string_view>;
using Test = std::function<bool(std::string_view line)>;

constexpr std::size_t kMostLinesSampled = 100;
constexpr std::string_view kTableSeparators = ",;\t|";
constexpr std::string_view kLevelWords =
    "TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|SEVERE|FATAL|CRITICAL";

/// The whole lines that are not blank, less the indented ones of stack traces. None for JSON or
/// XML.
std::vector<std::string_view> sample_of(std::string_view start, Arena& arena) {
  std::vector<std::string_view> lines;
  std::size_t indent = std::string_view::npos;
  while (lines.size() < kMostLinesSampled) {
    const std::size_t feed = start.find('\n');
    if (feed == std::string_view::npos) break;
    const std::string_view line = without_colours(line_up_to(start, feed), arena);
    start.remove_prefix(feed + 1);
    const std::size_t first = line.find_first_not_of(" \t");
    if (first == std::string_view::npos || first > indent) continue;
    indent = first;
    lines.push_back(line.substr(first));
  }
  if (lines.empty()) return lines;
  const char* const first = lines.front().data();
  if (first[0] == '{' || (first[0] == '<' && first[1] > '9')) lines.clear();
  return lines;
}

/// Outside quotes. A run of spaces counts once.
std::size_t count_unquoted(std::string_view line, char separator) {
  std::size_t count = 0;
  bool is_quoted = false;
  char last = 0;
  for (const char c : separator == ' ' ? trim(line) : line) {
    is_quoted ^= c == '"';
    if (c == separator && !is_quoted && (c != ' ' || last != ' ')) ++count;
    last = c;
  }
  return count;
}

/// Whether nearly all the lines after the first have as many cells as it has.
bool is_table(Lines lines, char separator) {
  const std::size_t wanted = count_unquoted(lines.front(), separator);
  if (wanted == 0 || lines.size() < 2) return false;
  const Lines rows = lines.subspan(1);
  const std::size_t regular = std::ranges::count(
      rows, wanted, [&](std::string_view row) { return count_unquoted(row, separator); });
  return 4 * regular >= 3 * rows.size();
}

bool is_name(std::string_view line) {
  return std::ranges::all_of(line, [](char c) { return c == '_' || std::isalpha(c & 0xff) != 0; });
}

/// Whether enough of the lines fit a format, and none of the others is the header of a table, whose
/// cells or titles may hold anything.
bool is_log(Lines lines, const Test& fits, std::string_view separators = kTableSeparators) {
  std::vector<std::size_t> misfits;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!fits(lines[i])) misfits.push_back(i);
  }
  const std::size_t fitting = lines.size() - misfits.size();
  if (fitting == 0) return false;
  if (misfits.empty()) return true;
  // Titles come before all the other lines, and a log's rows do not.
  const bool could_be_titles = misfits.front() == fitting;
  if (misfits.size() > (could_be_titles ? 1 : 5) * fitting) return false;
  if (const std::size_t first = misfits.front(); first + 1 < lines.size()) {
    const bool is_one_column = first == 0 ? misfits.size() == 1 : could_be_titles;
    if (is_one_column && is_name(lines[first])) return false;
  }
  for (std::size_t i = 0; i < misfits.size(); ++i) {
    // A header has all the fitting lines after it, or all before it.
    const std::size_t fitting_before = misfits[i] - i;
    if (fitting_before != 0 && fitting_before != fitting) continue;
    const auto heads_table = [&](char mark) { return is_table(lines.subspan(misfits[i]), mark); };
    if (std::ranges::any_of(separators, heads_table)) return false;
  }
  return true;
}

bool matches(Pattern& pattern, std::string_view line) {
  return pattern.search(line) == Pattern::Outcome::Match;
}

bool is_access_log(Lines lines) {
  Pattern pattern(access_log_preset().pattern);
  return is_log(lines, [&](std::string_view line) { return matches(pattern, line); });
}

/// Many a program's own log starts with a date, a word and a colon, but its word is a level.
bool is_syslog(Lines lines) {
  Pattern pattern(syslog_preset().pattern);
  Pattern host(fmt::format(R"((?i)^(?!(?:{}|stdout|stderr)$)\w[-\w.:]*$)", kLevelWords));
  Pattern level(fmt::format("^(?:{})$", kLevelWords));
  return is_log(lines, [&](std::string_view line) {
    if (!matches(pattern, line)) return false;
    const auto group = [&](std::string_view name) { return pattern.text_of(pattern.name(name)); };
    if (!group("priority").empty() || !group("data").empty()) return true;
    if (group("program").empty() || matches(level, group("program"))) return false;
    return group("host").empty() ? !group("pid").empty() : matches(host, group("host"));
  });
}

bool is_logfmt(Lines lines) {
  Arena arena;
  LogfmtLine parsed;
  return is_log(lines, [&](std::string_view line) {
    parse_logfmt(line, arena, parsed);
    if (!parsed.starts_with_pair || !parsed.has_plausible_keys()) return false;
    if (parsed.cells.empty()) return false;
    const Cell& first = parsed.cells.front().cell;
    const std::size_t mark = first.kind == Cell::Kind::Bare
                                 ? first.text().find_last_of(kTableSeparators)
                                 : std::string::npos;
    if (parsed.pairs() == 1) return lines.size() > 1 && mark == std::string::npos;
    return mark == std::string::npos || mark + 1 != first.size;  // Not `a=1, b=2`.
  });
}

/// A pattern to start from, which fits the line if that starts with its time.
std::string pattern_for(std::string_view line) {
  constexpr std::array<std::array<std::string_view, 2>, 4> kStarts{{
      {R"(^\[[^\]]*\d:\d\d[^\]]*\])", R"(^\[(?<time>[^\]]+)\])"},
      {R"(^\d\S*\d:\d\d\S*)", R"(^(?<time>\S+))"},
      {R"(^\d\S* \d+:\d\d\S*)", R"(^(?<time>\S+ \S+))"},
      {R"(^\w{3} +\d+ \d+:\d\d\S*)", R"(^(?<time>\w+ +\d+ \S+))"},
  }};
  for (const auto& [test, start] : kStarts) {
    Pattern stamp(fmt::format(R"((?i){} (?<level>\W*(?:{})\b)?)", test, kLevelWords));
    if (!matches(stamp, line)) continue;
    const bool has_level = !stamp.text_of(stamp.name("level")).empty();
    return fmt::format("{}{}(?<message>.*)", start, has_level ? R"(\W+(?<level>\w+)\S* )" : " ");
  }
  return R"(^(?<time>\S+ \S+) (?<level>\w+) (?<message>.*))";
}

bool any_has(Lines lines, std::string_view part) {
  return std::ranges::any_of(
      lines, [&](std::string_view line) { return line.find(part) != std::string_view::npos; });
}

}  // namespace

std::optional<Format> recognise_text_log(std::string_view start) {
  Arena arena;
  const std::vector<std::string_view> lines = sample_of(start, arena);
  if (any_has(lines, "] \"") && is_access_log(lines)) return Format::Nginx;
  if (any_has(lines, " ") && is_syslog(lines)) return Format::Syslog;
  if (any_has(lines, "=") && is_logfmt(lines)) return Format::Logfmt;
  return std::nullopt;
}

bool fits_a_line(const Layout& layout, std::string_view start) {
  std::optional<Pattern> pattern;
  if (layout.format == Format::Lines) {
    if (fault_in_pattern(layout.pattern)) return true;
    pattern.emplace(layout.pattern);
  } else if (layout.format != Format::Logfmt) {
    pattern.emplace(
        (layout.format == Format::Syslog ? syslog_preset() : access_log_preset()).pattern);
  }
  Arena arena;
  LogfmtLine parsed;
  for (std::size_t count = 0; count < kMostLinesSampled && !start.empty(); ++count) {
    const std::size_t end = std::min(start.find('\n'), start.size());
    const std::string_view line = without_colours(line_up_to(start, end), arena);
    start.remove_prefix(std::min(end + 1, start.size()));
    if (trim(line).empty()) continue;
    if (pattern) {
      if (matches(*pattern, line) ||
          matches(*pattern, line.substr(0, line.find_last_not_of(" \t") + 1)))
        return true;
    } else {
      parse_logfmt(line, arena, parsed);
      if (parsed.starts_with_pair && parsed.has_plausible_keys()) return true;
    }
  }
  return false;
}

std::optional<std::string> complaint_of_free_text(std::string_view start) {
  Arena arena;
  const std::vector<std::string_view> lines = sample_of(start, arena);
  if (!any_has(lines, " ")) return std::nullopt;
  // Before any separator: a time of day and then words, or a level and then more.
  Pattern entry(fmt::format(
      R"(^[^,;|\t"]{{0,100}}?(?:\d:\d\d:\d\d(?:,\d{{3}})?[^ ,;|\t]*+ [^,;|\t]{{0,100}}?[a-z]{{3}})"
      R"(|\b(?:{})\b[^,;|\t\w]++\w))",
      kLevelWords));
  const Test fits = [&](std::string_view line) { return matches(entry, line); };
  const auto first = std::ranges::find_if(lines, fits);
  // One such line may be a title.
  if (std::ranges::count_if(lines, fits) < 2 || !is_log(lines, fits, ",;\t| ")) return std::nullopt;
  return fmt::format(
      "this looks like a text log, and not CSV or JSON; say how its lines split into fields, with "
      "--lines or in the spec, as in: lines '{}';",
      pattern_for(*first));
}

}  // namespace vigil::trace
