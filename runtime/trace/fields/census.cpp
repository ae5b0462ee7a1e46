#include "vigil/trace/fields/census.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "vigil/trace/names.h"

namespace vigil::trace {
namespace {

// The event field may hold data that never repeats, so what is kept for suggestions is bounded.
constexpr std::size_t kMostOtherTypes = 256;
constexpr std::size_t kLongestOtherType = 256;
constexpr std::size_t kMostRowsSampled = 32;
constexpr std::size_t kMostNamesKept = 1024;
constexpr std::size_t kRowsAlwaysSurveyed = 10'000;

void keep(std::vector<std::string>& names, const std::string& name) {
  if (names.size() < kMostNamesKept && std::ranges::count(names, name) == 0) names.push_back(name);
}

bool lies_in(const std::string& part, const std::string& whole) {
  return fold_name(part).starts_with(fold_name(whole) + '.');
}

}  // namespace

Census::Census(const Schema& schema, const Bindings& bindings, const Messenger& messenger)
    : bindings_(bindings), messenger_(messenger) {
  std::size_t mentions = schema.events.size();
  for (const FieldRequest& field : schema.fields) mentions += field.events.size();
  if (mentions == 0) return;
  table_.resize(std::bit_ceil(4 * (mentions + kMostOtherTypes)));
  for (const std::string& event : schema.events) open(event).is_expected = true;
  for (std::size_t field = 0; field < schema.fields.size(); ++field) {
    if (schema.fields[field].optional) continue;
    for (const std::string& event : schema.fields[field].events)
      open(event).unseen.push_back(field);
  }
  named_ = open_ = types_.size();
}

[[gnu::always_inline]] inline Census::Type* Census::find(std::string_view padded_name) const {
  const Digest digest(padded_name);
  for (std::size_t i = digest.hash();; ++i) {
    Type* const type = table_[i & (table_.size() - 1)];
    if (type == nullptr) return nullptr;
    if (type->digest == digest &&
        (digest.size <= Digest::kLongestExact || type->name == padded_name)) {
      return type;
    }
  }
}

bool Census::has_room_for(std::string_view name) const {
  return types_.size() < named_ + kMostOtherTypes && name.size() <= kLongestOtherType;
}

Census::Type& Census::add(std::string_view padded_name) {
  Type& type = types_.emplace_back(Digest(padded_name), std::string(padded_name));
  std::size_t i = type.digest.hash();
  while (table_[i & (table_.size() - 1)] != nullptr) ++i;
  table_[i & (table_.size() - 1)] = &type;
  return type;
}

Census::Type& Census::open(const std::string& name) {
  Arena arena;
  const std::string_view padded = arena.copy(name);
  Type* const known = find(padded);
  Type& type = known != nullptr ? *known : add(padded);
  type.is_open = true;
  return type;
}

void Census::take(const CellTable& table, const Column& types, const NamesInRow& names_in_row) {
  for (std::size_t row = 0; row < table.rows && (open_ != 0 || rows_ + row < kRowsAlwaysSurveyed);
       ++row) {
    if (types.tags[row] != Tag::Text) continue;
    const std::string_view name = types[row].text();
    if (Type* const type = find(name)) {
      if (type->is_open) observe(*type, table, row);
    } else if (has_room_for(name)) {
      add(name).first_line = table.lines[row];
    }
  }
  rows_ += table.rows;
  // Listing a row's names is slow, so it waits until the whole table has failed to show a field.
  for (std::size_t i = 0; i < named_; ++i) {
    Type& type = types_[i];
    for (const std::size_t row : std::exchange(type.rows_to_sample, {})) {
      if (!type.is_open) break;
      for (const RowName& field : names_in_row(row)) {
        keep(type.names, field.name);
        if (field.is_null) keep(type.nulls, field.name);
      }
    }
    // What has been null may yet be a record, which would show that a name is misspelt.
    if (type.is_open && lacks(type).empty()) type.rows_sampled = 0;
  }
}

std::size_t Census::pass(const Column& types, std::size_t rows) {
  for (std::size_t row = 0; row < rows && (open_ != 0 || rows_ + row < kRowsAlwaysSurveyed);
       ++row) {
    if (types.tags[row] != Tag::Text) continue;
    const std::string_view name = types[row].text();
    const Type* const type = find(name);
    if (type != nullptr ? type->is_open : has_room_for(name)) rows = row;
  }
  rows_ += rows;
  return rows;
}

void Census::observe(Type& type, const CellTable& table, std::size_t row) {
  if (!type.has_occurred()) type.first_line = table.lines[row];
  std::erase_if(type.unseen, [&](std::size_t field) {
    return table.row(row)[bindings_.slots()[field].source].is_given();
  });
  if (type.unseen.empty()) {
    type.is_open = false;
    --open_;
  } else if (type.rows_sampled < kMostRowsSampled) {
    ++type.rows_sampled;
    type.rows_to_sample.push_back(row);
  }
}

void Census::absorb(const Census& other) {
  Arena arena;
  for (const Type& theirs : other.types_) {
    const std::string_view name = arena.copy(theirs.name);
    Type* const known = find(name);
    const bool is_full = types_.size() == named_ + kMostOtherTypes;
    if (!theirs.has_occurred() || (known == nullptr && is_full)) continue;
    Type& type = known != nullptr ? *known : add(name);
    if (!type.has_occurred()) {
      type.first_line = theirs.first_line;
      type.file = &other.messenger_;
    }
    std::erase_if(type.unseen,
                  [&](std::size_t field) { return std::ranges::count(theirs.unseen, field) == 0; });
    for (const std::string& field : theirs.names) keep(type.names, field);
    for (const std::string& field : theirs.nulls) keep(type.nulls, field);
  }
}

std::vector<std::string> Census::absent() const {
  std::vector<std::string> names;
  for (const Type& type : types_) {
    if (type.is_expected && !type.has_occurred()) names.push_back(type.name);
  }
  return names;
}

/// The unseen fields, but for the parts of a record that has only been null.
std::vector<std::size_t> Census::lacks(const Type& type) const {
  std::vector<std::size_t> fields = type.unseen;
  for (const std::string& record : type.nulls) {
    const auto is_part = [&](const std::string& name) { return lies_in(name, record); };
    const auto is_excused = [&](std::size_t field) {
      return is_part(bindings_.slots()[field].wanted) && std::ranges::none_of(type.names, is_part);
    };
    std::erase_if(fields, is_excused);
  }
  return fields;
}

bool Census::misses(std::size_t field) const {
  return std::ranges::any_of(types_, [&](const Type& type) {
    return type.has_occurred() && std::ranges::count(lacks(type), field) != 0;
  });
}

std::string Census::complaint(const Type& type, std::size_t field, std::string_view extent) const {
  const Bindings::Slot& slot = bindings_.slots()[field];
  const std::optional<std::string> nearest = nearest_name(slot.wanted, type.names);
  return fmt::format(
      "no {} event{} has a field {}{}{}", excerpt(type.name), extent, excerpt(slot.wanted),
      nearest ? suggestion(*nearest) : "; such events have " + listing(type.names), slot.advice);
}

void Census::warn_of_unseen(std::int64_t rows) const {
  for (const Type& type : types_) {
    if (!type.has_occurred()) continue;
    for (const std::size_t field : lacks(type)) {
      file_of(type).warn(type.first_line,
                         complaint(type, field, fmt::format(" in the first {} rows", rows)));
    }
  }
}

void Census::conclude() const {
  warn_of_absent_types();
  warn_of_twins();
  const Type* first = nullptr;
  for (const Type& type : types_) {
    if (!type.has_occurred() || lacks(type).empty()) continue;
    if (first == nullptr || type.first_line < first->first_line) first = &type;
  }
  if (first != nullptr)
    file_of(*first).fail(first->first_line, complaint(*first, lacks(*first)[0], ""));
}

void Census::warn_of_absent_types() const {
  // A type that the specification names as well is not a misspelling of another.
  std::vector<std::string> others;
  for (std::size_t i = named_; i < types_.size(); ++i) others.push_back(types_[i].name);
  std::vector<std::string> absent;
  bool doubts_field = true;
  for (const Type& type : types_) {
    if (type.is_expected && type.has_occurred()) doubts_field = false;
    if (!type.is_expected || type.has_occurred()) continue;
    const std::optional<std::string> nearest = nearest_name(type.name, others);
    if (nearest) doubts_field = false;
    absent.push_back(excerpt(type.name) +
                     (nearest ? " (did you mean " + excerpt(*nearest) + "?)" : ""));
  }
  if (absent.empty()) return;
  std::string list = absent[0];
  for (std::size_t i = 1; i < absent.size(); ++i) {
    list += (i + 1 < absent.size() ? ", " : " or ") + absent[i];
  }
  const std::optional<std::string>& field = bindings_.slots()[*bindings_.event_slot()].name;
  if (doubts_field && field) {
    list += "; types are read from the field " + excerpt(*field);
    if (!others.empty()) list += ", which has " + listing(others);
  }
  messenger_.warn(Messenger::kNoLine, "no event has the type " + list);
}

void Census::warn_of_twins() const {
  for (std::size_t i = 0; i < named_; ++i) {
    if (!types_[i].has_occurred()) continue;
    const std::string folded = fold_name(types_[i].name);
    for (std::size_t other = named_; other < types_.size(); ++other) {
      const Type& twin = types_[other];
      if (fold_name(trim(twin.name)) != folded) continue;
      file_of(twin).warn(twin.first_line, fmt::format("{} is another type of event than {}, since "
                                                      "types must match exactly",
                                                      excerpt(twin.name), excerpt(types_[i].name)));
      break;
    }
  }
}

}  // namespace vigil::trace
