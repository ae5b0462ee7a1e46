#include "vigil/mine_table/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "vigil/mine_table/coder.h"
#include "vigil/mine_table/looks.h"
#include "vigil/mine_table/source.h"
#include "vigil/mine_table/spelling.h"
#include "vigil/mine_table/typing.h"
#include "vigil/mine_table/words.h"
#include "vigil/trace/clock/clock_names.h"
#include "vigil/trace/fields/convert.h"
#include "vigil/trace/fields/numeral.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

using ClockSource = trace::ClockRequest::Source;
using ClockKind = trace::TimeBase::Kind;

/// How the start of a trace was read.
struct Trial {
  std::size_t rows = 0;
  std::optional<trace::Error> error;
  bool steps_back = false;
  trace::TimeBase base;
};

bool has_only_numerals(const Column& column) {
  return std::ranges::all_of(column.values, [](const Datum& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text == nullptr || stands_for_no_number(value) ||
           trace::classify_numeral(trace::trim(*text)) != trace::Numeral::None;
  });
}

bool only_rises(const Column& column, std::size_t rows) {
  for (std::size_t row = 1; row < rows; ++row) {
    if (column.number(row) < column.number(row - 1)) return false;
  }
  return column.number(rows - 1) > column.number(0);
}

class Planner {
 public:
  Planner(const Survey& found, const LoadOptions& options) : found_(found), options_(options) {
    reading_ = {.skips_bad_rows = options.reading.skips_bad_rows,
                .dialect = options.reading.dialect};
    reading_.dialect.layout = plan_.schema.layout = found.layout;
    plan_.schema.clock.source = ClockSource::Rows;
    clock_ = options.clock.value_or(trace::ClockRequest());
    clock_.needed = true;
    if (options.time) clock_.fields = {*options.time};
    if (options.time_unit) clock_.unit = options.time_unit;
    if (!reading_.dialect.time_format.empty()) clock_.format = reading_.dialect.time_format;
    if (!reading_.dialect.zone.empty()) clock_.zone = reading_.dialect.zone;
  }

  Plan plan() && {
    if (found_.first == nullptr) return std::move(plan_);
    choose_fields();
    const std::vector<Column> sample = read_sample();
    choose_clock(sample);
    for (const Column& column : sample) choose_type(column);
    settle_numerals();
    return std::move(plan_);
  }

 private:
  Trial attempt(const trace::Schema& schema,
                const std::function<void(const trace::Batch&)>& take = {}) const {
    constexpr std::size_t kRows = 4096;
    Trial trial;
    try {
      const std::unique_ptr<trace::Reader> reader = open_reader(*found_.first, schema, reading_);
      for (const trace::Batch* batch = nullptr;
           trial.rows < kRows && (batch = reader->next()) != nullptr;) {
        trial.rows += batch->size;
        trial.base = reader->time_base();
        if (take) take(*batch);
      }
    } catch (const trace::Error& error) {
      trial.steps_back = is_step_back(error);
      if (!trial.steps_back) trial.error = error;
    }
    return trial;
  }

  void leave_out(const std::string& name, Role role, std::string reason) {
    plan_.unread.push_back({.name = name, .role = role, .reason = std::move(reason)});
  }

  void note(const std::string& text) { plan_.notes.push_back(trace::printable(text)); }

  void choose_fields() {
    if (found_.has_more_names)
      note(fmt::format("only the first {} fields are mined", Survey::kMostNames));
    if (found_.layout.format != options_.reading.dialect.layout.format) {
      note(name_of(*found_.first) +
           " is a text log of no known format, so its 'lines' declaration is a guess; give another "
           "with --lines");
    }
    for (const std::string& name : found_.names) {
      if (found_.repeated.contains(name)) {
        leave_out(name, Role::Unusable, "two fields have this name");
        note("two fields are named " + trace::excerpt(name) + ", so neither is mined");
      } else if (std::ranges::count(options_.roles.ignored, name) != 0) {
        leave_out(name, Role::Ignored, "as asked");
      } else {
        wanted_.fields.push_back({.name = name, .optional = true});
      }
    }
  }

