// What a format must do: find the rows, and in them the text of the fields in use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/choice/discards.h"
#include "vigil/trace/express/lane.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/cells.h"
#include "vigil/trace/heritage.h"
#include "vigil/trace/input/window.h"
#include "vigil/trace/messenger.h"

namespace vigil::trace {

/// What a splitter works with. All of it outlives the splitter.
struct Input {
  Window& window;
  Bindings& bindings;
  Discards& discards;
  const Messenger& messenger;
  const Schema& schema;  ///< With the dialect's layout, time format and zone, where it has them.
  const Dialect& dialect;
  bool fast_path;
  /// Only for a file of a live log (see Note: Generations), in which no row may wait for the next.
  const Heritage* heritage = nullptr;
};

class Splitter {
 public:
  virtual ~Splitter() = default;

  /// Fills an empty table with the whole rows at the start of a Window's text, and gives the number
  /// of bytes it is done with. If it throws Error, the table holds the rows before the fault.
  /// When it adds no row the window is extended; after its end, it is called until it adds none.
  std::size_t split(std::string_view text, CellTable& table) {
    last_text_ = text;
    last_line_ = line();
    return fill(text, table);
  }

  /// The names of all the fields that a row of the last table has. It is slow.
  [[nodiscard]] virtual std::vector<RowName> names_in_row(const CellTable& table,
                                                          std::size_t row) const = 0;

  /// Adds the text of each row of the last table, without its final line feed. Only formats that
  /// can hand over whole rows do so (see Note: Whole rows).
  virtual void add_texts(const CellTable& /*table*/,
                         std::vector<std::string_view>& /*texts*/) const {}

  /// Whether all the names were offered to the bindings at the start, and required of them.
  [[nodiscard]] virtual bool has_header() const { return false; }

  /// Throws Error unless the trace may end with `rest` left over.
  virtual void finish(std::string_view rest) const = 0;

  /// The line of the first byte that it is not done with.
  [[nodiscard]] virtual std::int64_t line() const = 0;

  /// A lane for the text from that byte on, or null if there can be none now (see Note: Lanes).
  /// It is asked between tables, once there has been a row, and never while a slot may move.
  /// The lane is not used again once the splitter has been done with more text.
  [[nodiscard]] virtual std::unique_ptr<Lane> lane(const LaneTerms& /*terms*/) const {
    return nullptr;
  }
  /// Moves on past rows that its lane has read.
  virtual void pass(const Passage& /*passage*/) {}

  /// Adds what the log's next file needs of it.
  virtual void bequeath(Heritage& /*heritage*/) const {}

 protected:
  /// The text that the last table was split from.
  [[nodiscard]] std::string_view last_text() const { return last_text_; }

  /// The same, from the start of one of its lines.
  [[nodiscard]] std::string_view last_text_from(std::int64_t line) const {
    std::string_view text = last_text_;
    for (std::int64_t at = last_line_; at < line; ++at) text.remove_prefix(text.find('\n') + 1);
    return text;
  }

 private:
  virtual std::size_t fill(std::string_view text, CellTable& table) = 0;

  std::string_view last_text_;
  std::int64_t last_line_ = 0;
};

}  // namespace vigil::trace
