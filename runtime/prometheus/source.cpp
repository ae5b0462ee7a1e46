// steps ─poller→ replies ─join→ rows ─tabulator→ batch
#include "vigil/prometheus/source.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "vigil/prometheus/mark.h"
#include "vigil/prometheus/mingling.h"
#include "vigil/prometheus/tabulator.h"

namespace vigil::prometheus {
namespace {

using std::chrono::milliseconds;
using trace::Messenger;
using trace::TimeBase;

constexpr std::int64_t kTicksInMilli = 1'000'000;
constexpr Millis kLongestWait = 10'000;  // The system's clock may be set meanwhile.

class Source final : public live::Source {
 public:
  Source(Request request, live::Terms terms)
      : request_(std::move(request)),
        terms_(std::move(terms)),
        messenger_(name_of(request_), terms_.reading.notify),
        settings_(settings_in_environment(messenger_)),
        grid_(grid_for(request_, terms_, horizon(), messenger_)),
        poller_(request_, settings_, terms_, messenger_),
        join_(request_.queries, messenger_),
        tabulator_(request_.queries, terms_, messenger_),
        mingling_(request_.sequences, messenger_),
        mark_{.step = grid_.step, .next = grid_.next, .yields = join_.yields},
        base_(first_base()) {
    if (terms_.resumption) resume(*terms_.resumption);
    mark_.server = name_of(request_);
    announce();
  }

  const trace::Batch* next() override {
    while (!fault_ && !has_ended_) {
      try {
        fill();
      } catch (const trace::Error& error) {
        fault_ = error;
      }
      if (tabulator_.is_empty()) continue;
      if (convert()) return &batch_;
      if (terms_.waiter != nullptr) terms_.waiter->pause(milliseconds(0));
    }
    if (fault_) throw trace::Error(*fault_);
    return nullptr;
  }

  [[nodiscard]] std::string mark() const override { return stored(mark_, request_.queries); }
  [[nodiscard]] const TimeBase& time_base() const override { return base_; }
  [[nodiscard]] bool has_seen(std::size_t field) const override {
    return tabulator_.has_seen(field);
  }
  [[nodiscard]] std::vector<std::string> absent_events() const override {
    return tabulator_.absent_events();
  }
  [[nodiscard]] trace::Omissions omissions() const override {
    trace::Omissions all = former_omissions_;
    return all += tabulator_.omissions();
  }

 private:
  [[nodiscard]] Millis horizon() const { return std::max<Millis>(present() - settings_.delay, 0); }
  [[nodiscard]] bool counts_rows() const { return base_.kind == TimeBase::Kind::Rows; }
  [[nodiscard]] Ticks ticks_at(Millis time) const {
    return static_cast<Ticks>(trace::Int128{time} * kTicksInMilli - base_.origin.billionths);
  }

  /// Its origin moves to the first row that is chosen.
  [[nodiscard]] TimeBase first_base() const {
    if (terms_.schema.clock.source == trace::ClockRequest::Source::Rows) return {};
    return {TimeBase::Kind::Numbers,
            "time",
            trace::TimeUnit::Second,
            trace::Decimal::kOne,
            {trace::Int128{grid_.next} * kTicksInMilli}};
  }

  void resume(const live::Resumption& resumption) {
    mark_ = mark_in(resumption.mark, request_.queries, grid_.step, messenger_);
    if (!mark_.server.empty() && mark_.server != name_of(request_)) {
      messenger_.note("the checkpoint's rows came from another URL, " + mark_.server);
    }
    grid_.next = mark_.next;
    if (mark_.rows != 0) base_ = resumption.base;
    former_omissions_ = mark_.omissions;
    number_ = mark_.rows + mark_.omissions.bad_rows + mark_.omissions.unchosen_rows;
    join_.yields = mark_.yields;
    tabulator_.offer(join_.yields);
  }

  void announce() const {
    const auto& [next, step, last] = grid_;
    if (last && *last < next) return messenger_.note("no step is due after the checkpoint's last");
    messenger_.note(fmt::format(
        "reading from {} {}, in steps of {}{}", date_of(next),
        last ? "to " + date_of(next + (*last - next) / step * step) : "on", length_of(step),
        terms_.follows ? ", " + length_of(settings_.delay) + " behind the present" : ""));
  }

  /// Adds rows to the tabulator. It asks the server, or waits, only while that has none.
  void fill() {
    while (!tabulator_.is_full()) {
      if (row_ == rows_.size()) {
        if (step_ == replies_.piece.steps && !(tabulator_.is_empty() && fetch())) return;
        join_step();
        continue;
      }
      if (row_ == first_row_ && !tabulator_.has_offered(join_.yields)) {
        if (!tabulator_.is_empty()) return;
        tabulator_.offer(join_.yields);
      }
      add_row();
    }
  }

