#include "vigil/trace/input/format.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "vigil/trace/csv/csv_splitter.h"
#include "vigil/trace/csv/record.h"
#include "vigil/trace/documents/document.h"
#include "vigil/trace/format_names.h"
#include "vigil/trace/json/json_splitter.h"
#include "vigil/trace/nowhere.h"
#include "vigil/trace/text/text_log.h"

namespace vigil::trace {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n";

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
}

std::string_view opening_line(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  return line.substr(0, line.find_last_not_of(kWhiteSpace) + 1);
}

/// An array of the wrong things is still JSON, and is refused as such. A header like `[id],x` is
/// not, nor is a log's `[12:00:01] started`.
bool is_json(std::string_view text) {
  if (!text.starts_with('[')) return text.empty() || text.starts_with('{');
  const std::string_view items = after_blanks(text.substr(1));
  return items.find_first_of("{[\"") == 0 ||
         opening_line(text).find_first_not_of("[]0123456789.,- \t") == kNowhere;
}

/// A header like `<date>,<time>` is not, nor is syslog's `<34>`.
bool is_xml(std::string_view text) {
  if (text.starts_with("<?") || text.starts_with("<!")) return true;
  if (!text.starts_with('<') || text.find_first_of("0123456789") == 1) return false;
  return opening_line(text).ends_with('>') &&
         (text.find("</") != kNowhere || text.find("/>") != kNowhere);
}

/// Whether a live pipe has given enough: a whole line, unless that only opens a document.
bool shows_format(std::string_view start) {
  const std::string_view text = after_blanks(start);
  if (text.starts_with('[') && after_blanks(text.substr(1)).starts_with('{')) return true;
  if (text.find('\n') == kNowhere) return false;
  if (recognise_document(start)) return true;
  const std::string_view line = opening_line(text);
  if (text.starts_with('{')) return line.find('}') != kNowhere || text.find("\n}") != kNowhere;
  return line != "[" && !line.starts_with("<?") && !line.starts_with("<!");
}

/// A live log's first row may be torn (see Note: Torn rows).
bool shows_format_of_log(std::string_view start) {
  return shows_format(start) || is_mostly_json_lines(start);
}

/// Whether the first line is a CSV's header, with a name that the specification uses.
bool has_known_header(std::string_view text, const Input& input) {
  while (text.starts_with('#') && text.find('\n') != kNowhere) {
    text = after_blanks(text.substr(text.find('\n')));
  }
  const std::string marks =
      input.dialect.separator ? std::string(1, *input.dialect.separator) : ",;\t|";
  return std::ranges::any_of(marks, [&](char separator) {
    CsvRecord header;
    return header.parse(text, separator) == CsvRecord::State::Whole &&
           input.bindings.coverage(texts_of(header)).matched != 0;
  });
}

/// A single column that the specification names may hold objects.
bool is_json_under_banner(std::string_view text, const Input& input) {
  return is_mostly_json_lines(text) && !input.bindings.matches(opening_line(text));
}

/// On a live pipe, only the second line tells a banner from a header.
std::string_view with_second_line(Window& window) {
  for (;;) {
    const std::string_view text = after_blanks(window.text()).substr(0, kSampleSize);
    const std::string_view rest = after_blanks(text.substr(opening_line(text).size()));
    if (rest.find('\n') != kNowhere || text.size() == kSampleSize) return text;
    if (window.text().size() >= kSampleSize || window.has_ended()) return text;
    window.extend(1);
  }
}

Format detect_format(const Input& input) {
  Window& window = input.window;
  const Dialect& dialect = input.dialect;
  const Messenger& messenger = input.messenger;
  while (after_blanks(window.text()).empty() && window.extend(1)) {
  }
  const std::string_view text = after_blanks(window.text()).substr(0, kSampleSize);
  const std::string_view start = window.text().substr(0, kSampleSize);
  if (const std::optional<Format> document = recognise_document(start)) return *document;
  if (is_json(text) || starts_with_json_row(text)) return Format::Json;
  if (dialect.separator || dialect.header_line || !dialect.columns.empty()) return Format::Csv;
  if (is_json_under_banner(text, input)) return Format::Json;
  if (const std::optional<Format> log = recognise_text_log(start)) return *log;
  if (is_xml(text)) {
    messenger.fail(1, "the trace is XML, but not XES; export it as CSV or JSON Lines. It starts " +
                          excerpt(opening_line(text)));
  }
  if (const auto complaint = complaint_of_free_text(start)) messenger.fail(1, *complaint);
  const std::size_t judged = text.size();
  return with_second_line(window).size() > judged ? detect_format(input) : Format::Csv;
}

/// For one of several files that are merged, when the layout is that of a text log.
Format format_of_part(const Input& input) {
  const Layout& layout = input.schema.layout;
  const std::string_view start = input.window.text().substr(0, kSampleSize);
  const std::string_view text = after_blanks(start);
  std::optional<Format> other = recognise_document(start);
  if (!other && (starts_with_json_row(text) || is_json_under_banner(text, input))) {
    other = Format::Json;
  }
  if (!other && has_known_header(text, input)) other = Format::Csv;
  if (!other || fits_a_line(layout, start)) return layout.format;
  const auto name_of = [](Format format) {
    return std::ranges::find(kFormatNames, format, &decltype(kFormatNames)::value_type::second)
        ->first;
  };
  input.messenger.note(fmt::format(
      "none of its first lines matches {}, so it is read as {}",
      layout.format == Format::Lines ? "the pattern" : name_of(layout.format), name_of(*other)));
  return *other;
}

std::unique_ptr<Splitter> open_as(Format format, const Input& input) {
  if (format == Format::Csv) return open_csv(input);
  if (format == Format::Json) return open_json(input);
  return is_text_log(format) ? open_text_log(format, input) : open_document(format, input);
}

/// A damaged archive unpacks to nonsense, which is then not to blame.
template <class Step>
auto unless_damaged(Window& window, Step step) {
  try {
    return step();
  } catch (const Error&) {
    window.blame_damage();
    throw;
  }
}

}  // namespace

Format format_of(const Input& input, bool is_part) {
  const Format declared = input.schema.layout.format;
  const bool detects = declared == Format::Detect;
  const bool may_differ = is_part && is_text_log(declared);
  const auto has_text = [](std::string_view start) { return !start.empty(); };
  const Sampling::IsEnough shows = input.heritage != nullptr ? shows_format_of_log : shows_format;
  input.window.read_ahead({kSampleSize, detects ? shows : +has_text});
  return unless_damaged(input.window, [&] {
    if (detects) return detect_format(input);
    return may_differ ? format_of_part(input) : declared;
  });
}

std::unique_ptr<Splitter> open_splitter(Format format, const Input& input) {
  return unless_damaged(input.window, [&] { return open_as(format, input); });
}

}  // namespace vigil::trace
