#include "vigil/trace/json/object_splitter.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "vigil/trace/json/extent.h"
#include "vigil/trace/json/json_lane.h"
#include "vigil/trace/json/json_splitter.h"
#include "vigil/trace/json/scan.h"
#include "vigil/trace/nowhere.h"

namespace vigil::trace {
namespace {

std::string_view rest_of_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

}  // namespace

ObjectSplitter::ObjectSplitter(const Input& input, std::int64_t line, bool in_array)
    : input_(input), in_array_(in_array), general_(*keys_, input.bindings), line_(line) {}

std::vector<RowName> ObjectSplitter::names_in_row(const CellTable& /*table*/,
                                                  std::size_t row) const {
  Run run = *std::prev(std::ranges::upper_bound(runs_, row, {}, &Run::row));
  if (last_named_.row > run.row && last_named_.row <= row) run = last_named_;
  std::string_view text = last_text().substr(run.start - last_text().data());
  for (; run.row < row; ++run.row) {
    text.remove_prefix(text.find('{', extent_of_value(text).size));
  }
  last_named_ = {row, &text.front()};

  JsonParser parser;
  std::vector<RowName> names;
  std::vector<std::string> path;
  for (const JsonMember& member : parser.parse_row(text.substr(0, extent_of_value(text).size))) {
    path.resize(member.depth - 1);
    path.push_back((path.empty() ? "" : path.back() + '.').append(member.key));
    names.push_back({path.back(), member.value.kind == Cell::Kind::Null});
  }
  return names;
}

void ObjectSplitter::add_texts(const CellTable& table, std::vector<std::string_view>& texts) const {
  for (auto run = runs_.begin(); run != runs_.end(); ++run) {
    const std::size_t end = run + 1 != runs_.end() ? run[1].row : table.rows;
    std::string_view text = last_text().substr(run->start - last_text().data());
    for (std::size_t row = run->row; row < end; ++row) {
      text.remove_prefix(text.find('{'));
      // No object has this within it, so the row is just its line.
      const bool is_next_below = row + 1 < end && table.lines[row + 1] == table.lines[row] + 1;
      std::size_t size = is_next_below ? text.find('\n') : 0;
      if (size == 0 || text.substr(size - 1, 3) != "}\n{") size = extent_of_value(text).size;
      texts.push_back(text.substr(0, size));
      text.remove_prefix(size);
    }
  }
}

std::unique_ptr<Lane> ObjectSplitter::lane(const LaneTerms& terms) const {
  if (is_passing_over() || !awaits_row()) return nullptr;
  return json_lane(input_, terms, keys_, in_array_);
}

void ObjectSplitter::pass(const Passage& passage) {
  if (std::exchange(line_, passage.next_line) != passage.next_line) indent_ = 0;
}

std::size_t ObjectSplitter::fill(std::string_view text, CellTable& table) {
  runs_.clear();
  last_named_ = {};
  std::size_t done = 0;
  while (done < text.size() && !table.full()) {
    const std::size_t size = step(text.substr(done), table);
    if (size == 0) break;
    done += size;
  }
  return done;
}

std::size_t ObjectSplitter::step(std::string_view text, CellTable& table) {
  if (takes_all()) return skip(text.substr(0, take(text, table)));
  const char c = text[0];
  if (c == '\n') return skip(text.substr(0, 1));
  if (c == ' ' || c == '\t' || c == '\r' || c == kRecordSeparator) {
    if (indent_ != kNowhere) ++indent_;
    return 1;
  }
  if (broken_indent_ != kNowhere) {
    const bool resumes =
        c == '{' ? indent_ <= broken_indent_ : in_array_ && c == ']' && indent_ <= broken_indent_;
    if (!resumes) return skip(text.substr(0, text.find('\n')));
    broken_indent_ = kNowhere;
  }
  const std::size_t comment = size_of_comment(text);
  if (comment == kNowhere && input_.window.has_ended()) {
    input_.messenger.fail(line_, "a comment is never closed: " + excerpt(rest_of_line(text)));
  }
  if (comment == kNowhere && is_torn_row(text, table)) {
    return refuse(text, "a comment is never closed: " + excerpt(rest_of_line(text)), table);
  }
  if (comment != 0) return comment == kNowhere ? 0 : skip(text.substr(0, comment));
  const std::size_t size = take(text, table);
  if (size != 0) indent_ = text[size - 1] == '\n' ? 0 : kNowhere;
  return size;
}

/// The rows before it do not wait.
bool ObjectSplitter::is_torn_row(std::string_view text, const CellTable& table) {
  return !in_array_ && table.rows == 0 && is_torn(input_, grace_, text, line_);
}

std::size_t ObjectSplitter::skip(std::string_view text) {
  line_ += std::ranges::count(text, '\n');
  if (!text.empty()) indent_ = text.ends_with('\n') ? 0 : kNowhere;
  return text.size();
}

std::size_t ObjectSplitter::take_rows(std::string_view text, CellTable& table) {
  if (!runs_.empty() && runs_.back().row == table.rows) runs_.pop_back();
  runs_.push_back({table.rows, &text.front()});
  const std::size_t size = input_.fast_path && general_.has_read_a_row() ? scan(text, table) : 0;
  return size != 0 ? size : take_any_row(text, table);
}

std::size_t ObjectSplitter::scan(std::string_view text, CellTable& table) {
  const std::size_t size = scan_lines(text, table);
  return size != 0 ? size : scan_json_objects(text, in_array_, line_, *keys_, table) - text.data();
}

std::size_t ObjectSplitter::scan_lines(std::string_view text, CellTable& table) {
  if (general_.has_moved_keys() || !lines_) {
    std::vector<std::size_t> slots(table.width);
    std::iota(slots.begin(), slots.end(), 0);
    lines_.emplace(*keys_, std::move(slots), in_array_);
  }
  std::size_t done = 0;
  while (!table.full()) {
    const Grid grid{table.row(table.rows), table.width, 1, table.arena};
    const std::size_t rows =
        scan_json_lines(text.substr(done), table.capacity - table.rows, *lines_, grid);
    if (rows == 0) break;
    for (std::size_t row = 0; row < rows; ++row) table.lines[table.rows++] = line_++;
    done = lines_->starts[rows] - text.data();
  }
  return done;
}

std::size_t ObjectSplitter::take_any_row(std::string_view text, CellTable& table) {
  if (!in_array_ && text[0] != '{') {
    if (text.find('\n') == kNowhere) return 0;
    return refuse(text, "a row must be a JSON object, not " + excerpt(rest_of_line(text)), table);
  }
  const auto [end, size] = extent_of_value(text);
  const std::string_view value = text.substr(0, size);
  if (end == Extent::End::Unfinished && !input_.window.has_ended()) {
    if (!is_torn_row(text, table)) return 0;
    return refuse(text, "an object is never closed: " + excerpt(rest_of_line(text)), table);
  }
  if (end == Extent::End::Closed && in_array_) {
    if (const std::optional<std::string> complaint = general_.read(value, line_, table)) {
      input_.discards.bad_row(table, line_, *complaint);
    }
    return skip(value);
  }

  const char* const next = past_comma(text.data() + size);
  const std::string_view after = text.substr(next - text.data());
  const bool ends_well =
      end == Extent::End::Closed && (may_follow_row(*next) || size_of_comment(after) != 0);
  if (!(ends_well && may_follow_row(*next)) && text.find('\n', size) == kNowhere &&
      !input_.window.has_ended() && !(in_array_ && text.size() >= kLongestRow / 2)) {
    return 0;
  }
  if (end == Extent::End::TooDeep) return refuse(text, complain_of_nesting(), table);
  if (end == Extent::End::Unfinished) {
    was_cut_ = true;
    return refuse(text, "the trace ends inside the object " + excerpt(rest_of_line(text)), table);
  }
  // With the rest of its line, an object that does not end well is sure to be refused.
  const std::string_view row = ends_well ? value : text.substr(0, text.find('\n', size));
  const std::optional<std::string> complaint = general_.read(row, line_, table);
  if (!complaint) return skip(row);
  if (!ends_well || value.find('\n') != kNowhere) return refuse(text, *complaint, table);
  input_.discards.bad_row(table, line_, *complaint);
  return skip(value);
}

/// Where a broken row ends cannot be told from its brackets, so the layout of the lines decides.
std::size_t ObjectSplitter::refuse(std::string_view text, const std::string& complaint,
                                   CellTable& table) {
  if (in_array_ && indent_ == kNowhere) input_.messenger.fail(line_, complaint);
  input_.discards.bad_row(table, line_, complaint);
  if (in_array_ || trim(rest_of_line(text)) == "{")
    broken_indent_ = indent_ == kNowhere ? 0 : indent_;
  return text.substr(0, text.find('\n')).size();
}

}  // namespace vigil::trace
