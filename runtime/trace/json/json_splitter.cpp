#include "vigil/trace/json/json_splitter.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/trace/json/extent.h"
#include "vigil/trace/json/object_splitter.h"
#include "vigil/trace/json/wrapper.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

/// JSON Lines, and any other objects one after another.
class SequenceSplitter final : public ObjectSplitter {
 public:
  SequenceSplitter(const Input& input, std::int64_t line) : ObjectSplitter(input, line, false) {}

  void finish(std::string_view /*rest*/) const override {}  // A cut row is a bad row.

 private:
  std::size_t take(std::string_view text, CellTable& table) override {
    return text[0] == ',' ? 1 : take_rows(text, table);
  }
};

class ArraySplitter final : public ObjectSplitter {
 public:
  ArraySplitter(const Input& input, std::int64_t line, std::optional<Wrapper> wrapper)
      : ObjectSplitter(input, line, true), wrapper_(std::move(wrapper)) {}

  void finish(std::string_view /*rest*/) const override {
    if (due_ != Due::Nothing && !was_cut()) {
      input().messenger.fail(line() - 1, "the trace ends before its array's closing ']'");
    }
  }

 private:
  enum class Due : std::uint8_t { Opener, FirstRow, Row, Comma, Tail, Nothing };

  [[nodiscard]] bool takes_all() const override { return due_ == Due::Tail; }
  [[nodiscard]] bool awaits_row() const override { return due_ == Due::Row; }

  std::size_t take(std::string_view text, CellTable& table) override {
    const char c = text[0];
    if (due_ == Due::Tail) return take_tail(text);
    if (due_ == Due::Opener || due_ == Due::Nothing) {
      // Arrays may follow one another, as the pages of a reply do.
      if (c != '[' || (wrapper_ && due_ == Due::Nothing)) refuse("nothing after the JSON array", c);
      due_ = Due::FirstRow;
    } else if (c == ']') {
      due_ = wrapper_ ? Due::Tail : Due::Nothing;
    } else if (due_ == Due::Comma) {
      if (c != ',') refuse("',' or ']' after a row of the JSON array", c);
      due_ = Due::Row;
    } else {
      return take_items(text, table);
    }
    return 1;
  }

  std::size_t take_items(std::string_view text, CellTable& table) {
    const char c = text[0];
    if (due_ == Due::FirstRow && c == '[') {
      input().messenger.fail(line(),
                             "the array holds arrays, whose items have no names; write each row as "
                             "an object, or save the table as CSV");
    }
    if (c == ',' || (due_ == Due::FirstRow && c != '{')) {
      refuse("a JSON object for each row of the array", c);
    }
    const std::size_t size = take_rows(text, table);
    // The comma after a broken row is passed over with it.
    if (size != 0) due_ = is_passing_over() || text[size - 1] == '\n' ? Due::Row : Due::Comma;
    return size;
  }

  /// The rest of the wrapper holds no rows, but must be well formed.
  std::size_t take_tail(std::string_view text) {
    if (!input().window.has_ended()) return 0;
    const std::string wrapper = wrapper_->head + "[]" + std::string(text);
    const std::size_t size = extent_of_value(wrapper).size;
    try {
      JsonParser().parse_row(std::string_view(wrapper).substr(0, size));
    } catch (const BadCell& bad) {
      input().messenger.fail(line(), "around the array of rows: " + bad.complaint);
    }
    due_ = Due::Nothing;
    return text.size() - (wrapper.size() - size);
  }

  [[noreturn]] void refuse(std::string_view expected, char found) const {
    input().messenger.fail(
        line(), fmt::format("expected {}, but found {}", expected, excerpt({&found, 1})));
  }

  std::optional<Wrapper> wrapper_;
  Due due_ = Due::Opener;
};

