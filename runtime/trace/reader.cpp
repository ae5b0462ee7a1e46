// The readers' pipeline: bytes → text → window → cells → chosen rows → times and columns → batch.
// Most rows of a long trace go from text to batch at once (see Note: Lanes).
#include "vigil/trace/reader.h"

#include <exception>
#include <utility>

#include "vigil/trace/input/decode.h"
#include "vigil/trace/input/format.h"
#include "vigil/trace/order/reorder.h"
#include "vigil/trace/stream_reader.h"

namespace vigil::trace {
namespace {

bool orders_rows(const ReadOptions& options) { return options.sort || options.reorder; }

Part assemble(const std::string& name, std::unique_ptr<ByteSource> source, const Schema& schema,
              const ReadOptions& options) {
  const Messenger messenger(name, options.notify, options.surveyor);
  auto reader = std::make_unique<StreamReader>(messenger, std::move(source),
                                               wanted_by(options, schema), options);
  Part part = reader->stages();
  part.reader = orders_rows(options)
                    ? in_time_order(std::move(reader), schema.fields.size(), options, messenger)
                    : std::move(reader);
  return part;
}

}  // namespace

StreamReader::StreamReader(Messenger messenger, std::unique_ptr<ByteSource> source, Schema schema,
                           const ReadOptions& options, std::optional<Live> live)
    : messenger_(std::move(messenger)),
      schema_(std::move(schema)),
      options_(options),
      live_(std::move(live)),
      discards_(options.skips_bad_rows, messenger_, live_.has_value()),
      window_(decode(std::move(source), options, messenger_), messenger_),
      bindings_(schema_, messenger_, options.is_part),
      census_(schema_, bindings_, messenger_),
      format_(choose_format()),
      splitter_(open_splitter(format_, input())),
      table_(bindings_.slots().size(), options.batch_rows),
      rows_(table_, discards_),
      timeline_(input(), options),
      converter_(input(), options.batch_rows),
      express_({input(), *splitter_, rows_, timeline_, converter_, census_}, options) {
  if (options.choice.where) sieve_.emplace(*options.choice.where, converter_, options.batch_rows);
  if (live_ && live_->keeps_rows_whole) whole_.emplace(options.batch_rows);
  if (live_) inherit(live_->heritage);
}

const Batch* StreamReader::next() {
  batch_.first += static_cast<RowNumber>(std::exchange(batch_.size, 0));
  while (batch_.size == 0 && !ended_ && !fault_) {
    if (rows_.rows_split() >= kRowsBeforeWarning && !std::exchange(warned_, true)) {
      warn_early(kRowsBeforeWarning);
    }
    if (express_.read(batch_)) break;
    // A fault in conversion is on an earlier row than one in splitting, and so replaces it.
    attempt([&] { split(); });
    attempt([&] { convert(); });
    if (ended_ && !fault_ && !live_) attempt([&] { conclude_trace(); });
  }
  if (batch_.size != 0) return &batch_;
  if (fault_) attempt([&] { window_.blame_damage(); });
  if (fault_) std::rethrow_exception(fault_);
  return nullptr;
}

bool StreamReader::has_seen(std::size_t field) const {
  if (!inherited_name(field).empty()) return true;
  const Bindings::Slot& slot = bindings_.slots()[field];
  return slot.role == Bindings::Role::OfEvents ? !census_.misses(field) : slot.name.has_value();
}

std::vector<std::string> StreamReader::absent_events() const {
  std::vector<std::string> absent = census_.absent();
  if (!live_) return absent;
  for (const std::string& event : live_->heritage.events) std::erase(absent, event);
  return absent;
}

Omissions StreamReader::omissions() const {
  Omissions all = discards_.counts();
  if (live_) all += live_->heritage.omissions;
  return all;
}

Input StreamReader::input() {
  return {window_, bindings_,        discards_,          messenger_,
          schema_, options_.dialect, options_.fast_path, live_ ? &live_->heritage : nullptr};
}

/// Waits for input only while it has no row, so that rows from a pipe are not held up.
void StreamReader::split() {
  table_.rows = banners_ = 0;
  table_.gaps.clear();
  for (;;) {
    table_.arena.clear();
    const std::size_t done = splitter_->split(window_.text(), table_);
    window_.consume(done);
    if (done != 0) express_.close();
    if (table_.rows != 0) {
      banners_ = count_banners();
      if (banners_ != table_.rows) bindings_.note_rows(table_);
      express_.note_table();
      if (options_.surveyor != nullptr) survey();
      return;
    }
    if (window_.has_ended()) break;
    window_.extend(splitter_->line());
    if (express_.is_due() && table_.gaps.empty()) return;
  }
  ended_ = true;
  splitter_->finish(window_.text());
}

void StreamReader::survey() {
  for (std::size_t row = 0; row < table_.rows; ++row) {
    std::vector<std::string> names;
    for (const RowName& name : splitter_->names_in_row(table_, row)) names.push_back(name.name);
    options_.surveyor->row(names);
  }
}

void StreamReader::convert() {
  rows_.begin();
  const auto refused = sieve_ ? sieve_->sift(rows_) : std::span<const std::size_t>();
  // With no rows the clock would settle on nothing, which is right only at the end.
  if (rows_.table().rows != 0 || (rows_.rows_split() == 0 && !rows_.fault())) {
    timeline_.read(rows_, refused, banners_);
  }
  if (!whole_) converter_.convert_all(rows_);
  timeline_.conclude(rows_, batch_.first);
  const CellTable& table = rows_.table();
  if (const std::optional<std::size_t> event = bindings_.event_slot()) {
    census_.take(table, converter_.columns()[*event], [&](std::size_t row) {
      return splitter_->names_in_row(table_, rows_.index(row));
    });
  }
  batch_ = {table.rows,    batch_.first,       whole_ ? whole_rows() : converter_.columns(),
            rows_.times(), table.lines.data(), rows_.numbers()};
  if (const std::optional<RowFault>& fault = rows_.fault()) {
    if (fault->is_late) throw Disorder(messenger_.error(rows_.line_at_fault(), fault->message));
    messenger_.fail(rows_.line_at_fault(), fault->message);
  }
}

void StreamReader::warn_early(RowNumber rows) {
  if (options_.is_part) return;
  bindings_.warn_of_unseen(rows);
  census_.warn_of_unseen(rows);
  converter_.warn_of_members(" in the first " + std::to_string(rows) + " rows");
}

void StreamReader::conclude_trace() {
  discards_.conclude(rows_kept());
  if (options_.is_part) return converter_.warn_of_members("");
  const std::int64_t unchosen = discards_.counts().unchosen_rows;
  if (rows_kept() + unchosen == 0) {
    messenger_.warn(Messenger::kNoLine, "the trace has no rows");
    return;
  }
  if (!splitter_->has_header()) bindings_.require_all(Messenger::kNoLine);
  if (rows_kept() == 0) {
    messenger_.warn(Messenger::kNoLine, "no row of the trace is chosen" + timeline_.extent());
    return;
  }
  converter_.warn_of_members("");
  census_.conclude();
}

Schema wanted_by(const ReadOptions& options, const Schema& schema) {
  if (options.batch_rows == 0) throw std::invalid_argument("a batch must have room for a row");
  Schema wanted = schema;
  wanted.clock.needed |= orders_rows(options) || options.choice.from || options.choice.to;
  const Dialect& dialect = options.dialect;
  if (dialect.layout.format != Format::Detect) wanted.layout = dialect.layout;
  if (!dialect.time_format.empty()) wanted.clock.format = dialect.time_format;
  if (!dialect.zone.empty()) wanted.clock.zone = dialect.zone;
  return wanted;
}

Part open_part(const std::string& path, const Schema& schema, ReadOptions options) {
  options.is_part = true;
  const std::string name = path == "-" ? "<stdin>" : path;
  return assemble(name, file_source(path, name), schema, options);
}

std::unique_ptr<Reader> open_source(const std::string& name, std::unique_ptr<ByteSource> source,
                                    const Schema& schema, const ReadOptions& options) {
  return assemble(name, std::move(source), schema, options).reader;
}

std::unique_ptr<Reader> open_file(const std::string& path, const Schema& schema,
                                  const ReadOptions& options) {
  const std::string name = path == "-" ? "<stdin>" : path;
  return open_source(name, file_source(path, name), schema, options);
}

std::unique_ptr<Reader> open_text(const std::string& name, std::string text, const Schema& schema,
                                  const ReadOptions& options) {
  return open_source(name, text_source(std::move(text)), schema, options);
}

}  // namespace vigil::trace
