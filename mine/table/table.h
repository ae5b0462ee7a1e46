// Traces in memory, as coded columns: what every miner reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "vigil/monitor/types.h"
#include "vigil/trace/schema.h"
#include "vigil/trace/time_base.h"

namespace vigil::mine {

/// A value of a field; the first is a missing one. A number that is whole and fits is an integer,
/// so two values of one column are equal just if a condition finds them so.
using Datum = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

/// An index into Column::values.
using Code = std::uint32_t;
inline constexpr Code kMissing = 0;

/// How conditions read a column.
enum class Type : std::uint8_t { Bool, Number, Text };

enum class Role : std::uint8_t {
  Event,     ///< A category that says what happened on the row. Coded.
  Category,  ///< Compared with `=`. Coded.
  Number,    ///< Compared with thresholds. Coded unless it has many values.
  // The rest are in no condition.
  Clock,
  Key,
  Identifier,
  FreeText,
  Counter,  ///< Also a second clock.
  Constant,
  Duplicate,
  Unusable,  ///< Lists, and names that no specification can spell.
  Ignored,
};

std::string_view to_string(Role role);

struct Column {
  /// A column of numbers with more values than this is not coded, unless a double would lose some.
  static constexpr std::size_t kMostCodedNumbers = 4096;

  std::string name;  ///< As the trace spells it, with dots for nested fields.
  Type type = Type::Text;
  Role role = Role::Category;
  std::string reason;  ///< For the role, as a phrase: "each row has another value".

  /// If coded: the missing value, then each that occurs; how many rows have each; and each row's
  /// code. Otherwise all three are empty. Values ascend, unless they are thousands of texts.
  std::vector<Datum> values;
  std::vector<std::size_t> counts;
  std::vector<Code> codes;
  /// If not coded: each row's number, or NaN if it has none.
  std::vector<double> numbers;

  std::size_t missing = 0;  ///< How many rows have no value.
  bool is_whole = false;    ///< For Number: all are integers.

  [[nodiscard]] bool is_coded() const { return !values.empty(); }
  [[nodiscard]] bool is_mined() const { return role <= Role::Number; }
  [[nodiscard]] bool has(std::size_t row) const {
    return is_coded() ? codes[row] != kMissing : !__builtin_isnan(numbers[row]);
  }
  [[nodiscard]] Datum at(std::size_t row) const;
  /// For Number and Bool. NaN if it is missing. Integers past 2^53 are rounded, so order by codes.
  [[nodiscard]] double number(std::size_t row) const;
  /// Nothing if no row has the value, or the column is not coded.
  [[nodiscard]] std::optional<Code> code_of(const Datum& value) const;
};

/// NaN for text, and for a missing value.
double to_number(const Datum& value);
/// An integer if the number is whole and fits; missing for NaN.
Datum from_number(double number);

/// Rows `begin` to `end` of a table. No rule reaches from one trace into another.
struct Trace {
  std::string name;
  std::size_t begin = 0;
  std::size_t end = 0;
  trace::TimeBase base = {};
  bool was_sorted = false;  ///< Its rows were out of order, so `check` needs `--sort`.
};

/// Fields whose values part the rows into cases.
struct Key {
  std::vector<std::size_t> columns;
  double score = 0;  ///< The share of the events' uncertainty that it removes.
  std::string reason = {};
};

struct Table {
  std::vector<Column> columns;
  std::vector<Trace> traces;
  /// For each row, ticks since its trace began. Within a trace they never decrease. A tick is worth
  /// the same in all traces, as `clock` says.
  std::vector<Ticks> times;
  std::vector<std::uint32_t> lines;  ///< The line of its file on which each row starts, from 1.

  trace::TimeBase clock;  ///< Its origin means nothing; see Trace::base.
  /// What a specification must ask for, to read the traces as they were read here.
  trace::ClockRequest clock_request;
  trace::Layout layout;

  std::optional<std::size_t> event;  ///< The best of the columns whose role is Event.
  std::vector<Key> keys;             ///< Likely ones, the best first.
  std::vector<std::string> notes;    ///< For the user; safe to print.

  [[nodiscard]] std::size_t rows() const { return times.size(); }
  /// By the exact name, or else as a specification's names match.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  [[nodiscard]] const Trace& trace_of(std::size_t row) const;
};

/// The rows of a table, parted as `per` parts them once its fields are declared.
/// No case has rows of two traces.
struct Cases {
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  std::vector<std::uint32_t> of_row;  ///< Numbered by their first rows; kNone for a missing key.
  std::size_t count = 0;
};

/// With no columns, each trace that has rows is a case.
Cases cases_of(const Table& table, std::span<const std::size_t> key);

}  // namespace vigil::mine