  void join_step() {
    rows_ = join_.rows_at(replies_, step_);
    time_ = replies_.piece.time_of(step_++);
    row_ = 0;
    while (row_ < rows_.size() && *rows_[row_].labels < mark_.from) ++row_;
    first_row_ = row_;
    if (row_ == rows_.size()) pass_step();
  }

  void add_row() {
    if (row_ == first_row_) {
      // A poll reports violations at once, so it must not begin on a misspelt field.
      if (terms_.follows && have_all_matched()) require_fields(false);
      mark_.yields = join_.yields;
    }
    tabulator_.add(time_, rows_[row_], number_++);
    if (++row_ == rows_.size()) return pass_step();
    if (tabulator_.is_full()) mark_.from = *rows_[row_].labels;
  }

  void pass_step() {
    mark_.next = time_ + grid_.step;
    mark_.from.clear();
  }

  /// False at the end.
  bool fetch() {
    rows_.clear();
    replies_ = {};
    row_ = step_ = 0;
    for (;;) {
      if (grid_.last && grid_.next > *grid_.last) {
        take_stock(true);
        tabulator_.conclude(mark_.rows);
        has_ended_ = true;
        return false;
      }
      // Without `follows` the last step was due at the start, even if the clock is set back since.
      const Millis due =
          terms_.follows ? std::min(horizon(), grid_.last.value_or(INT64_MAX)) : *grid_.last;
      if (grid_.next <= due) {
        const auto steps = static_cast<std::size_t>((due - grid_.next) / grid_.step + 1);
        replies_ = poller_.fetch({grid_.next, grid_.step, steps});
        grid_.next = replies_.piece.time_of(replies_.piece.steps);
        return true;
      }
      take_stock(false);
      live::Lull lull{.timeout = milliseconds(std::min(grid_.next - due, kLongestWait))};
      if (mark_.rows != 0 && !counts_rows()) lull.complete_until = ticks_at(grid_.next);
      terms_.waiter->wait(lull);
    }
  }

  /// Once the source has caught up.
  void take_stock(bool is_end) {
    if (number_ == 0) return;  // It counts the rows before a checkpoint too.
    join_.warn_of_doubts();
    require_fields(!is_end && !have_all_matched());
  }

  /// Until then, labels may yet come.
  [[nodiscard]] bool have_all_matched() const {
    return std::ranges::all_of(join_.yields, &Yield::has_matched);
  }

  void require_fields(bool may_come) {
    if (std::exchange(fields_may_come_, may_come) != may_come) tabulator_.require_fields(may_come);
  }

  /// False if no row is left for a batch.
  bool convert() {
    converted_ = tabulator_.convert();
    const auto& [columns, times, labels, lines, numbers, fault] = converted_;
    if (fault) {
      // A later source must meet the same row.
      fault_ = fault->error;
      mark_.next = fault->time;
      mark_.from = fault->labels;
    }
    mark_.omissions = omissions();
    if (times.empty()) return false;
    mingling_.take(columns, times, labels);
    if (mark_.rows == 0 && !counts_rows()) base_.origin = {trace::Int128{times[0]} * kTicksInMilli};
    ticks_.clear();
    for (const Millis time : times) {
      ticks_.push_back(counts_rows() ? mark_.rows + std::ssize(ticks_) : ticks_at(time));
    }
    const bool has_gaps = numbers.back() + 1 != mark_.rows + std::ssize(times);
    batch_ = {times.size(),  mark_.rows,   columns,
              ticks_.data(), lines.data(), has_gaps ? numbers.data() : nullptr};
    mark_.rows += std::ssize(times);
    return true;
  }

  Request request_;
  live::Terms terms_;
  Messenger messenger_;
  Settings settings_;
  Grid grid_;
  Poller poller_;
  Join join_;
  Tabulator tabulator_;
  Mingling mingling_;
  Mark mark_;
  TimeBase base_;
  trace::Omissions former_omissions_;

  Replies replies_;
  std::size_t step_ = 0;  ///< The next of those to be joined.
  Millis time_ = 0;
  std::vector<Row> rows_;  ///< At that time.
  std::size_t first_row_ = 0;
  std::size_t row_ = 0;
  RowNumber number_ = 0;

  Tabulator::Converted converted_;
  std::vector<Ticks> ticks_;
  trace::Batch batch_;
  std::optional<trace::Error> fault_;
  std::optional<bool> fields_may_come_;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<live::Source> open_source(const Request& request, const live::Terms& terms) {
  if (const std::optional<std::string> fault = fault_in(request)) throw trace::Error(*fault);
  return std::make_unique<Source>(request, terms);
}

}  // namespace vigil::prometheus
