#include "vigil/trace/whole/recutter.h"

#include <algorithm>
#include <charconv>
#include <exception>
#include <utility>

#include "vigil/trace/csv/csv_splitter.h"
#include "vigil/trace/fields/census.h"
#include "vigil/trace/fields/converter.h"
#include "vigil/trace/json/json_splitter.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"
#include "vigil/trace/text/text_log.h"
#include "vigil/trace/whole/whole_rows.h"

namespace vigil::trace {
namespace {

void add_new_names(const std::vector<std::string>& more, std::vector<std::string>& names) {
  for (const std::string& name : more) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

void add_decimal_marks(const CsvHeritage& more, CsvHeritage& csv) {
  if (more.separator != csv.separator) return;
  csv.commas_are_decimal |= more.commas_are_decimal;
  csv.commas_group |= more.commas_group;
  csv.points_group |= more.points_group;
  add_new_names(more.columns_with_points, csv.columns_with_points);
  add_new_names(more.columns_with_commas, csv.columns_with_commas);
}

}  // namespace

/// Those of a StreamReader that come after its window, but for the clock and the choice of rows.
struct Recutter::Stages {
  Stages(Recutter& owner, std::string of_form, Heritage inherited)
      : form(std::move(of_form)),
        heritage(std::move(inherited)),
        messenger(
            "",
            [&owner](const Notice& notice) { owner.remarks_.push_back(owner.remark_of(notice)); }),
        discards(owner.options_.skips_bad_rows, messenger, true),
        no_text(text_source(""), messenger),
        bindings(owner.schema_, messenger, owner.has_begun_),
        census(owner.schema_, bindings, messenger),
        input{no_text,
              bindings,
              discards,
              messenger,
              owner.schema_,
              owner.options_.dialect,
              owner.options_.fast_path,
              &heritage},
        table(bindings.slots().size(), owner.options_.batch_rows),
        rows(table, discards),
        converter(input, table.capacity),
        missing(owner.width_ == owner.used_.size() ? 0 : 1, table.capacity),
        columns(owner.width_, missing.columns().empty() ? Column() : missing.columns()[0]) {
    no_text.extend(1);  // So no splitter waits for more.
    if (!missing.columns().empty())
      std::fill_n(missing.writer(0).tags, table.capacity, Tag::Missing);
    for (std::size_t i = 0; i < owner.used_.size(); ++i) {
      columns[owner.used_[i]] = converter.columns()[i];
    }
  }

