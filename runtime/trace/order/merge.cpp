#include "vigil/trace/order/merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <utility>

#include "vigil/trace/cores.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/census.h"
#include "vigil/trace/fields/columns.h"
#include "vigil/trace/order/common_clock.h"
#include "vigil/trace/order/earliest_first.h"
#include "vigil/trace/order/merged_line.h"
#include "vigil/trace/order/new_year.h"
#include "vigil/trace/order/part.h"
#include "vigil/trace/splitter.h"

namespace vigil::trace {
namespace {

/// The names and the types of event that the files have between them, so far.
struct Inventory {
  Inventory(const Schema& schema, const Messenger& messenger, const std::vector<Part>& parts)
      : bindings(schema, messenger), census(schema, bindings, messenger) {
    for (const Part& part : parts) {
      bindings.absorb(*part.bindings);
      census.absorb(*part.census);
    }
  }

  Bindings bindings;
  Census census;
};

class MergingReader final : public Reader {
 public:
  MergingReader(const std::string& name, const std::vector<std::string>& paths, Rotations rotations,
                Schema schema, const ReadOptions& options)
      : messenger_(name, options.notify),
        rotations_(std::move(rotations)),
        schema_(std::move(schema)),
        options_(options),
        store_(schema_.fields.size(), options.batch_rows),
        times_(options.batch_rows),
        lines_(options.batch_rows),
        batch_{0, 0, store_.columns(), times_.data(), lines_.data()} {
    schema_.clock.needed = true;
    options_.sort_memory /= paths.size();
    options_.threads = std::max<std::size_t>(usable_threads(options.threads) / paths.size(), 1);
    for (const std::string& path : paths) {
      parts_.push_back(open_part(path, schema_, options_));
      cursors_.push_back({path});
    }
  }

  const Batch* next() override {
    batch_.first += static_cast<RowNumber>(std::exchange(batch_.size, 0));
    if (!ended_ && !fault_) {
      try {
        fill();
      } catch (const Error&) {
        fault_ = std::current_exception();
      }
    }
    if (batch_.size != 0) return &batch_;
    if (fault_) std::rethrow_exception(fault_);
    return nullptr;
  }

  [[nodiscard]] const TimeBase& time_base() const override { return base_; }

  [[nodiscard]] bool has_seen(std::size_t field) const override {
    const Inventory all = inventory();
    const Bindings::Slot& slot = all.bindings.slots()[field];
    return slot.role == Bindings::Role::OfEvents ? !all.census.misses(field)
                                                 : slot.name.has_value();
  }

  [[nodiscard]] std::vector<std::string> absent_events() const override {
    return inventory().census.absent();
  }

  [[nodiscard]] Omissions omissions() const override {
    Omissions all;
    for (const Part& part : parts_) all += part.reader->omissions();
    return all;
  }

 private:
  struct Cursor {
    [[nodiscard]] bool is_spent() const { return batch == nullptr; }

    std::string path;
    const Batch* batch = nullptr;
    std::size_t row = 0;
    Conversion conversion = {};
  };

  [[nodiscard]] Inventory inventory() const { return {schema_, messenger_, parts_}; }

  /// The batch points into those of the files, and so ends as soon as one of them does.
  void fill() {
    if (!std::exchange(started_, true)) {
      start();
    } else if (cursors_[order_.top().source].is_spent()) {
      read_on(order_.top().source);
    }
    if (order_.empty()) return conclude();
    if (batch_.first >= kRowsBeforeWarning && !std::exchange(warned_, true)) warn_early();
    while (batch_.size < times_.size()) {
      const std::size_t file = order_.top().source;
      Cursor& cursor = cursors_[file];
      const Batch& from = *cursor.batch;
      for (std::size_t field = 0; field < from.columns.size(); ++field) {
        store_.writer(field).set(batch_.size, from.columns[field][cursor.row]);
      }
      times_[batch_.size] = order_.top().time;
      lines_[batch_.size++] = merged_line(file, from.lines[cursor.row]);
      if (++cursor.row == from.size) {
        cursor.batch = nullptr;
        return;
      }
      order_.postpone(next_time(file));
    }
  }

