// The readers' pipeline: bytes → text → window → cells → chosen rows → times and columns → batch.
// Most rows of a long trace go from text to batch at once (see Note: Lanes).
#include "vigil/trace/reader.h"

#include <exception>
#include <utility>

#include "vigil/trace/choice/sieve.h"
#include "vigil/trace/choice/timeline.h"
#include "vigil/trace/express/express.h"
#include "vigil/trace/fields/bindings.h"
#include "vigil/trace/fields/census.h"
#include "vigil/trace/fields/converter.h"
#include "vigil/trace/input/decode.h"
#include "vigil/trace/input/format.h"
#include "vigil/trace/input/window.h"
#include "vigil/trace/messenger.h"
#include "vigil/trace/order/part.h"
#include "vigil/trace/order/reorder.h"

namespace vigil::trace {
namespace {

bool orders_rows(const ReadOptions& options) { return options.sort || options.reorder; }

class StreamReader final : public Reader {
 public:
  StreamReader(Messenger messenger, std::unique_ptr<ByteSource> source, Schema schema,
               const ReadOptions& options)
      : messenger_(std::move(messenger)),
        schema_(std::move(schema)),
        options_(options),
        discards_(options.skips_bad_rows, messenger_),
        window_(decode(std::move(source), options, messenger_), messenger_),
        bindings_(schema_, messenger_, options.is_part),
        census_(schema_, bindings_, messenger_),
        splitter_(open_splitter(input(), options.is_part)),
        table_(bindings_.slots().size(), options.batch_rows),
        rows_(table_, discards_),
        timeline_(input(), options),
        converter_(input(), options.batch_rows),
        express_({input(), *splitter_, rows_, timeline_, converter_, census_}, options) {
    if (options.choice.where) sieve_.emplace(*options.choice.where, converter_, options.batch_rows);
  }

  const Batch* next() override {
    batch_.first += static_cast<RowNumber>(std::exchange(batch_.size, 0));
    while (batch_.size == 0 && !ended_ && !fault_) {
      if (rows_.rows_split() >= kRowsBeforeWarning && !std::exchange(warned_, true)) warn_early();
      if (express_.read(batch_)) break;
      // A fault in conversion is on an earlier row than one in splitting, and so replaces it.
      attempt([&] { split(); });
      attempt([&] { convert(); });
      if (ended_ && !fault_) attempt([&] { conclude(); });
    }
    if (batch_.size != 0) return &batch_;
    if (fault_) attempt([&] { window_.blame_damage(); });
    if (fault_) std::rethrow_exception(fault_);
    return nullptr;
  }

  [[nodiscard]] const TimeBase& time_base() const override { return timeline_.time_base(); }

  [[nodiscard]] bool has_seen(std::size_t field) const override {
    const Bindings::Slot& slot = bindings_.slots()[field];
    return slot.role == Bindings::Role::OfEvents ? !census_.misses(field) : slot.name.has_value();
  }

  [[nodiscard]] std::vector<std::string> absent_events() const override { return census_.absent(); }
  [[nodiscard]] Omissions omissions() const override { return discards_.counts(); }

  [[nodiscard]] Part stages() const {
    return {nullptr, &messenger_, splitter_.get(), &bindings_, &census_};
  }

 private:
  Input input() {
    return {window_, bindings_,        discards_,         messenger_,
            schema_, options_.dialect, options_.fast_path};
  }

  template <class Step>
  void attempt(Step step) {
    try {
      step();
    } catch (const Error&) {
      fault_ = std::current_exception();
    }
  }