  /// A fault only ends the sample. The reading of the whole trace reports it.
  std::vector<Column> read_sample() {
    std::vector<Coder> coders(wanted_.fields.size());
    rows_ = attempt(wanted_, [&](const trace::Batch& batch) {
              for (std::size_t i = 0; i < coders.size(); ++i)
                coders[i].add(batch.columns[i], batch.size);
            }).rows;
    std::vector<Column> columns;
    columns.reserve(coders.size());
    for (std::size_t i = 0; i < coders.size(); ++i)
      columns.push_back(std::move(coders[i]).finish(wanted_.fields[i].name));
    return columns;
  }

  [[nodiscard]] Trial try_clock(const std::vector<std::string>& fields) const {
    trace::ClockRequest clock = clock_;
    clock.source = fields.empty() ? ClockSource::Detect : ClockSource::Fields;
    clock.fields = fields;
    return attempt({{}, clock});
  }

  void adopt_clock(const Trial& trial, std::string reason) {
    std::vector<std::string> fields = {trial.base.field};
    // A clock that is joined from a date and a time is named by both.
    if (const std::size_t comma = fields[0].find(", ");
        comma != std::string::npos && std::ranges::count(found_.names, fields[0]) == 0) {
      fields = {fields[0].substr(0, comma), fields[0].substr(comma + 2)};
    }
    plan_.schema.clock = clock_;
    plan_.schema.clock.source = ClockSource::Fields;
    if (clock_.fields.size() < 2) plan_.schema.clock.fields = fields;
    plan_.sorts = trial.steps_back && !options_.reading.reorder;
    clock_reason_ = std::move(reason);
  }

  void choose_clock(const std::vector<Column>& sample) {
    if (options_.time == "rows") return;
    if (options_.clock && options_.clock->source == ClockSource::Rows) return;
    const Trial usual = try_clock(clock_.fields);
    const bool is_asked = !clock_.fields.empty() || clock_.unit || !clock_.format.empty();
    if (usual.error && usual.rows == 0) {
      if (is_asked) throw trace::Error(*usual.error);
      note(std::string("time is counted in rows, until --time or --time-format mends this: ") +
           usual.error->what());
    } else if (usual.base.kind == ClockKind::Rows) {
      find_other_clock(sample);
    } else if (!is_asked && usual.steps_back && usual.base.kind == ClockKind::Numbers &&
               !usual.base.unit && usual.base.field.size() == 1) {
      // It may well be a temperature, and to sort by that would scramble the trace.
      note(fmt::format(
          "{} goes down as well as up, so it is not taken for the clock; if it is, pass --time {}",
          trace::excerpt(usual.base.field), usual.base.field));
      find_other_clock(sample);
    } else {
      adopt_clock(usual, !clock_.fields.empty() ? "as asked" : "it has a clock's usual name");
    }
  }

  /// Dates need no particular name. Numbers must only rise, and be named for time.
  [[nodiscard]] bool may_be_clock(const Column& column) const {
    if (rows_ == 0 || column.missing != 0 || (column.is_coded() && column.values.size() < 3))
      return false;
    if (column.type == Type::Text) {
      return std::ranges::count_if(std::get<std::string>(column.values[1]),
                                   [](char c) { return c >= '0' && c <= '9'; }) >= 5;
    }
    if (column.type != Type::Number) return false;
    if (column.number(0) >= 9e8 &&
        has_word(column.name, {"at", "date", "created", "timestamp", "stamp", "epoch"}))
      return true;
    const bool is_named =
        trace::unit_in_name(column.name) ||
        has_word(column.name, {"time", "timestamp", "stamp", "ts", "epoch", "clock", "uptime",
                               "elapsed", "tick", "ticks", "millis", "micros", "seconds", "ms"});
    const bool often_moves = !column.is_coded() || column.values.size() * 50 > rows_;
    return is_named && often_moves && rows_ >= 8 && only_rises(column, rows_);
  }

