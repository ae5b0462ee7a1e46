// Reads any JSON row by the general path, and learns its keys for the fast one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/json/key_tree.h"
#include "vigil/trace/json/parser.h"

namespace vigil::trace {

class JsonRowReader {
 public:
  JsonRowReader(KeyTree& keys, Bindings& bindings) : keys_(keys), bindings_(bindings) {}

  /// Adds the object in `text` to the table, or says what is wrong with it. Throws Error if its
  /// keys cannot be bound.
  [[nodiscard]] std::optional<std::string> read(std::string_view text, std::int64_t line,
                                                CellTable& table);

  /// Until then the fast path must wait, since even `{}` settles the clock.
  [[nodiscard]] bool has_read_a_row() const { return has_read_a_row_; }

  /// Whether a key has changed its slot since this was last asked.
  bool has_moved_keys() { return std::exchange(has_moved_keys_, false); }

 private:
  void find_keys(const std::vector<JsonMember>& members, std::int64_t line, CellTable& table);
  void offer(const std::vector<std::string>& names, std::int64_t line, CellTable& table);

  KeyTree& keys_;
  Bindings& bindings_;
  JsonParser parser_;
  std::vector<std::pair<Key*, Cell>> found_;
  bool has_read_a_row_ = false;
  bool has_moved_keys_ = false;
};

}  // namespace vigil::trace
