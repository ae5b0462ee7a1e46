// Chains the readers of a log's generations (see Note: Generations).
#include "vigil/live/log/open_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/live/log/lack.h"
#include "vigil/live/log/mark.h"
#include "vigil/live/log/notices.h"
#include "vigil/live/log/raw_file.h"
#include "vigil/live/log/whole_lines.h"
#include "vigil/trace/generation.h"
#include "vigil/trace/order/merged_line.h"

namespace vigil::live {
namespace {

using namespace log;
using trace::Batch;
using trace::Messenger;

constexpr std::size_t kMostCarried = std::size_t{64} << 10;
/// The lines of later generations have no room for a greater number.
constexpr std::uint64_t kLastPosition = INT64_MAX >> trace::kBitsOfLine;

class Chain final : public Source {
 public:
  Chain(const std::string& name, std::unique_ptr<Log> log, const Terms& terms,
        std::optional<Mark> mark)
      : messenger_(name, terms.reading.notify),
        terms_(terms),
        notices_(terms.reading.notify),
        log_(std::move(log)),
        phase_(mark ? Phase::Seeking : Phase::Starting),
        mark_(std::move(mark).value_or(Mark{})),
        heritage_(mark_.legacy),
        rows_(mark_.legacy.rows),
        base_(heritage_.time_base()) {
    terms_.reading.notify = [this](const trace::Notice& notice) { notices_.hear(notice); };
  }

  const Batch* next() override {
    try {
      while (!has_ended_) {
        if (!reader_) open_generation();
        const Batch* const batch = read();
        if (batch == nullptr) {
          close_generation();
        } else if (const std::size_t old = rows_handed_before(*batch); old < batch->size) {
          return hand_over(*batch, old);
        }
      }
    } catch (const Dry&) {
      has_ended_ = true;
    }
    return nullptr;
  }

  [[nodiscard]] const trace::TimeBase& time_base() const override { return base_; }

  [[nodiscard]] bool has_seen(std::size_t field) const override {
    if (is_abreast()) return reader_->has_seen(field);
    const std::vector<std::string>& names = mark_.legacy.names;
    return field < names.size() && !names[field].empty();
  }

  [[nodiscard]] std::vector<std::string> absent_events() const override {
    if (is_abreast()) return reader_->absent_events();
    std::vector<std::string> absent = terms_.schema.events;
    for (const std::string& event : mark_.legacy.events) std::erase(absent, event);
    return absent;
  }

  [[nodiscard]] trace::Omissions omissions() const override {
    return is_abreast() ? reader_->omissions() : mark_.legacy.omissions;
  }

  [[nodiscard]] std::string mark() const override { return to_json(place()); }

  [[nodiscard]] std::uint64_t backlog() const override { return log_->backlog(); }

  void conclude() override {
    const std::string_view rest = lines_ ? lines_->held() : "";
    if (rest.find_first_not_of(" \t\r") != std::string_view::npos &&
        rest.find('\n') == std::string_view::npos && backlog() == 0 && !has_told_of_line_) {
      messenger_.note("the last line has no line break yet, and is not checked: " +
                      trace::excerpt(rest));
    }
    if (is_abreast()) notices_.hear_once([&] { reader_->conclude(true); });
    if (const auto lack = lack_in(place().legacy, terms_.schema)) {
      messenger_.fail(Messenger::kNoLine, *lack);
    }
  }

 private:
  enum class Phase : std::uint8_t {
    Starting,   ///< There has been no generation.
    Seeking,    ///< For the mark's.
    Replaying,  ///< Its rows, up to the mark.
    Doubting,   ///< It is gone, and no row has shown that what follows is the same log.
    Reading,
  };

  /// Whether the reader stands after the last row that was handed over. If not, the mark does.
  [[nodiscard]] bool is_abreast() const { return reader_ && phase_ == Phase::Reading; }

  [[nodiscard]] Mark place() const {
    Mark mark = mark_;
    if (is_abreast()) {
      mark = {generation_,       log_->identity(), carried_,   reader_->opening(),
              reader_->legacy(), last_line_,       last_time_, notices_.told_line()};
    } else if (phase_ == Phase::Starting) {
      mark.identity = log_->identity();
    }
    return mark;
  }