  /// Waits for input only while it has no row, so that rows from a pipe are not held up.
  void split() {
    table_.rows = 0;
    table_.gaps.clear();
    for (;;) {
      table_.arena.clear();
      const std::size_t done = splitter_->split(window_.text(), table_);
      window_.consume(done);
      if (done != 0) express_.close();
      if (table_.rows != 0) {
        bindings_.note_rows(table_);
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

  void survey() {
    for (std::size_t row = 0; row < table_.rows; ++row) {
      std::vector<std::string> names;
      for (const RowName& name : splitter_->names_in_row(table_, row)) names.push_back(name.name);
      options_.surveyor->row(names);
    }
  }

  void convert() {
    rows_.begin();
    const auto refused = sieve_ ? sieve_->sift(rows_) : std::span<const std::size_t>();
    // With no rows the clock would settle on nothing, which is right only at the end.
    if (rows_.table().rows != 0 || (rows_.rows_split() == 0 && !rows_.fault())) {
      timeline_.read(rows_, refused);
    }
    converter_.convert_all(rows_);
    timeline_.conclude(rows_, batch_.first);
    const CellTable& table = rows_.table();
    if (const std::optional<std::size_t> event = bindings_.event_slot()) {
      census_.take(table, converter_.columns()[*event], [&](std::size_t row) {
        return splitter_->names_in_row(table_, rows_.index(row));
      });
    }
    batch_ = {table.rows,    batch_.first,       converter_.columns(),
              rows_.times(), table.lines.data(), rows_.numbers()};
    if (const std::optional<RowFault>& fault = rows_.fault()) {
      if (fault->is_late) throw Disorder(messenger_.error(rows_.line_at_fault(), fault->message));
      messenger_.fail(rows_.line_at_fault(), fault->message);
    }
  }

  void warn_early() {
    if (options_.is_part) return;
    bindings_.warn_of_unseen(kRowsBeforeWarning);
    census_.warn_of_unseen(kRowsBeforeWarning);
    converter_.warn_of_members(" in the first " + std::to_string(kRowsBeforeWarning) + " rows");
  }

  void conclude() {
    discards_.conclude(batch_.first);
    if (options_.is_part) return converter_.warn_of_members("");
    const std::int64_t unchosen = discards_.counts().unchosen_rows;
    if (batch_.first + unchosen == 0) {
      messenger_.warn(Messenger::kNoLine, "the trace has no rows");
      return;
    }
    if (!splitter_->has_header()) bindings_.require_all(Messenger::kNoLine);
    if (batch_.first == 0) {
      messenger_.warn(Messenger::kNoLine, "no row of the trace is chosen" + timeline_.extent());
      return;
    }
    converter_.warn_of_members("");
    census_.conclude();
  }

  Messenger messenger_;
  Schema schema_;
  ReadOptions options_;
  Discards discards_;
  Window window_;
  Bindings bindings_;
  Census census_;
  std::unique_ptr<Splitter> splitter_;
  CellTable table_;
  Selection rows_;
  Timeline timeline_;
  Converter converter_;
  std::optional<Sieve> sieve_;
  Express express_;
  Batch batch_;
  bool warned_ = false;
  bool ended_ = false;
  std::exception_ptr fault_;
};

Part assemble(const std::string& name, std::unique_ptr<ByteSource> source, const Schema& schema,
              const ReadOptions& options) {
  if (options.batch_rows == 0) throw std::invalid_argument("a batch must have room for a row");
  const Messenger messenger(name, options.notify, options.surveyor);
  Schema wanted = schema;
  wanted.clock.needed |= orders_rows(options) || options.choice.from || options.choice.to;
  const Dialect& dialect = options.dialect;
  if (dialect.layout.format != Format::Detect) wanted.layout = dialect.layout;
  if (!dialect.time_format.empty()) wanted.clock.format = dialect.time_format;
  if (!dialect.zone.empty()) wanted.clock.zone = dialect.zone;
  auto reader = std::make_unique<StreamReader>(messenger, std::move(source), wanted, options);
  Part part = reader->stages();
  part.reader = orders_rows(options)
                    ? in_time_order(std::move(reader), schema.fields.size(), options, messenger)
                    : std::move(reader);
  return part;
}

}  // namespace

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
