// Keeps track of whether the records in a field have had the members that are read of them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "vigil/trace/batch.h"
#include "vigil/trace/fields/own_rows.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

/// It stops looking for a member once a record has had it.
class Members {
 public:
  explicit Members(const FieldRequest& field);

  void take(std::span<const std::int64_t> lines, const Column& column, const OwnRows& own);
  /// Warns, once, of each member that records have had the chance to show, and have not.
  void warn_of_unseen(const Messenger& messenger, std::string_view extent);

 private:
  struct Sought {
    std::vector<std::string> steps;  ///< To the records.
    std::string name;
    std::int64_t first_line = Messenger::kNoLine;  ///< Of a record.
    std::vector<std::string> others = {};          ///< The names that such records have.
  };

  void seek(std::span<const ItemRequest> requests, std::vector<std::string>& steps);
  static bool find(Sought& sought, Value value, std::size_t depth, std::int64_t line);

  std::string field_;
  std::vector<Sought> sought_;
};

}  // namespace vigil::trace
