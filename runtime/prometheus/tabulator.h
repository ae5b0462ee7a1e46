// Turns joined rows into batches, by the stages that every reader has after its splitter.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "vigil/prometheus/join.h"
#include "vigil/trace/choice/sieve.h"
#include "vigil/trace/fields/census.h"
#include "vigil/trace/whole/whole_rows.h"

namespace vigil::prometheus {

class Tabulator {
 public:
  /// All must outlive it. Throws trace::Error if the schema asks for another clock.
  Tabulator(const std::vector<Query>& queries, const live::Terms& terms,
            const trace::Messenger& messenger);

  /// Makes fields of the labels that are new. No row may be waiting. Throws trace::Error.
  void offer(const std::vector<Yield>& yields);
  [[nodiscard]] bool has_offered(const std::vector<Yield>& yields) const;

  [[nodiscard]] bool is_empty() const { return waiting_.empty(); }
  [[nodiscard]] bool is_full() const { return table_.full(); }
  /// Its labels must last until `convert`. `number` counts the rows that are not chosen too.
  void add(Millis time, const Row& row, RowNumber number);

  struct BadRow {
    trace::Error error;
    Millis time;
    Labels labels;
  };

  /// Of the rows that were added, those that are chosen and precede any fault.
  struct Converted {
    std::span<const trace::Column> columns;
    std::vector<Millis> times;
    std::vector<const Labels*> labels;
    std::vector<std::int64_t> lines;
    std::vector<RowNumber> numbers;
    std::optional<BadRow> fault;
  };
  Converted convert();

  /// Throws trace::Error for a required field that nothing has given; or warns, if it `may_come`.
  void require_fields(bool may_come) const;
  /// For the end of the trace. Throws trace::Error.
  void conclude(RowNumber rows) const;

  [[nodiscard]] bool has_seen(std::size_t field) const;
  [[nodiscard]] std::vector<std::string> absent_events() const { return census_.absent(); }
  [[nodiscard]] const trace::Omissions& omissions() const { return discards_.counts(); }

 private:
  /// Where the cells of a slot come from.
  struct Origin {
    enum class Kind : std::uint8_t { Time, Query, Label };
    std::size_t slot;
    Kind kind;
    std::size_t query = 0;
    std::string label = {};
  };

  void bind(const std::vector<std::string>& names);
  trace::Cell cell_of(const Origin& origin, Millis time, const Row& row);
  [[nodiscard]] std::string as_object(Millis time, const Row& row) const;

  const trace::Messenger& messenger_;
  trace::Schema schema_;
  std::vector<std::string> names_;  ///< The queries', `time`, and then the labels'.
  std::size_t queries_;
  std::set<std::string> labels_;
  std::vector<Origin> origins_;
  std::vector<std::pair<Millis, const Labels*>> waiting_;
  trace::Discards discards_;
  trace::Window no_text_;
  trace::Bindings bindings_;
  trace::Census census_;
  trace::CellTable table_;
  trace::Selection rows_;
  trace::Converter converter_;
  std::optional<trace::Sieve> sieve_;
  std::optional<trace::WholeRows> whole_;
  std::vector<std::string_view> texts_;  ///< Of the rows that wait, for `whole_`.
};

}  // namespace vigil::prometheus
