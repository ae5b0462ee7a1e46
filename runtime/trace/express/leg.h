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
    bool has_times;
  };

  explicit Leg(Shape shape) : rows_(shape.fields, shape.rows), has_times_(shape.has_times) {}

  /// Takes the memory of its last rows back from the cache of the core that checked them. That is
  /// quicker in one sweep than store by store, where cores share no cache.
  void reclaim();
  /// As Lane::read, of no more rows than its shape has. False if the lane declines.
  bool read(Lane& lane, std::string_view text, std::size_t most_rows);

  [[nodiscard]] std::size_t rows() const { return rows_.rows; }
  [[nodiscard]] std::size_t bytes() const { return text_.size(); }
  [[nodiscard]] std::int64_t line_feeds() const {
    return static_cast<std::int64_t>(rows_.rows + rows_.extra_lines.size());
  }
  [[nodiscard]] std::span<const Column> columns() const { return rows_.columns.columns(); }
  [[nodiscard]] std::span<Ticks> times() { return {rows_.times.data(), rows_.rows}; }
  /// How many of those times, from the first, are in order.
  [[nodiscard]] std::size_t rows_in_order() const { return rows_in_order_; }

  /// Gives back the rows from that one on, and their text.
  void cut(std::size_t row);
  /// The line on which each row starts, if the text starts on `line`.
  void write_lines(std::int64_t line, std::int64_t* lines) const;

 private:
  LaneRows rows_;
  bool has_times_;
  std::string_view text_;
  std::size_t rows_in_order_ = 0;
};

}  // namespace vigil::trace
