#include "vigil/inspect/starter.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/report/wording.h"
#include "vigil/trace/format_names.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::inspect {
namespace {

constexpr std::size_t kMostDeclared = 12;

bool is_accepted(const std::string& text) {
  const check::Result result = check::check_spec({"starter.vigil", text});
  return result.spec && result.diagnostics.empty();
}

/// The front end is asked, since only it knows which words are reserved, and which are letters.
std::optional<std::string> spelling_of(const std::string& name) {
  if (trace::printable(name) != name) return std::nullopt;
  const std::string plain = trace::as_written(name);
  for (const std::string& word : {plain, "`" + plain + "`"}) {
    if (is_accepted(fmt::format(
            "time {0};\nfield {0}: number;\nformula P: always (has({0}) -> {0} >= 0);", word))) {
      return word;
    }
  }
  return std::nullopt;
}

/// A backslash is doubled only where it would start an escape, so that patterns stay legible.
std::string in_quotes(std::string_view text, char quote) {
  std::string literal(1, quote);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_escape =
        text[i] == '\\' &&
        (i + 1 == text.size() || text.find_first_of("\\\"'nrt\n\r\t", i + 1) == i + 1);
    if (is_escape || text[i] == quote) literal += '\\';
    literal += text[i];
  }
  return trace::printable(literal + quote);
}

std::string layout_line(const trace::Layout& layout) {
  if (layout.format == trace::Format::Lines)
    return "lines " + in_quotes(layout.pattern, '\'') + ";\n";
  for (const auto& [word, format] : trace::kFormatNames) {
    if (format == layout.format && is_text_log(format)) return fmt::format("lines {};\n", word);
  }
  return "";
}

/// A clock that is joined from several fields is named by them all.
std::vector<std::string> clock_fields(const Inspection& inspection) {
  if (!inspection.clock) return {};
  const std::string& name = inspection.clock->base.field;
  const std::size_t comma = name.find(", ");
  if (comma == std::string::npos ||
      std::ranges::count(inspection.fields, name, &Profile::name) != 0) {
    return {name};
  }
  return {name.substr(0, comma), name.substr(comma + 2)};
}

std::string clock_line(const Inspection& inspection, const Options& options) {
  if (!inspection.clock) return "";
  const trace::TimeBase& base = inspection.clock->base;
  if (base.kind == trace::TimeBase::Kind::Rows) return "time rows;\n";
  const trace::Dialect& dialect = options.reading.dialect;
  std::string line;
  for (const std::string& field : clock_fields(inspection)) {
    const std::optional<std::string> word = spelling_of(field);
    if (!word) return "";
    line += (line.empty() ? "time " : ", ") + *word;
  }
  if (base.kind == trace::TimeBase::Kind::Numbers) {
    if (!base.unit) return line + ";  # For bounds such as 5s, add the unit: " + line + " in ms;\n";
    return fmt::format("{} in {};\n", line, symbol(*base.unit));
  }
  if (!dialect.time_format.empty()) line += " format " + in_quotes(dialect.time_format, '"');
  if (!dialect.zone.empty()) line += " zone " + in_quotes(dialect.zone, '"');
  return line + ";\n";
}

bool has_finite_range(const Profile& field) {
  const auto is_finite = [](Value value) {
    return value.tag == Tag::Int || std::isfinite(value.real);
  };
  return (field.type() == "int" || field.type() == "number") && is_finite(field.least()) &&
         is_finite(field.most());
}

std::string range_property(const Profile& field, const std::string& word) {
  return fmt::format("formula InRange: always ({}{} >= {} and {} <= {});\n",
                     field.missing() != 0 ? "has(" + word + ") -> " : "", word,
                     report::shown(field.least()), word, report::shown(field.most()));
}

std::string presence_property(const Profile& field, const std::string& word) {
  return fmt::format("formula Given: {} has({});\n", field.missing() == 0 ? "always" : "eventually",
                     word);
}

}  // namespace

std::optional<std::string> field_spelling(const std::string& name) { return spelling_of(name); }
std::string string_literal(std::string_view text) { return in_quotes(text, '"'); }

std::string starter_spec(const Inspection& inspection, const Options& options) {
  const std::vector<std::string> clock = clock_fields(inspection);
  std::string declarations;
  std::string range;
  std::string presence;
  std::size_t declared = 0;
  for (const Profile& field : inspection.fields) {
    const std::string_view type = field.type();
    if (declared == kMostDeclared || type == "empty") continue;
    const std::optional<std::string> word = spelling_of(field.name());
    if (!word) continue;
    const bool is_plain =
        std::ranges::count(clock, field.name()) == 0 && type != "record" && type != "mixed";
    if (presence.empty() || (is_plain && declared == 0)) presence = presence_property(field, *word);
    if (!is_plain) continue;
    // Later rows, and the next trace, may have fractions.
    declarations += fmt::format("field {}: {};\n", *word, type == "int" ? "number" : type);
    ++declared;
    if (range.empty() && has_finite_range(field)) range = range_property(field, *word);
  }
  if (presence.empty()) return "";
  const std::string head =
      layout_line(options.reading.dialect.layout) + clock_line(inspection, options);
  for (const std::string& body :
       {declarations + "\n" + (range.empty() ? presence : range), presence}) {
    if (is_accepted(head + body)) return head + body;
  }
  return "";
}

}  // namespace vigil::inspect