  /// One that is in order is preferred. Dates that are out of order may be those of birth, so
  /// they must speak of time, or mostly rise.
  void find_other_clock(const std::vector<Column>& sample) {
    std::optional<Trial> best;
    std::size_t trials = 0;
    for (const Column& column : sample) {
      if (!may_be_clock(column) || ++trials > 8 || !spell_field(column.name)) continue;
      const Trial trial = try_clock({column.name});
      if (trial.error || trial.rows == 0) continue;
      if (column.type == Type::Text && trial.base.kind != ClockKind::Dates) continue;
      if (trial.steps_back && (best || !may_be_sorted_by(column))) continue;
      best = trial;
      if (!trial.steps_back) break;
    }
    if (!best) return;
    const bool holds_dates = best->base.kind == ClockKind::Dates || best->steps_back;
    adopt_clock(*best, holds_dates ? "it holds dates" : "it is named for time, and only rises");
    note(trace::excerpt(best->base.field) + " is taken for the clock, since " + clock_reason_ +
         "; --time names another");
  }

  [[nodiscard]] bool may_be_sorted_by(const Column& column) const {
    std::size_t falls = 0;
    for (std::size_t row = 1; row < rows_; ++row)
      falls += column.at(row) < column.at(row - 1) ? 1 : 0;
    return 3 * falls < rows_ ||
           has_word(column.name, {"time", "timestamp", "datetime", "stamp", "ts", "at"});
  }

  [[nodiscard]] bool is_asked_for(const std::string& name) const {
    const RoleOptions& roles = options_.roles;
    std::vector<std::string> asked = roles.kept;
    if (roles.event) asked.push_back(*roles.event);
    for (const std::vector<std::string>& key : roles.keys)
      asked.insert(asked.end(), key.begin(), key.end());
    return std::ranges::count(asked, trace::fold_name(name), trace::fold_name) != 0;
  }

  void choose_type(const Column& column) {
    const auto is_it = [&](const std::string& field) { return field == column.name; };
    const auto is_its_member = [&](const std::string& name) {
      return name.starts_with(column.name + '.');
    };
    if (std::ranges::any_of(plan_.schema.clock.fields, is_it)) {
      leave_out(column.name, Role::Clock, clock_reason_);
    } else if (column.role == Role::Unusable) {
      if (std::ranges::none_of(found_.names, is_its_member))
        leave_out(column.name, column.role, column.reason);
    } else if (starts_as_free_text(column) && !is_asked_for(column.name)) {
      leave_out(column.name, Role::FreeText,
                "it has thousands of values");  // It would fill the memory.
    } else if (column.type == Type::Text && !has_only_numerals(column)) {
      plan_.schema.fields.push_back(
          {.name = column.name, .type = trace::FieldType::Text, .optional = true});
    } else {
      plan_.schema.fields.push_back({.name = column.name, .optional = true, .compared = true});
    }
  }

  /// A reader refuses a field whose commas or points could mean two things.
  void settle_numerals() {
    if (attempt({plan_.schema.fields}).rows >= rows_) return;
    std::erase_if(plan_.schema.fields, [&](const trace::FieldRequest& field) {
      if (!field.compared) return false;
      const Trial alone = attempt({{field}});
      if (!alone.error || alone.rows >= rows_) return false;
      leave_out(field.name, Role::Unusable, "its numbers can be read in two ways");
      note(trace::excerpt(field.name) + " is not mined: " + alone.error->what());
      return true;
    });
  }

  const Survey& found_;
  const LoadOptions& options_;
  trace::ReadOptions reading_;
  trace::Schema wanted_;
  trace::ClockRequest clock_;  ///< As much as the user says of it.
  std::size_t rows_ = 0;       ///< Of the sample.
  std::string clock_reason_;
  Plan plan_;
};

}  // namespace

bool is_step_back(const trace::Error& error) {
  return std::string_view(error.what()).find("sort the trace with --sort") !=
         std::string_view::npos;
}

Plan plan_reading(const Survey& found, const LoadOptions& options) {
  return Planner(found, options).plan();
}

}  // namespace vigil::mine