  std::string form;
  Heritage heritage;
  Messenger messenger;
  Discards discards;
  Window no_text;
  Bindings bindings;
  Census census;
  Input input;
  CellTable table;
  Selection rows;
  Converter converter;
  ColumnStore missing;
  std::vector<Column> columns;
  std::unique_ptr<Splitter> splitter;
};

Recutter::Recutter(const Schema& schema, std::span<const std::size_t> used,
                   const ReadOptions& options, std::vector<std::string> names_seen)
    : schema_{{}, {.source = ClockRequest::Source::Rows}, {}, 0, schema.layout},
      used_(used.begin(), used.end()),
      width_(schema.fields.size()),
      options_{.batch_rows = options.batch_rows,
               .fast_path = options.fast_path,
               .skips_bad_rows = options.skips_bad_rows,
               .dialect = options.dialect},
      names_seen_(std::move(names_seen)) {
  if (options.dialect.layout.format != Format::Detect) schema_.layout = options.dialect.layout;
  options_.dialect.header_line = 0;  // Each text is known to be a row, so there is no guessing.
  const bool has_types = std::ranges::any_of(used, [&](std::size_t field) {
    return !schema.fields[field].events.empty() ||
           (field == schema.event_field && !schema.events.empty());
  });
  if (has_types) {
    auto place = std::ranges::find(used_, schema.event_field);
    if (place == used_.end()) place = used_.insert(place, schema.event_field);
    schema_.event_field = static_cast<std::size_t>(place - used_.begin());
    schema_.events = schema.events;
  }
  for (const std::size_t field : used_) schema_.fields.push_back(schema.fields[field]);
}

Recutter::~Recutter() = default;

void Recutter::open(const std::string& form) {
  if (stages_ && stages_->form == form) return;
  RowForm fresh = form_in(form);
  const std::vector<std::string> names_before = names_read();
  if (stages_) {
    Heritage legacy;
    stages_->splitter->bequeath(legacy);
    if (legacy.csv && fresh.csv) add_decimal_marks(*legacy.csv, *fresh.csv);
    add_new_names(names_before, names_seen_);
  }
  has_all_rows_ = !has_begun_;
  auto stages = std::make_unique<Stages>(*this, form, Heritage{fresh.format, fresh.csv});
  const Input& input = stages->input;
  if (fresh.csv) {
    stages->splitter = open_csv_rows(input, *fresh.csv);
  } else {
    stages->splitter =
        fresh.format == Format::Json ? open_json_rows(input) : open_text_log(fresh.format, input);
  }
  if (!stages->splitter->has_header()) {
    std::erase_if(names_seen_, [&](const auto& name) { return !input.bindings.matches(name); });
    if (!names_seen_.empty()) input.bindings.offer(names_seen_, Messenger::kNoLine);
  }
  stages_ = std::move(stages);
  for (const Bindings::Slot& slot : input.bindings.slots()) {
    if (!has_begun_ || !fresh.csv || slot.name || slot.role != Bindings::Role::Required) continue;
    input.messenger.warn(Messenger::kNoLine,
                         "the header now lacks " + excerpt(slot.wanted) + ", so it is missing");
  }
}

std::optional<Recutter::Remark> Recutter::prepare(const std::string& form) {
  try {
    open(form);
    return std::nullopt;
  } catch (const Error& error) {
    return remark_of({Notice::Level::Warning, error.what()});
  }
}

std::optional<Recutter::Remark> Recutter::cut(const Sheet& sheet, const Take& take) {
  std::optional<Remark> fault = prepare(sheet.form());
  if (fault) return fault;
  has_begun_ = true;
  sheet_ = &sheet;
  first_line_ = stages_->splitter->line();
  try {
    for (std::string_view text = sheet.text(); !text.empty();) cut_table(text, take);
  } catch (const Error& error) {
    fault = remark_of({Notice::Level::Warning, error.what()});
  }
  sheet_ = nullptr;
  return fault;
}

void Recutter::cut_table(std::string_view& text, const Take& take) {
  Stages& stages = *stages_;
  CellTable& split = stages.table;
  split.rows = 0;
  split.gaps.clear();
  split.arena.clear();
  std::exception_ptr fault;
  try {
    const std::size_t done = stages.splitter->split(text, split);
    text.remove_prefix(done);
    if (done == 0) stages.messenger.fail(stages.splitter->line(), "the row cannot be split");
  } catch (const Error&) {
    fault = std::current_exception();
  }
  stages.bindings.note_rows(split);
  stages.rows.begin();
  stages.converter.convert_all(stages.rows);
  const CellTable& table = stages.rows.table();
  if (const std::optional<std::size_t> event = stages.bindings.event_slot()) {
    stages.census.take(table, stages.converter.columns()[*event], [&](std::size_t row) {
      return stages.splitter->names_in_row(split, stages.rows.index(row));
    });
  }
  places_.resize(table.rows);
  for (std::size_t row = 0; row < table.rows; ++row) {
    places_[row] = sheet_->place_of(table.lines[row] - first_line_);
  }
  if (!places_.empty()) take(stages.columns, places_);
  // A fault in conversion is on an earlier row than one in splitting.
  if (const std::optional<RowFault>& bad = stages.rows.fault()) {
    stages.messenger.fail(stages.rows.line_at_fault(), bad->message);
  }
  if (fault) std::rethrow_exception(fault);
}

/// A messenger with no name starts with `:LINE: ` or `: `, and its lines are the splitter's own.
Recutter::Remark Recutter::remark_of(const Notice& notice) const {
  const std::string& text = notice.message;
  std::int64_t line = Messenger::kNoLine;
  std::from_chars(text.data() + 1, text.data() + text.size(), line);
  Remark remark{{notice.level, text.substr(text.find(' ') + 1)}, std::nullopt};
  if (sheet_ != nullptr && line >= first_line_) remark.place = sheet_->place_of(line - first_line_);
  return remark;
}

std::optional<std::string> Recutter::misspelling() const {
  if (!stages_ || stages_->splitter->has_header() || stages_->table.rows == 0) return std::nullopt;
  std::vector<std::string> unread;
  for (RowName& each : stages_->splitter->names_in_row(stages_->table, stages_->table.rows - 1)) {
    if (!stages_->bindings.source_of(each.name)) unread.push_back(std::move(each.name));
  }
  for (const Bindings::Slot& slot : stages_->bindings.slots()) {
    if (slot.name || slot.role != Bindings::Role::Required) continue;
    const std::optional<std::string> nearest = nearest_name(slot.wanted, unread);
    if (!nearest) continue;
    return "there is no field " + excerpt(slot.wanted) + suggestion(*nearest) +
           "\n  help: if other rows have it, declare it: field " +
           printable(as_written(slot.wanted)) + ";";
  }
  return std::nullopt;
}

void Recutter::warn_of_unseen(std::int64_t rows) {
  if (!stages_) return;
  if (!stages_->splitter->has_header()) stages_->bindings.warn_of_unseen(rows);
  if (has_all_rows_) stages_->census.warn_of_unseen(rows);
}

const std::string* Recutter::lacking_field() const {
  const std::span<const Bindings::Slot> slots = stages_->bindings.slots();
  for (std::size_t field = 0; field < slots.size(); ++field) {
    const Bindings::Slot& slot = slots[field];
    // A header was judged when it came.
    const bool is_due = slot.role == Bindings::Role::Required ? !stages_->splitter->has_header()
                                                              : stages_->census.misses(field);
    if (is_due && !slot.name) return &slot.wanted;
  }
  return nullptr;
}

std::optional<std::string> Recutter::conclude() {
  if (!stages_) return std::nullopt;
  const std::string* const lacking = lacking_field();
  if (lacking == nullptr && !has_all_rows_) return std::nullopt;
  try {
    if (!stages_->splitter->has_header()) stages_->bindings.require_all(Messenger::kNoLine);
    stages_->census.conclude();
  } catch (const Error& error) {
    Remark remark = remark_of({Notice::Level::Warning, error.what()});
    if (lacking != nullptr) return remark.notice.message;
    remarks_.push_back(std::move(remark));
  }
  return lacking != nullptr ? std::optional("there is no field " + excerpt(*lacking))
                            : std::nullopt;
}

std::vector<Recutter::Remark> Recutter::take_remarks() { return std::exchange(remarks_, {}); }

std::vector<std::string> Recutter::names_read() const {
  std::vector<std::string> names;
  if (!stages_) return names;
  for (const Bindings::Slot& slot : stages_->bindings.slots()) {
    if (slot.name) names.push_back(*slot.name);
  }
  return names;
}

std::vector<std::string> Recutter::absent_events() const {
  return stages_ && has_all_rows_ ? stages_->census.absent() : std::vector<std::string>();
}

}  // namespace vigil::trace
