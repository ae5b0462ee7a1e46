#include "vigil/mine_table/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "vigil/check/check.h"
#include "vigil/trace/format_names.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

/// A backslash is doubled only where it would start an escape, so that patterns stay legible.
std::string text_literal(std::string_view text, char quote) {
  constexpr std::string_view kControls = "\n\r\t";
  std::string literal(1, quote);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (const std::size_t control = kControls.find(text[i]); control != std::string_view::npos) {
      literal += {'\\', std::string_view("nrt")[control]};
      continue;
    }
    const bool starts_escape =
        text[i] == '\\' &&
        (i + 1 == text.size() || text.find_first_of("\\\"'nrt\n\r\t", i + 1) == i + 1);
    if (starts_escape || text[i] == quote) literal += '\\';
    literal += text[i];
  }
  return literal + quote;
}

/// The front end is asked, since only it knows which words are reserved, and which are letters.
bool names_field(const std::string& word, const std::string& name) {
  const check::Result result = check::check_spec(
      {"names.vigil", fmt::format("time {0};\nfield {0}: number;\n"
                                  "require P per {0}: if {{{0} > 0 and not {0} = 1}} then in "
                                  "response {{has({0}) and prev({0}) < 2}} eventually holds.\n"
                                  "formula Q: always ({0} = 1 -> next {0} <= 2);",
                                  word)});
  return result.spec && result.diagnostics.empty() &&
         std::ranges::any_of(result.spec->fields,
                             [&](const logic::Field& field) { return field.request.name == name; });
}

std::string layout_declaration(const trace::Layout& layout) {
  if (layout.format == trace::Format::Lines)
    return "lines " + text_literal(layout.pattern, '\'') + ";\n";
  for (const auto& [word, format] : trace::kFormatNames) {
    if (format == layout.format && is_text_log(format)) return fmt::format("lines {};\n", word);
  }
  return "";
}

std::string clock_declaration(const Table& table) {
  const trace::ClockRequest& clock = table.clock_request;
  if (clock.source == trace::ClockRequest::Source::Rows) return "time rows;\n";
  std::string line;
  for (const std::string& field : clock.fields) {
    const std::optional<std::string> word = spell_field(field);
    if (!word) return "";
    line += (line.empty() ? "time " : ", ") + (*word == "rows" ? "`rows`" : *word);
  }
  if (line.empty()) return "";
  if (table.clock.kind == trace::TimeBase::Kind::Numbers && table.clock.unit) {
    line += fmt::format(" in {}", symbol(*table.clock.unit));
  }
  if (!clock.format.empty()) line += " format " + text_literal(clock.format, '"');
  if (!clock.zone.empty()) line += " zone " + text_literal(clock.zone, '"');
  return line + ";\n";
}

}  // namespace

std::optional<std::string> spell_field(const std::string& name) {
  if (name.empty() || trace::printable(name) != name) return std::nullopt;
  for (const std::string& word : {trace::as_written(name), "`" + name + "`"}) {
    if (names_field(word, name)) return word;
  }
  return std::nullopt;
}

bool can_spell(const Datum& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    const std::string literal = text_literal(*text, '"');
    return trace::printable(literal) == literal;
  }
  return std::isfinite(to_number(value));
}

std::string spell_value(const Datum& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return text_literal(*text, '"');
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
  return fmt::format("{}", to_number(value));
}

std::string declarations(const Table& table, std::span<const std::size_t> columns) {
  std::string text = layout_declaration(table.layout) + clock_declaration(table);
  const std::set<std::size_t> used(columns.begin(), columns.end());
  for (const std::size_t index : used) {
    const Column& column = table.columns[index];
    const std::optional<std::string> word = spell_field(column.name);
    if (!word) continue;
    if (index == table.event && column.type == Type::Text) text += "event " + *word + ";\n";
    const char* const type = column.type == Type::Text   ? "string"
                             : column.type == Type::Bool ? "bool"
                                                         : "number";
    text += fmt::format("field {}: {};\n", *word, type);
  }
  return text;
}

}  // namespace vigil::mine