  void resume() {
    const bool has_begun = !mark_.identity.fingerprint.empty();
    generation_ = mark_.generation;
    if (log_->find(mark_.identity)) {
      heritage_ = mark_.opening;
      carried_ = mark_.carried;
      phase_ = mark_.legacy.rows > heritage_.rows ? Phase::Replaying : Phase::Reading;
      if (phase_ != Phase::Replaying) return;
      notices_.mute(mark_.last_line);
      if (log_->is_pipe()) {
        messenger_.note(
            fmt::format("the input starts as the last did, so it is taken to be sent "
                        "again, and is skipped up to line {}",
                        mark_.last_line));
      }
      return;
    }
    if (has_begun) ++generation_;
    phase_ = has_begun ? Phase::Doubting : Phase::Starting;
    log_->advance();
  }

  void open_generation() {
    const bool is_resuming = phase_ == Phase::Seeking;
    is_resuming ? resume() : log_->advance();
    if (phase_ == Phase::Starting) {
      mark_.identity = log_->identity();
      phase_ = Phase::Reading;
    }
    last_line_ = 0;
    opened_ = std::chrono::steady_clock::now();
    notices_.begin(log_->name(),
                   is_resuming && generation_ == mark_.generation ? mark_.told_line : 0);
    lines_.emplace(*log_, *terms_.waiter, carried_, [this] { before_wait(); });
    reader_ =
        trace::open_generation(log_->name(), lines_->feed(), log_->is_pipe(), terms_.schema,
                               terms_.reading, heritage_, terms_.timeless, terms_.keeps_rows_whole);
  }

  void close_generation() {
    has_ended_ = log_->ending() == Ending::Final;
    if (phase_ == Phase::Replaying) {
      messenger_.warn(Messenger::kNoLine,
                      fmt::format("{} ends before line {}, up to which it has been checked",
                                  log_->name(), mark_.last_line));
      notices_.mute(std::nullopt);
      phase_ = Phase::Doubting;
      heritage_ = mark_.legacy;
    } else {
      has_ended_ ? reader_->conclude(true) : warn_of_lacks();
      heritage_ = reader_->legacy();
      if (heritage_.rows == 0) base_ = reader_->time_base();
      mark_ = place();
    }
    carry(lines_->held());
    reader_.reset();
    lines_.reset();
    ++generation_;
  }

  void carry(std::string_view half_line) {
    const bool goes_on = log_->ending() == Ending::Copied && half_line.size() <= kMostCarried;
    carried_ = goes_on ? half_line : "";
    if (half_line.empty()) return;
    messenger_.warn(Messenger::kNoLine,
                    goes_on ? "the file was truncated within a line, which is read as going on at "
                              "its new start: " +
                                  trace::excerpt(half_line)
                            : "a half-written line is left out: " + trace::excerpt(half_line));
  }

  const Batch* read() {
    try {
      return reader_->next();
    } catch (const trace::Disorder& disorder) {
      if (phase_ != Phase::Doubting) throw;
      const Ticks last = mark_.legacy.last_kept.value_or(0) - mark_.legacy.first_kept.value_or(0);
      Messenger(log_->name(), nullptr)
          .fail(disorder.line,
                fmt::format("this is not the log that the checkpoint is of, since it starts before "
                            "{}, where that left off; to check it from its start, delete the "
                            "checkpoint",
                            format_time(base_, last)));
    }
  }

  void before_wait() {
    if (phase_ == Phase::Replaying && log_->is_at_path()) refuse_replay();
    if (generation_ == 0 && !lines_->has_begun() && !log_->is_pipe()) doubt(lines_->held());
    if (terms_.follows && is_abreast() && rows_ > 2 * rows_judged_) warn_of_lacks();
  }

  void warn_of_lacks() {
    rows_judged_ = rows_;
    notices_.hear_once([&] { reader_->conclude(false); });
    // Only the first file's reader judges, and this run may never have had that.
    if (heritage_.format == trace::Format::Detect || !terms_.resumption) return;
    const std::optional<std::string> lack = lack_in(reader_->legacy(), terms_.schema);
    if (lack && !std::exchange(has_told_of_lack_, true)) messenger_.warn(Messenger::kNoLine, *lack);
  }

  /// A whole document on one line may never get its line break.
  void doubt(std::string_view first_line) {
    const std::string advice = "check it without --follow or --checkpoint";
    if (first_line.starts_with("<?xml") || first_line.starts_with("<log ")) {
      messenger_.fail(Messenger::kNoLine, "an XML document cannot be followed; " + advice);
    }
    const bool has_waited =
        !terms_.follows || std::chrono::steady_clock::now() - opened_ > std::chrono::seconds(1);
    if (first_line.starts_with('{') && first_line.ends_with('}') && has_waited &&
        !std::exchange(has_told_of_line_, true)) {
      messenger_.note("the first line is not read until it ends; if it is a whole document, " +
                      advice);
    }
  }