/// Where the first value starts, or npos if the text ends first.
std::size_t start_of_json(std::string_view text) {
  for (std::size_t at = 0;;) {
    at = text.find_first_not_of(" \t\r\n\x1e", at);
    const std::size_t comment = at == kNowhere ? kNowhere : size_of_comment(text.substr(at));
    if (comment == 0) return at;
    if (comment == kNowhere) return comment;
    at += comment;
  }
}

/// A CSV cell that spans lines may hold one too, but with its quotes doubled.
bool is_object(std::string_view line) {
  if (!line.starts_with('{') || !starts_with_json_row(line)) return false;
  const Extent extent = extent_of_value(line);
  return extent.end == Extent::End::Closed && extent.size == line.size() &&
         !trim(line.substr(1)).starts_with("\"\"");
}

std::string_view visible_line(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  return trim(line.substr(0, line.find_last_not_of('\r') + 1));
}

/// A banner such as `[INFO] starting` does not, nor does the end of a row that was cut at a list.
bool opens_array(std::string_view text) {
  if (!text.starts_with('[')) return false;
  const std::string_view line = visible_line(text);
  const Extent extent = extent_of_value(line);
  const bool is_stray = extent.end == Extent::End::Closed
                            ? extent.size != line.size() || !starts_with_json_row(line)
                            : !starts_with_json_row(text);
  return !is_stray || !is_mostly_json_lines(text.substr(0, kSampleSize));
}

}  // namespace

bool is_mostly_json_lines(std::string_view text) {
  constexpr int kMostLines = 100;
  int lines = 0;
  int objects = 0;
  for (std::size_t end = text.find('\n'); end != kNowhere && lines < kMostLines;
       end = text.find('\n')) {
    const std::string_view line = visible_line(text);
    if (!line.empty()) ++lines;
    if (is_object(line)) ++objects;
    text.remove_prefix(end + 1);
  }
  return objects != 0 && 2 * objects >= lines;
}

bool is_torn(const Input& input, Grace& grace, std::string_view text, std::int64_t line) {
  if (input.heritage == nullptr || !input.window.stalls()) return false;
  for (std::size_t end = text.find('\n'); end != kNowhere; end = text.find('\n')) {
    text.remove_prefix(end + 1);
    // The items of a row that is laid out over lines are indented.
    if (text.starts_with('{') && is_object(visible_line(text)))
      return grace.runs_out(input.window, line);
  }
  return false;
}

bool starts_with_json_row(std::string_view text) {
  const auto from_value = [](std::string_view rest) {
    return rest.substr(std::min(start_of_json(rest), rest.size()));
  };
  text = from_value(text);
  if (text.starts_with('[')) text = from_value(text.substr(1));
  return text.starts_with('{') && from_value(text.substr(1)).find_first_of("\"}") == 0;
}

std::unique_ptr<Splitter> open_json(const Input& input) {
  Window& window = input.window;
  std::int64_t line = 1;
  const auto consume = [&](std::size_t size) {
    line += std::ranges::count(window.text().substr(0, size), '\n');
    window.consume(size);
  };
  std::size_t start = start_of_json(window.text());
  Grace grace;
  while (start == kNowhere && !is_torn(input, grace, window.text(), line) && window.extend(line))
    start = start_of_json(window.text());
  if (start != kNowhere) consume(start);

  std::optional<Wrapper> wrapper;
  if (window.text().starts_with('{')) {
    wrapper = find_wrapper(input, line);
    if (!wrapper) warn_of_columns(input, line);
  }
  if (wrapper) {
    input.messenger.note("the rows are the items of " + excerpt(wrapper->path));
    consume(wrapper->head.size());
  }
  const bool is_array = wrapper || opens_array(window.text());
  input.messenger.observe("format", is_array ? "JSON array" : "JSON Lines");
  if (is_array) return std::make_unique<ArraySplitter>(input, line, std::move(wrapper));
  return std::make_unique<SequenceSplitter>(input, line);
}

std::unique_ptr<Splitter> open_json_rows(const Input& input) {
  return std::make_unique<SequenceSplitter>(input, 1);
}

}  // namespace vigil::trace
