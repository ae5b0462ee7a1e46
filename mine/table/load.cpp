// Loading reads a trace up to three times: for its names, a sample for its types and its clock,
// and then its rows. If those belie the sample, the plan is mended and they are read again.
#include "vigil/mine_table/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "vigil/mine_table/coder.h"
#include "vigil/mine_table/filter.h"
#include "vigil/mine_table/looks.h"
#include "vigil/mine_table/plan.h"
#include "vigil/mine_table/source.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

std::string clock_in_words(const trace::TimeBase& base) {
  if (base.kind == trace::TimeBase::Kind::Dates) return "dates";
  return base.unit ? fmt::format("numbers in {}", symbol(*base.unit)) : "numbers of no known unit";
}

/// One reading of all the rows.
class Loading {
 public:
  Loading(const Plan& plan, const LoadOptions& options, const Progress& progress)
      : plan_(plan),
        schema_(plan.schema),
        reading_(options.reading),
        progress_(progress),
        coders_(plan.schema.fields.size()) {
    move_filter(options.where_fields, schema_, reading_);
    reading_.sort |= plan.sorts;
    reading_.bytes_read = &bytes_;
    reading_.notify = [this](const trace::Notice& notice) {
      // Advice for a specification that leaves a field's type open, as a mined one never does.
      if (notice.message.find("settle its kind") == std::string::npos) notices_.push_back(notice);
    };
  }

  void read(std::span<const Source> sources) {
    for (const Source& source : sources) size_ += size_of(source);
    for (const Source& source : sources) read_trace(source);
  }

  /// Asks for the text of each field that has turned out to need it. Gives whether any has.
  bool ask_for_spellings(trace::Schema& schema) const {
    bool asks = false;
    for (std::size_t i = 0; i < coders_.size(); ++i) {
      if (!coders_[i].needs_spellings()) continue;
      schema.fields[i] = {
          .name = schema.fields[i].name, .type = trace::FieldType::Text, .optional = true};
      asks = true;
    }
    return asks;
  }

  [[nodiscard]] const std::vector<trace::Notice>& notices() const { return notices_; }

  Table finish() && {
    table_.clock_request = plan_.schema.clock;
    table_.layout = plan_.schema.layout;
    table_.notes = plan_.notes;
    share_clock();
    for (std::size_t i = 0; i < coders_.size(); ++i) {
      progress_.step("reading", 1);
      table_.columns.push_back(std::move(coders_[i]).finish(plan_.schema.fields[i].name));
    }
    for (Column column : plan_.unread) {
      column.values.resize(1);
      column.counts = {column.missing = table_.rows()};
      column.codes.resize(table_.rows());
      table_.columns.push_back(std::move(column));
    }
    return std::move(table_);
  }

 private:
  void read_trace(const Source& source) {
    Trace trace{name_of(source), table_.rows(), table_.rows()};
    const std::unique_ptr<trace::Reader> reader = open_reader(source, schema_, reading_);
    RowNumber last = 0;
    while (const trace::Batch* batch = reader->next()) {
      if (table_.rows() + batch->size >= UINT32_MAX)
        throw trace::Error("there are too many rows to mine");
      const double share =
          std::min(1.0, static_cast<double>(bytes_) / static_cast<double>(size_ + 1));
      progress_.step("reading", share);
      make_room(batch->size, share);
      for (std::size_t i = 0; i < coders_.size(); ++i)
        coders_[i].add(batch->columns[i], batch->size);
      table_.times.insert(table_.times.end(), batch->times, batch->times + batch->size);
      for (std::size_t row = 0; row < batch->size; ++row) {
        table_.lines.push_back(static_cast<std::uint32_t>(batch->lines[row]));
        if (batch->file_rows == nullptr) continue;
        trace.was_sorted |= batch->file_rows[row] < last;
        last = batch->file_rows[row];
      }
      trace.base = reader->time_base();
    }
    trace.end = table_.rows();
    table_.traces.push_back(std::move(trace));
  }

  /// Guesses how many rows there will be, since to grow by doubling copies each column twice over.
  void make_room(std::size_t more, double share) {
    constexpr std::size_t kFewRows = 100'000;
    const std::size_t rows = table_.rows() + more;
    if (rows < kFewRows || rows <= table_.times.capacity()) return;
    const auto room =
        static_cast<std::size_t>(static_cast<double>(rows) * std::clamp(1.25 / share, 1.5, 200.0));
    table_.times.reserve(room);
    table_.lines.reserve(room);
    for (Coder& coder : coders_) coder.reserve(room);
  }

