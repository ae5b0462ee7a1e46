#include "vigil/mine_table/roles.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "vigil/mine_table/index.h"
#include "vigil/mine_table/keys.h"
#include "vigil/mine_table/looks.h"
#include "vigil/mine_table/spelling.h"
#include "vigil/mine_table/words.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

constexpr std::size_t kRowsForEvents = 8192;

double entropy_of(const std::map<std::uint64_t, double>& counts, std::size_t rows) {
  double bits = 0;
  for (const auto& [word, count] : counts) {
    const double share = count / static_cast<double>(rows);
    bits -= share * std::log2(share);
  }
  return bits;
}

/// A category that might say what happened on each row.
struct Happening {
  std::size_t column;
  double score;
  bool is_event;  ///< Otherwise it is a signal, which still serves to find keys.
  std::string reason;
};

class Casting {
 public:
  Casting(Table& table, const RoleOptions& options, const Progress& progress)
      : table_(table), options_(options), progress_(progress), is_settled_(table.columns.size()) {}

  void cast() {
    table_.event.reset();
    table_.keys.clear();
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      progress_.step("judging fields",
                     static_cast<double>(i) / static_cast<double>(table_.columns.size()));
      judge_alone(i);
    }
    obey();
    mark_duplicates();
    find_event_and_keys();
  }

 private:
  void give(std::size_t column, Role role, std::string reason) {
    table_.columns[column].role = role;
    table_.columns[column].reason = std::move(reason);
  }

  void judge_alone(std::size_t index) {
    const Column& column = table_.columns[index];
    const bool is_unread =
        variety(column) == 0 && !column.is_mined() && column.role != Role::Constant;
    is_settled_[index] = true;
    if (is_unread) return;
    if (std::ranges::count(table_.clock_request.fields, column.name) != 0)
      return give(index, Role::Clock, "it gives the time");
    if (!spell_field(column.name))
      return give(index, Role::Unusable, "no specification can spell its name");
    is_settled_[index] = false;
    Look look = look_of(table_, column);
    give(index, look.role, std::move(look.reason));
  }

  [[nodiscard]] std::size_t named(const std::string& name) const {
    if (const std::optional<std::size_t> index = table_.find(name)) return *index;
    std::vector<std::string> names;
    names.reserve(table_.columns.size());
    for (const Column& column : table_.columns) names.push_back(column.name);
    const std::optional<std::string> nearest = trace::nearest_name(name, names);
    throw std::invalid_argument("no trace has a field " + trace::excerpt(name) +
                                (nearest         ? trace::suggestion(*nearest)
                                 : names.empty() ? ""
                                                 : "; there are " + trace::listing(names)));
  }

  void obey() {
    for (const std::string& name : options_.ignored) {
      const std::size_t index = named(name);
      if (table_.columns[index].role != Role::Clock) give(index, Role::Ignored, "as asked");
      is_settled_[index] = true;
    }
    const std::vector<bool> is_barred = is_settled_;
    const auto claim = [&](const std::string& name) {
      const std::size_t index = named(name);
      const Column& column = table_.columns[index];
      if (is_barred[index]) {
        throw std::invalid_argument("the field " + trace::excerpt(name) + " cannot be mined (" +
                                    std::string(to_string(column.role)) + ": " + column.reason +
                                    ")");
      }
      is_settled_[index] = true;
      return index;
    };
    for (const std::string& name : options_.kept) {
      const std::size_t index = claim(name);
      const Column& column = table_.columns[index];
      if (!column.is_mined())
        give(index, column.type == Type::Number ? Role::Number : Role::Category, "as asked");
    }
    for (const std::vector<std::string>& names : options_.keys) {
      Key& key = table_.keys.emplace_back(Key{.reason = "as asked"});
      for (const std::string& name : names)
        give(key.columns.emplace_back(claim(name)), Role::Key, key.reason);
    }
    if (!options_.event) return;
    table_.event = claim(*options_.event);
    if (!table_.columns[*table_.event].is_coded()) {
      throw std::invalid_argument("the field " + trace::excerpt(*options_.event) +
                                  " has too many numbers to name events");
    }
    give(*table_.event, Role::Event, "as asked");
  }

  void mark_duplicates() {
    const auto counts = [](const Column& column) {
      return column.is_mined() || column.role == Role::Identifier || column.role == Role::Key;
    };
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      for (std::size_t j = 0;
           j < table_.columns.size() && !is_settled_[i] && counts(table_.columns[i]); ++j) {
        const Column& other = table_.columns[j];
        if ((j < i || is_settled_[j]) && counts(other) &&
            are_duplicates(other, table_.columns[i])) {
          give(i, Role::Duplicate, "it says the same as " + trace::excerpt(other.name));
        }
      }
    }
  }

  /// Events change from row to row, and in most logs they decide which other fields a row has.
  [[nodiscard]] Happening weigh(std::size_t index, std::span<const std::uint64_t> shapes) const {
    const Column& column = table_.columns[index];
    std::map<std::uint64_t, double> own;
    std::map<std::uint64_t, double> other;
    std::map<std::uint64_t, double> joint;
    double changes = 0;
    for (std::size_t row = 0; row < shapes.size(); ++row) {
      ++own[column.codes[row]];
      ++other[shapes[row]];
      ++joint[shapes[row] + column.codes[row]];
      if (row > 0 && column.codes[row] != column.codes[row - 1])
        changes += 1 / static_cast<double>(shapes.size());
    }
    const double bits = entropy_of(own, shapes.size());
    const double shape_bits = entropy_of(other, shapes.size());
    const double told =
        (bits + shape_bits - entropy_of(joint, shapes.size())) / std::max(shape_bits, 0.5);
    const bool is_text = column.type == Type::Text;
    const std::string name = trace::fold_name(column.name);
    if (name == "event" || (name == "id" && is_text && !table_.find("event"))) {
      return {index, 10, true, "it has the event field's usual name"};
    }
    const bool is_named = has_word(
        column.name, {"event", "action", "activity", "operation", "op", "type", "kind", "command"});
    const double score =
        std::min(bits, 2.0) / 4 + changes / 2 + told + (is_named ? 0.75 : 0) + (is_text ? 0.5 : 0);
    if (is_text && told > 0.3) return {index, score, true, "it tells which fields a row has"};
    return {index, score, (is_text && changes > 0.2) || is_named,
            is_named ? "it is named for events" : "it changes from row to row"};
  }

  /// The best first.
  [[nodiscard]] std::vector<Happening> happenings() const {
    if (table_.event) return {{*table_.event, 0, true, "as asked"}};
    std::vector<std::uint64_t> shapes(std::min(table_.rows(), kRowsForEvents));
    for (const Column& column : table_.columns) {
      for (std::size_t row = 0; row < shapes.size(); ++row)
        shapes[row] = scramble(shapes[row] + (column.has(row) ? 1 : 2));
    }
    std::vector<Happening> all;
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      const Column& column = table_.columns[i];
      const bool has_event_codes = column.is_whole && variety(column) <= 1000 && !is_settled_[i] &&
                                   column.role != Role::Counter &&
                                   has_word(column.name, {"event"}) &&
                                   table_.rows() >= 4 * variety(column);
      const bool is_usual =
          column.missing * 5 <= table_.rows() || trace::fold_name(column.name) == "event";
      if ((column.role == Role::Category || has_event_codes) && variety(column) > 1 && is_usual)
        all.push_back(weigh(i, shapes));
    }
    rank_by(all, [](const Happening& one) { return std::pair(one.is_event, one.score); });
    all.resize(std::min<std::size_t>(all.size(), 3));
    return all;
  }

  /// Identifiers first, since only so many are tried in pairs.
  [[nodiscard]] std::vector<std::size_t> key_candidates() const {
    std::vector<std::size_t> all;
    if (!options_.finds_keys || !options_.keys.empty()) return all;
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      const Column& column = table_.columns[i];
      const bool may_name =
          column.is_mined() || column.role == Role::Identifier || column.role == Role::Counter;
      if (!is_settled_[i] && may_name && variety(column) > 1 &&
          (column.type == Type::Text || column.is_whole))
        all.push_back(i);
    }
    rank_by(all, [&](std::size_t i) {
      return std::pair(table_.columns[i].role == Role::Identifier,
                       table_.columns[i].type == Type::Text);
    });
    all.resize(std::min<std::size_t>(all.size(), 40));
    return all;
  }

  void find_key_by_lives(std::span<const std::size_t> candidates) {
    for (const std::size_t index : candidates) {
      const Column& column = table_.columns[index];
      if (column.role != Role::Identifier || !has_short_lives(table_, column)) continue;
      table_.keys.push_back(
          {{index}, 0, "each of its values recurs for a while, and then no more"});
      return give(index, Role::Key, table_.keys.back().reason);
    }
  }

  /// A key and an event can look alike, so a candidate that has a good key gains by it.
  void find_event_and_keys() {
    std::vector<Happening> all = happenings();
    if (all.empty()) return;
    const std::vector<std::size_t> candidates = key_candidates();
    if (all.size() > 1 && all[0].score < 10) {
      for (Happening& one : all) {
        const std::vector<Key> keys = rank_keys(table_, one.column, candidates, false, progress_);
        if (!keys.empty()) one.score += 0.5 + keys[0].score;
      }
    }
    const Happening& best = *std::ranges::max_element(all, {}, &Happening::score);
    for (const Key& key : rank_keys(table_, best.column, candidates, true, progress_)) {
      for (const std::size_t column : key.columns) {
        // A lesser key costs no category its rules.
        if (table_.keys.empty() || table_.columns[column].role != Role::Category)
          give(column, Role::Key, key.reason);
      }
      table_.keys.push_back(key);
    }
    if (table_.keys.empty()) find_key_by_lives(candidates);
    std::erase_if(all, [&](const Happening& one) {
      return !one.is_event || table_.columns[one.column].role == Role::Key;
    });
    if (all.empty()) return;
    const Happening& event = *std::ranges::max_element(all, {}, &Happening::score);
    table_.event = event.column;
    give(event.column, Role::Event, event.reason);
  }

  Table& table_;
  const RoleOptions& options_;
  const Progress& progress_;
  std::vector<bool> is_settled_;  ///< For each column: no evidence can change its role.
};

}  // namespace

void assign_roles(Table& table, const RoleOptions& options, const Progress& progress) {
  Casting(table, options, progress).cast();
}

}  // namespace vigil::mine
