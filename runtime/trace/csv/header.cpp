#include "vigil/trace/csv/header.h"

#include <fmt/core.h>

#include <optional>

#include "vigil/trace/csv/header_search.h"
#include "vigil/trace/csv/later_header.h"
#include "vigil/trace/csv/preview.h"
#include "vigil/trace/csv/record.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

constexpr std::string_view kIfHeaderless =
    "if the file has no header, name its columns with --header-line 0 --columns A,B,...";

/// Excel's `sep=;`.
std::optional<char> announced_separator(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  constexpr std::size_t kPlace = 4;
  if (line.size() <= kPlace || !(line.starts_with("sep=") || line.starts_with("SEP="))) {
    return std::nullopt;
  }
  const char separator = line[kPlace];
  const bool is_alone =
      line.find_first_not_of(std::string("\" ,;") + separator, kPlace) == kNowhere;
  return is_alone && separator != '"' ? std::optional(separator) : std::nullopt;
}

/// Passes over blank lines, `sep=`, and all above a header whose line is given. Gives the
/// separator, if it is stated.
std::optional<char> pass_prelude(const Input& input, std::int64_t& line) {
  const std::int64_t given = input.dialect.header_line.value_or(0);
  std::optional<char> separator = input.dialect.separator;
  for (; line != given; ++line) {
    Preview preview(input.window, line);
    if (!preview.has_line(0)) break;
    const std::optional<char> announced = announced_separator(preview.line(0));
    if (line > given && !announced && !trim(preview.line(0)).empty()) break;
    if (!separator) separator = announced;
    preview.consume(1);
  }
  return separator;
}

[[noreturn]] void refuse_header(const Input& input, Preview& preview, std::int64_t line,
                                char separator) {
  const std::optional<std::int64_t> given = input.dialect.header_line;
  const std::string complaint = preview.has_line(0) ? preview.shape(0, separator).complaint : "";
  if (!complaint.empty()) input.messenger.fail(line, complaint);
  input.messenger.fail(line, given ? fmt::format("--header-line {} names no header", *given)
                                   : "the trace has no header");
}

/// Requires a header that has none of the names asked for.
void refuse_if_row(const Input& input, const Candidate& found, std::string_view text,
                   std::int64_t line) {
  const bool lacks_fields = found.coverage.lacks_required && input.dialect.columns.empty();
  const std::size_t figures = found.shape->figures;
  if (2 * figures < found.shape->filled && !(lacks_fields && (figures != 0 || found.recurs)))
    return;
  input.messenger.fail(line, fmt::format("{} looks like a row, not a header; {}, or else pass "
                                         "--header-line {}",
                                         excerpt(text), kIfHeaderless, line));
}

/// Requires a header that is not on the preview's first line, which is `top`.
void refuse_if_rows_above(const Input& input, Preview& preview, HeaderSearch& search,
                          const Candidate& found, std::int64_t top) {
  std::size_t lists = 0;
  for (std::size_t index = 0; index < found.index; ++index) {
    if (!preview.line(index).starts_with('#') && preview.shape(index, found.separator).filled > 1) {
      ++lists;
    }
  }
  if (found.coverage.matched == 0 && !found.tops_rows && lists > 1) {
    input.messenger.fail(top,
                         "no line looks like a header, since the lines differ in their number "
                         "of cells; if one is, name it with --header-line N");
  }
  const std::optional<std::size_t> table = search.table_above(found);
  if (!table) return;
  const std::int64_t line = top + static_cast<std::int64_t>(found.index);
  input.messenger.fail(
      line, fmt::format("{} looks like the header, but another table starts above it, on line {}; "
                        "split the file here, or pass --header-line {} to leave that out",
                        excerpt(preview.line(found.index)), top + static_cast<std::int64_t>(*table),
                        line));
}