  void start() {
    for (std::size_t file = 0; file < parts_.size(); ++file) {
      cursors_[file].batch = parts_[file].reader->next();
    }
    if (const std::optional<int> year = options_.dialect.year) {
      const std::vector<int> later = years_after(first_clocks(), *year, rotations_, messenger_);
      for (std::size_t file = 0; file < parts_.size(); ++file) {
        if (later[file] != 0) start_again(file, *year + later[file]);
      }
    }
    if (std::ranges::all_of(cursors_, &Cursor::is_spent)) {
      base_ = parts_.front().reader->time_base();
      return;
    }
    std::vector<FileClock> clocks = first_clocks();
    align_years(clocks, rotations_, messenger_);
    CommonClock common = common_clock(clocks, options_, messenger_);
    base_ = std::move(common.base);
    bool knows_all_names = true;
    for (std::size_t file = 0; file < parts_.size(); ++file) {
      if (cursors_[file].is_spent()) continue;
      cursors_[file].conversion = common.conversions[file];
      order_.push({next_time(file), file, file});
      knows_all_names = knows_all_names && parts_[file].splitter->has_header();
    }
    if (knows_all_names) require_names();
  }

  /// An empty file has none.
  [[nodiscard]] std::vector<FileClock> first_clocks() const {
    std::vector<FileClock> clocks(parts_.size());
    for (std::size_t file = 0; file < parts_.size(); ++file) {
      const Reader& reader = *parts_[file].reader;
      const auto& [path, batch, row, conversion] = cursors_[file];
      clocks[file].file = path == "-" ? "<stdin>" : path;
      if (batch != nullptr) clocks[file].sample = {batch->times, batch->size};
      if (batch != nullptr || reader.omissions().unchosen_rows > 0) {
        clocks[file].base = reader.time_base();
        clocks[file].omits_year = parts_[file].bindings->clock_omits_year();
      }
    }
    return clocks;
  }

  void start_again(std::size_t file, int year) {
    Cursor& cursor = cursors_[file];
    if (std::error_code unknown;
        cursor.path == "-" || !std::filesystem::is_regular_file(cursor.path, unknown)) {
      parts_[file].messenger->fail(
          Messenger::kNoLine,
          "it seems to start in the year after --year, but a pipe cannot be read again as that; "
          "give it as a file");
    }
    ReadOptions options = options_;
    options.dialect.year = year;
    parts_[file] = open_part(cursor.path, schema_, options);
    cursor.batch = parts_[file].reader->next();
  }

  void read_on(std::size_t file) {
    Cursor& cursor = cursors_[file];
    cursor.batch = parts_[file].reader->next();
    cursor.row = 0;
    cursor.batch != nullptr ? order_.postpone(next_time(file)) : order_.pop();
  }

  [[nodiscard]] Ticks next_time(std::size_t file) const {
    const Cursor& cursor = cursors_[file];
    const std::optional<Ticks> time = cursor.conversion(cursor.batch->times[cursor.row]);
    if (!time) refuse_time(file);
    return *time;
  }

  [[noreturn]] void refuse_time(std::size_t file) const {
    const Cursor& cursor = cursors_[file];
    const TimeBase& own = parts_[file].reader->time_base();
    const bool has_unit = own.unit || own.kind == TimeBase::Kind::Dates;
    parts_[file].messenger->fail(
        cursor.batch->lines[cursor.row],
        fmt::format("clock {}: {} {}", excerpt(own.field),
                    format_time(own, cursor.batch->times[cursor.row]),
                    has_unit ? "is more than 292 years from the earliest time of the merged files"
                             : "cannot be kept exactly on one scale with the other files' times; "
                               "give the clock's unit with --time-unit"));
  }

  void require_names() {
    if (!std::exchange(has_required_names_, true)) {
      inventory().bindings.require_all(Messenger::kNoLine);
    }
  }

  void warn_early() const {
    const Inventory all = inventory();
    all.bindings.warn_of_unseen(kRowsBeforeWarning);
    all.census.warn_of_unseen(kRowsBeforeWarning);
  }

  void conclude() {
    ended_ = true;
    if (batch_.first + omissions().unchosen_rows == 0) {
      return messenger_.warn(Messenger::kNoLine, "the trace has no rows");
    }
    require_names();
    if (batch_.first == 0) {
      return messenger_.warn(Messenger::kNoLine, "no row of the trace is chosen");
    }
    inventory().census.conclude();
  }

  Messenger messenger_;
  Rotations rotations_;
  Schema schema_;
  ReadOptions options_;
  std::vector<Part> parts_;
  std::vector<Cursor> cursors_;
  EarliestFirst<std::size_t> order_;
  TimeBase base_;
  bool started_ = false;
  bool has_required_names_ = false;
  bool warned_ = false;
  bool ended_ = false;
  std::exception_ptr fault_;

  ColumnStore store_;
  std::vector<Ticks> times_;
  std::vector<std::int64_t> lines_;
  Batch batch_;
};

}  // namespace

std::unique_ptr<Reader> open_merged(const std::string& name, const std::vector<std::string>& paths,
                                    Rotations rotations, const Schema& schema,
                                    const ReadOptions& options) {
  return std::make_unique<MergingReader>(name, paths, std::move(rotations), schema, options);
}

}  // namespace vigil::trace
