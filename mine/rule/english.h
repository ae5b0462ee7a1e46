// Rules as a specification writes them.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "vigil/mine_rule/rule.h"
#include "vigil/mine_table/table.h"

namespace vigil::mine {

/// Requires a value that is not missing.
Literal literal_of(const Datum& value);

/// Such as `90 days`, `250 ms` or `3 time units`.
std::string bound_words(const Bound& bound);

/// Each once: those of `when`, `with` and `then`, but not the key.
std::vector<std::string> fields_of(const Rule& rule);

/// Words rules on a table's fields. It remembers their spellings, so one thread uses it at a time.
class English {
 public:
  /// The table must outlive it.
  explicit English(const Table& table) : table_(&table) {}

  /// Without braces.
  std::string condition(const Conditions& conditions);
  /// What holds on the rows that a SameRow or NextRow rule judges; for other forms, `when`.
  std::string trigger(const Rule& rule);
  /// With its full stop.
  std::string sentence(const Rule& rule);
  /// Such as ` per host, port`, or nothing.
  std::string per(const Rule& rule);
  /// `require NAME per KEY: sentence`, for any name that `names_of` gives.
  std::string requirement(const std::string& name, const Rule& rule);
  /// What a specification of these rules starts with.
  std::string declarations(std::span<const Rule> rules);
  /// The declarations, and a property for each rule in turn.
  std::string specification(std::span<const Rule> rules);

 private:
  const std::string& spelling(const std::string& field);
  std::string comparison(const Condition& condition);

  const Table* table_;
  std::map<std::string, std::string> spellings_;
};

}  // namespace vigil::mine