  /// A clock of no known unit has ticks as fine as its own trace needs, so the finest are taken.
  void share_clock() {
    const Trace* first = nullptr;
    for (const Trace& trace : table_.traces) {
      if (trace.begin == trace.end) continue;
      if (first == nullptr) table_.clock = (first = &trace)->base;
      if (trace.base.kind != first->base.kind || trace.base.unit != first->base.unit) {
        throw trace::Error(trace::printable(fmt::format(
            "{}: its clock has {}, but that of {} has {}; mine them apart, or pass --time rows",
            trace.name, clock_in_words(trace.base), first->name, clock_in_words(first->base))));
      }
      table_.clock.ticks_per_number =
          std::max(table_.clock.ticks_per_number, trace.base.ticks_per_number);
    }
    for (Trace& trace : table_.traces) {
      const std::int64_t factor = table_.clock.ticks_per_number / trace.base.ticks_per_number;
      for (std::size_t row = trace.begin; factor != 1 && row < trace.end; ++row) {
        if (__builtin_mul_overflow(table_.times[row], factor, &table_.times[row])) {
          throw trace::Error(
              trace::printable(trace.name) +
              ": its times are too far apart to be kept as finely as those of the other traces");
        }
      }
      trace.base.ticks_per_number = table_.clock.ticks_per_number;
    }
  }

  const Plan& plan_;
  trace::Schema schema_;  ///< With the fields that choose rows.
  trace::ReadOptions reading_;
  const Progress& progress_;
  std::vector<Coder> coders_;
  std::vector<trace::Notice> notices_;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::uint64_t size_ = 0;
  Table table_;
};

/// A field that began as text may go on to hold a list. Gives whether there is any such field.
bool allow_compounds(trace::Schema& schema) {
  bool allows = false;
  for (trace::FieldRequest& field : schema.fields) {
    allows |= std::exchange(field.type, trace::FieldType::Any) == trace::FieldType::Text;
  }
  return allows;
}

Table read_rows(std::span<const Source> sources, Plan plan, const LoadOptions& options,
                const Progress& progress) {
  for (bool allowed_compounds = false;;) {
    Loading loading(plan, options, progress);
    try {
      loading.read(sources);
    } catch (const trace::Error& error) {
      if (is_step_back(error) && !options.reading.reorder && !std::exchange(plan.sorts, true))
        continue;
      const bool met_compound =
          std::string_view(error.what()).find("is a list or an object") != std::string_view::npos;
      if (met_compound && !std::exchange(allowed_compounds, true) && allow_compounds(plan.schema))
        continue;
      throw;
    }
    if (loading.ask_for_spellings(plan.schema)) continue;
    if (options.reading.notify) std::ranges::for_each(loading.notices(), options.reading.notify);
    return std::move(loading).finish();
  }
}

void note_doubtful_fields(Table& table) {
  for (const Column& column : table.columns) {
    const std::string name = trace::excerpt(column.name);
    if (column.role == Role::Unusable && column.missing != table.rows()) {
      table.notes.push_back(fmt::format("{} is not mined, since {}", name, column.reason));
    } else if (const auto twins = column.is_mined() ? near_twins(column) : std::nullopt) {
      table.notes.push_back(fmt::format("{} has both {} and {}, which count as different values",
                                        name, trace::excerpt(twins->first),
                                        trace::excerpt(twins->second)));
    }
  }
}

}  // namespace

Table load(const std::vector<Source>& sources, const LoadOptions& options,
           const Progress& progress) {
  // Traces in memory may be large, so they are copied only if there is something to gather.
  const bool is_gathered =
      std::ranges::all_of(sources, [](const Source& source) { return source.bytes.has_value(); });
  const std::vector<Source> gathered =
      is_gathered ? std::vector<Source>() : gather(sources, progress);
  const std::vector<Source>& traces = is_gathered ? sources : gathered;

  const Survey found = survey(traces, options.reading, progress);
  Table table = read_rows(traces, plan_reading(found, options), options, progress);
  std::ranges::sort(table.columns, {}, [&](const Column& column) {
    return std::ranges::find(found.names, column.name);
  });
  const auto sorted = std::ranges::find(table.traces, true, &Trace::was_sorted);
  if (sorted != table.traces.end() && !options.reading.sort && !options.reading.reorder) {
    table.notes.push_back(trace::printable(sorted->name) +
                          " is not in order of time, so it was sorted; check it with --sort");
  }
  assign_roles(table, options.roles, progress);
  note_doubtful_fields(table);
  return table;
}

}  // namespace vigil::mine