void rename_columns(const Input& input, const Candidate& found, CsvHeader& header) {
  const std::vector<std::string>& columns = input.dialect.columns;
  if (columns.size() < found.shape->extent - (found.shape->cells.size() - found.names.size()) ||
      columns.size() > found.names.size()) {
    input.messenger.fail(
        header.line, fmt::format("--columns gives {} name{}, but the header has {}", columns.size(),
                                 columns.size() == 1 ? "" : "s", found.names.size()));
  }
  header.names = columns;
  if (input.dialect.header_line) return;
  input.messenger.warn(header.line,
                       "this line is taken for the header, which --columns renames; "
                       "pass --header-line 0 if it is a row");
}

/// If it `is_given`, it is on the first line.
void find_header(const Input& input, std::optional<char> separator, bool is_given,
                 CsvHeader& header) {
  Preview preview(input.window, header.line, input.heritage != nullptr);
  HeaderSearch search(input, preview, separator);
  std::optional<Candidate> found;
  if (preview.has_line(0)) found = is_given ? search.on_first_line() : search.anywhere();
  if (!found) refuse_header(input, preview, header.line, separator.value_or(','));
  // A header that is malformed must not pass for a title.
  const bool is_poor = found->names.size() == 1 || found->shape->figures != 0;
  for (const char tried : {found->separator, separator.value_or(',')}) {
    if (found->coverage.matched == 0 && is_poor && !preview.shape(0, tried).complaint.empty()) {
      refuse_header(input, preview, header.line, tried);
    }
  }

  if (found->index != 0) refuse_if_rows_above(input, preview, search, *found, header.line);

  header.separator = found->separator;
  header.has_directives = found->is_directive;
  header.may_be_any = !separator && !found->tops_separators;
  header.names = header.written = found->names;
  header.line += static_cast<std::int64_t>(found->index);
  header.next_line = header.line + static_cast<std::int64_t>(found->shape->lines);
  if (!is_given && found->coverage.matched == 0) {
    refuse_if_row(input, *found, preview.line(found->index), header.line);
  }
  if (!input.dialect.columns.empty()) rename_columns(input, *found, header);
  if (found->index != 0) {
    input.messenger.note(
        fmt::format("the header is on line {}; what is above it is not read", header.line));
  }
  preview.consume(found->index + found->shape->lines);
}

void find_or_inherit_header(const Input& input, const CsvHeritage& former, CsvHeader& header) {
  Preview preview(input.window, header.line, input.heritage != nullptr);
  const std::optional<HeaderPlace> place =
      former.written.empty() ? std::nullopt
                             : find_later_header(preview, former, input.dialect.separator);
  if (!place) {
    header = {former.separator, false, former.has_directives, former.names, former.written};
    return;
  }
  preview.consume(place->index);
  header.line += static_cast<std::int64_t>(place->index);
  find_header(input, place->separator, true, header);
}

void read_first_header(const Input& input, CsvHeader& header) {
  const std::optional<char> separator = pass_prelude(input, header.line);
  if (input.dialect.header_line != 0) {
    find_header(input, separator, input.dialect.header_line.has_value(), header);
  } else if (input.dialect.columns.empty()) {
    input.messenger.fail(Messenger::kNoLine, "--header-line 0 needs --columns to name the columns");
  } else {
    Preview preview(input.window, header.line, input.heritage != nullptr);
    header.names = input.dialect.columns;
    header.separator =
        HeaderSearch(input, preview, separator).separator_for(header.names, header.line);
    header.next_line = header.line;
  }
}

std::string name_of(char separator) {
  if (separator == '\t') return "tab";
  return separator == kBlanks ? "space" : std::string{separator};
}

}  // namespace

CsvHeader read_header(const Input& input) {
  CsvHeader header;
  if (input.heritage != nullptr && input.heritage->csv) {
    find_or_inherit_header(input, *input.heritage->csv, header);
  } else {
    read_first_header(input, header);
  }
  input.messenger.observe("separator", name_of(header.separator));
  input.messenger.observe("header",
                          header.written.empty() ? "none" : fmt::format("line {}", header.line));
  input.bindings.offer(header.names, header.line);
  input.bindings.require_all(header.line);
  if (input.heritage != nullptr && input.heritage->csv) tell_of_change(input, header);
  return header;
}

}  // namespace vigil::trace
