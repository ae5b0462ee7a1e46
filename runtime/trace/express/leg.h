// What a lane reads in one call, and where that lies in the text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "vigil/trace/express/lane.h"

namespace vigil::trace {

class Leg {
 public:
  struct Shape {
    std::size_t fields;
    std::size_t rows;
  };

  explicit Leg(Shape shape) : rows_(shape.fields, shape.rows) {}

  /// As Lane::read, of no more rows than its shape has. False if the lane declines.
  bool read(Lane& lane, std::string_view text, std::size_t most_rows);

  [[nodiscard]] std::size_t rows() const { return rows_.rows; }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }
  [[nodiscard]] std::int64_t line_feeds() const {
    return static_cast<std::int64_t>(rows_.rows + rows_.extra_lines.size());
  }
  [[nodiscard]] std::span<const Column> columns() const { return rows_.columns.columns(); }
  [[nodiscard]] std::span<Ticks> times() { return {rows_.times.data(), rows_.rows}; }

  /// Gives back the rows from that one on, and their text.
  void cut(std::size_t row);
  /// The line on which each row starts, if the text starts on `line`.
  void write_lines(std::int64_t line, std::int64_t* lines) const;

 private:
  LaneRows rows_;
  std::string_view text_;
};

}  // namespace vigil::trace
