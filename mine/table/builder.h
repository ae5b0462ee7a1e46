// Makes a table from rows in memory.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/mine_table/table.h"
#include "vigil/monitor/value.h"

namespace vigil::mine {

class Coder;

/// Values are taken as `check` would take them from JSON lines. Each column's role follows from its
/// type alone, Number or Category, until `assign_roles` is called.
///
///     Builder builder({"gear", "speed"});
///     builder.add_row({"low", 12.5});
///     Table table = builder.table();
class Builder {
 public:
  /// Without a clock, a row's time is its number in its trace.
  explicit Builder(const std::vector<std::string>& fields = {}, trace::TimeBase clock = {});
  /// To add rows to a table.
  explicit Builder(const Table& table);
  Builder(std::initializer_list<const char*> fields);
  Builder(Builder&& other) noexcept;
  Builder& operator=(Builder&& other) noexcept;
  ~Builder();

  /// The field's position. If it is new, the rows so far lack it.
  std::size_t field(std::string_view name);

  /// Later rows belong to a new trace. The first needs no call.
  void start_trace(std::string name);

  /// A value for each field in order; those left off are missing. Text is copied. Times count from
  /// anywhere, and a step back within a trace throws std::invalid_argument.
  void add_row(std::span<const Value> values, std::optional<Ticks> time = std::nullopt);
  void add_row(std::initializer_list<Value> values, std::optional<Ticks> time = std::nullopt) {
    add_row(std::span(values.begin(), values.size()), time);
  }

  [[nodiscard]] std::size_t rows() const { return table_.rows(); }

  /// The rows so far. A value's code may differ from one table to the next.
  [[nodiscard]] Table table() const&;
  [[nodiscard]] Table table() &&;

 private:
  Table table_;
  std::vector<Coder> coders_;
  Ticks origin_ = 0;
};

/// A clock of numbers in this unit, for a Builder. A tick is a nanosecond.
trace::TimeBase clock_in(std::string field, trace::TimeUnit unit);

}  // namespace vigil::mine