  [[noreturn]] void refuse_replay() const {
    Messenger(log_->name(), nullptr)
        .fail(mark_.last_line,
              "the rows up to here are not those that the checkpoint has seen; the file has been "
              "changed, or is read with other options. To check it from its start, delete the "
              "checkpoint");
  }

  std::size_t rows_handed_before(const Batch& batch) {
    if (phase_ != Phase::Replaying) return 0;
    const auto old = static_cast<std::size_t>(mark_.legacy.rows - batch.first);
    if (old > batch.size) return batch.size;
    last_line_ = batch.lines[old - 1];
    last_time_ = batch.times[old - 1];
    if (last_line_ != mark_.last_line || last_time_ != mark_.last_time) refuse_replay();
    notices_.mute(std::nullopt);
    phase_ = Phase::Reading;
    return old;
  }

  const Batch* hand_over(const Batch& batch, std::size_t from) {
    phase_ = Phase::Reading;
    lines_->note_batch();
    rows_ = batch.first + static_cast<RowNumber>(batch.size);
    if (batch.first == 0) base_ = reader_->time_base();
    base_.is_elapsed = reader_->time_base().is_elapsed;
    last_line_ = batch.lines[batch.size - 1];
    last_time_ = batch.times[batch.size - 1];
    if (from == 0 && generation_ == 0) return &batch;

    columns_.clear();
    for (const trace::Column& column : batch.columns) {
      columns_.push_back({column.tags + from, column.payloads + from, column.sizes + from});
    }
    tagged_.assign(batch.lines + from, batch.lines + batch.size);
    const std::size_t position = std::min(generation_, kLastPosition);
    for (std::int64_t& line : tagged_) line = trace::merged_line(position, line);
    batch_ = {batch.size - from, batch.first + static_cast<RowNumber>(from),
              columns_,          batch.times + from,
              tagged_.data(),    batch.file_rows != nullptr ? batch.file_rows + from : nullptr};
    return &batch_;
  }

  Messenger messenger_;
  Terms terms_;
  Notices notices_;
  std::unique_ptr<Log> log_;
  Phase phase_;
  Mark mark_;
  bool has_ended_ = false;
  bool has_told_of_line_ = false;
  bool has_told_of_lack_ = false;

  std::uint64_t generation_ = 0;
  trace::Heritage heritage_;
  std::string carried_;
  std::chrono::steady_clock::time_point opened_;
  std::optional<WholeLines> lines_;
  std::unique_ptr<trace::Generation> reader_;
  std::int64_t last_line_ = 0;
  Ticks last_time_ = 0;
  RowNumber rows_;
  RowNumber rows_judged_ = 0;

  trace::TimeBase base_;
  std::vector<trace::Column> columns_;
  std::vector<std::int64_t> tagged_;
  Batch batch_;
};

Mark mark_of(const Resumption& resumption, const std::string& name) {
  Mark mark = mark_in(resumption.mark, name);
  const trace::TimeBase own = mark.legacy.time_base();
  const trace::TimeBase& asked = resumption.base;
  if (mark.legacy.first_kept &&
      (own.origin != asked.origin || own.ticks_per_number != asked.ticks_per_number)) {
    Messenger(name, nullptr)
        .fail(Messenger::kNoLine, "the checkpoint's place in the log is not on its clock");
  }
  return mark;
}

}  // namespace

std::unique_ptr<Source> open_log(const std::string& path, const Terms& terms) {
  const std::string name = path == "-" ? "<stdin>" : path;
  const Status::Kind kind =
      path == "-" ? Status::Kind::Stream : status_of(path).value_or(Status{}).kind;
  if (kind == Status::Kind::Folder) {
    Messenger(name, nullptr)
        .fail(Messenger::kNoLine, "this is a folder, and cannot be followed; name the log in it");
  }
  std::optional<Mark> mark;
  if (terms.resumption) mark = mark_of(*terms.resumption, name);
  return std::make_unique<Chain>(
      name, kind == Status::Kind::Stream ? open_pipe(path, terms) : open_rotating(path, terms),
      terms, std::move(mark));
}

}  // namespace vigil::live
