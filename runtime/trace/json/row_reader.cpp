#include "vigil/trace/json/row_reader.h"

#include <algorithm>
#include <string>

namespace vigil::trace {
namespace {

// Keys may be data, and never repeat. Past these limits those of no use are not remembered, and
// their rows take the general path.
constexpr std::size_t kMostKeys = 8192;
constexpr std::size_t kLongestKey = 1024;

}  // namespace

std::optional<std::string> JsonRowReader::read(std::string_view text, std::int64_t line,
                                               CellTable& table) {
  if (!text.starts_with('{')) {
    return "a row must be a JSON object, not " +
           excerpt(text.substr(0, text.find_first_of("\r\n")));
  }
  try {
    find_keys(parser_.parse_row(text), line, table);
  } catch (const BadCell& bad) {
    return bad.complaint;
  }

  Cell* const cells = table.row(table.rows);
  std::fill_n(cells, table.width, Cell());
  const std::uint64_t stamp = keys_.new_stamp();
  for (const auto& [key, cell] : found_) {
    const bool used = key->slot != Key::kUnused;
    if ((used && cells[key->slot].kind != Cell::Kind::Absent) ||
        (key->leads_on && std::exchange(key->last_row, stamp) == stamp)) {
      std::fill_n(cells, table.width, Cell());
      return "the key " + excerpt(key->path) + " appears twice in the row";
    }
    if (used) cells[key->slot] = {cell.kind, table.arena.copy(cell.text())};
  }
  table.lines[table.rows++] = line;
  has_read_a_row_ = true;
  return std::nullopt;
}

void JsonRowReader::find_keys(const std::vector<JsonMember>& members, std::int64_t line,
                              CellTable& table) {
  found_.clear();
  std::vector<Key*> parents{&keys_.root()};
  std::vector<Key*> new_keys;
  std::vector<std::string> new_names;
  for (const JsonMember& member : members) {
    const auto depth = static_cast<std::size_t>(member.depth);
    if (depth > parents.size()) continue;
    parents.resize(depth);
    const Key& parent = *parents.back();
    Key* key = keys_.find(parent, member.key);
    if (key == nullptr) {
      std::string path = (depth == 1 ? "" : parent.path + '.').append(member.key);
      const bool leads_on = bindings_.leads_to_match(path);
      const bool has_room = keys_.size() < kMostKeys && path.size() <= kLongestKey;
      if (!has_room && !leads_on && !bindings_.matches(path)) continue;
      new_names.push_back(path);
      key = new_keys.emplace_back(&keys_.add(parent, member.key, std::move(path)));
      key->leads_on = leads_on;
    }
    found_.emplace_back(key, member.value);
    // All of the first row's nested names are learned, to be suggested for a misspelt field.
    if (key->leads_on || !has_read_a_row_) parents.push_back(key);
  }
  if (!new_names.empty() || !has_read_a_row_) offer(new_names, line, table);
  for (Key* key : new_keys) {
    key->slot = bindings_.source_of(key->path).value_or(Key::kUnused);
    key->gives_type = bindings_.gives_type(key->path);
    if (key->gives_type) keys_.keep_trails();
  }
}

/// Where that moves a field to another name, keys and the table's cells move with it.
void JsonRowReader::offer(const std::vector<std::string>& names, std::int64_t line,
                          CellTable& table) {
  if (std::ranges::none_of(bindings_.slots(), &Bindings::Slot::may_move)) {
    bindings_.offer(names, line);
    return;
  }
  bindings_.note_rows(table);
  const std::vector before(bindings_.slots().begin(), bindings_.slots().end());
  bindings_.offer(names, line);
  for (std::size_t slot = 0; slot < before.size(); ++slot) {
    const std::optional<std::string>& name = before[slot].name;
    if (!name || before[slot].source != slot || bindings_.source_of(*name) == slot) continue;
    const std::size_t heir = bindings_.source_of(*name).value_or(Key::kUnused);
    has_moved_keys_ = true;
    for (Key& key : keys_.keys()) {
      if (key.slot == slot) key.slot = heir;
    }
    for (std::size_t row = 0; row < table.rows; ++row) {
      const Cell cell = std::exchange(table.row(row)[slot], {});
      if (heir != Key::kUnused) table.row(row)[heir] = cell;
    }
  }
}

}  // namespace vigil::trace
