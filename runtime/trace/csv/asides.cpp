#include "vigil/trace/csv/asides.h"

#include <algorithm>
#include <utility>

#include "vigil/trace/duration.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/fields/convert.h"
#include "vigil/trace/fields/digits.h"
#include "vigil/trace/fields/numeral.h"
#include "vigil/trace/names.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

constexpr auto kSummaries = std::to_array<std::string_view>(
    {"total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "average", "mean"});

constexpr auto kUnits = std::to_array<std::string_view>(
    {"-",   "%",   "°",   "°C", "°F",  "K",     "degC",  "deg",  "rad",  "m",    "mm",  "cm",
     "km",  "ft",  "g",   "kg", "N",   "Nm",    "Pa",    "hPa",  "kPa",  "MPa",  "bar", "mbar",
     "psi", "V",   "mV",  "kV", "A",   "mA",    "W",     "kW",   "Wh",   "kWh",  "J",   "Hz",
     "kHz", "MHz", "rpm", "dB", "dBm", "ppm",   "l",     "L",    "B",    "kB",   "MB",  "GB",
     "mph", "s²",  "s^2", "s2", "µs",  "bytes", "count", "bool", "unit", "units"});

bool is_unit(std::string_view cell) {
  const std::string_view unit = bare_unit(cell);
  if (unit.size() != cell.size()) {  // In brackets anything will do, but a list.
    return !unit.empty() && unit.find_first_of(",\"[{") == kNowhere &&
           classify_numeral(unit) == Numeral::None && unit != "true" && unit != "false";
  }
  if (const std::size_t slash = unit.find('/'); slash != kNowhere) {
    return is_unit(unit.substr(0, slash)) && is_unit(unit.substr(slash + 1));
  }
  // In lower case, a single letter is more likely a value.
  const auto is_spelt = [&](std::string_view known) {
    return unit == known || (known.size() > 1 && unit == fold_name(known));
  };
  return std::ranges::any_of(kUnits, is_spelt) || parse_time_unit(unit).has_value();
}

}  // namespace

std::string_view bare_line(std::string_view line) {
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  return trim(line);
}

std::string_view without_hash(std::string_view name) {
  name = bare_line(name);
  const std::size_t start = name.find_first_not_of('#');
  if (start == 0 || start == kNowhere) return name;
  name = trim(name.substr(start));
  const bool is_quoted = name.size() > 2 && name.starts_with('"') && name.ends_with('"');
  return is_quoted ? name.substr(1, name.size() - 2) : name;
}

bool is_remark(std::string_view line) {
  line = bare_line(line);
  return line == "#" || line.starts_with("# ") || line.starts_with("##") ||
         line.starts_with("// ") || line.starts_with("```");
}

bool is_rule(std::string_view line, char separator) {
  if (line.find_first_not_of(std::string("-=+:| \t") + separator) != kNowhere) return false;
  const auto has = [&](std::string_view part) { return line.find(part) != kNowhere; };
  return has("---") || has("===") || has("-+-") || (line.starts_with('|') && has("-|"));
}

bool is_row_count(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('(') || !is_figure(line.substr(1))) return false;
  return line.ends_with(" rows)") || line.ends_with(" row)") || line.ends_with(" rows affected)");
}

bool labels_summary(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  const std::string folded = fold_name(cell);
  return std::ranges::any_of(kSummaries,
                             [&](std::string_view word) { return fold_name(word) == folded; });
}

bool is_figure(std::string_view text) {
  if (classify_numeral(text) != Numeral::None) return true;
  return !text.empty() && is_digit(text[0]) &&
         (text.size() > 2 && (is_digit(text[1]) || text[1] == ' ' || text[1] == ':' ||
                              text[1] == '/' || text[1] == '.'));
}

std::string_view bare_unit(std::string_view cell) {
  const bool is_bracketed = (cell.starts_with('[') && cell.ends_with(']')) ||
                            (cell.starts_with('(') && cell.ends_with(')'));
  return is_bracketed ? trim(cell.substr(1, cell.size() - 2)) : cell;
}

bool are_units(std::span<const std::string> cells) {
  return std::ranges::all_of(cells, [](const auto& cell) { return cell.empty() || is_unit(cell); });
}

UnitSign sign_of_unit(std::string_view cell) {
  const std::string_view unit = bare_unit(cell);
  if (cell == "-" || marks_missing(unit) || fold_name(unit) == "none") return UnitSign::None;
  if (cell.starts_with('(')) return is_unit(unit) ? UnitSign::Strong : UnitSign::Weak;
  return cell.size() == 1 ? UnitSign::Weak : UnitSign::Strong;
}

Lookout::Lookout(char separator, std::string name)
    : name_(std::move(name)), summaries_(std::span(kSummaries).first(1)) {
  const std::string filler = std::string(" \t\r\"").append(kNoBreakSpace).append(kByteOrderMark);
  for (const char c : filler + separator) filler_[static_cast<unsigned char>(c)] = true;
  starts_ = filler_;
  starts_['\n'] = starts_['#'] = starts_['`'] = true;
  watch(name_[0]);
  watch(summaries_[0][0]);
}

void Lookout::expect_figures() {
  summaries_ = kSummaries;
  for (const std::string_view word : summaries_) watch(word[0]);
}

void Lookout::watch(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  starts_[byte] = true;
  if ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') starts_[byte ^ 0x20] = true;
}

bool Lookout::starts_with_word(const char* at, std::string_view word) const {
  for (const char c : word) {
    if (*at == '\n') return c == '\n';
    if ((*at++ | 0x20) != (c | 0x20)) return false;
  }
  return *at == '\n' || *at == ':' || *at == 's' || filler_[static_cast<unsigned char>(*at)];
}

bool Lookout::looks_odd(const char* line) const {
  if (starts_with_word(line, name_)) return true;
  while (filler_[static_cast<unsigned char>(*line)]) ++line;
  if (!starts_[static_cast<unsigned char>(*line)]) return false;
  return *line == '\n' || *line == '#' || *line == '`' || starts_with_word(line, name_) ||
         std::ranges::any_of(summaries_,
                             [&](std::string_view word) { return starts_with_word(line, word); });
}

}  // namespace vigil::trace
