#include "vigil/live/watch.h"

#include <poll.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "vigil/live/chore.h"
#include "vigil/live/herald.h"
#include "vigil/live/noticeboard.h"
#include "vigil/live/pursuit.h"
#include "vigil/live/saver.h"
#include "vigil/report/wording.h"

namespace vigil::live {
namespace {

using std::chrono::milliseconds;

Instant now() { return Instant::clock::now(); }

std::optional<Instant> sooner(std::optional<Instant> a, std::optional<Instant> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

class Watch final : Waiter {
 public:
  Watch(const run::Plan& plan, const run::Engine& engine, const report::Request& request,
        Watching watching, const report::Streams& streams)
      : watching_(std::move(watching)),
        streams_(streams),
        handler_(watching_.handler ? std::make_unique<Handler>(*watching_.handler, streams.messages)
                                   : nullptr),
        herald_(plan, request, streams, handler_.get(), watching_.follows || watching_.saving),
        pursuit_(plan, engine, request, watching_, herald_, streams.messages),
        save_(watching_.saving ? watching_.saving->every : std::chrono::nanoseconds()) {
    if (watching_.saving) {
      saver_.emplace(*watching_.saving->file, streams.messages);
      if (watching_.saving->found) resume(*std::exchange(watching_.saving->found, std::nullopt));
    }
    if (watching_.metrics) serve(*watching_.metrics);
  }

  report::Status run() && {
    try {
      read();
      return conclude();
    } catch (const Unheard&) {
      return herald_.has_seen_violation() ? report::Status::Violated : report::Status::Failed;
    }
  }

 private:
  void resume(const Checkpoint& checkpoint) {
    try {
      pursuit_.resume(checkpoint);
    } catch (const std::runtime_error& fault) {
      throw watching_.saving->file->refusal(std::string("cannot be resumed: ") + fault.what());
    }
    has_resumed_ = true;
    unhandled_ = checkpoint.unhandled;
    if (!handler_ && !unhandled_.empty()) {
      streams_.messages("warning: the checkpoint keeps " +
                        report::counted(std::ssize(unhandled_), "violation") +
                        " for --on-violation, which is not given\n");
    }
    hasten_.want();
  }

  void serve(const std::string& address) {
    board_.post(figures());
    try {
      server_.emplace(address, [this] { return board_.ask(); });
    } catch (const std::runtime_error& fault) {
      throw Refusal(fault.what());
    }
    streams_.messages("note: metrics are at " + server_->url() + "\n");
  }

  void open() {
    try {
      pursuit_.open(*this);
    } catch (const trace::Error& error) {
      if (has_resumed_) throw Refusal(error.what());
      throw;
    }
    if (has_resumed_) {
      streams_.messages("note: going on from the checkpoint, after " +
                        report::counted(pursuit_.rows(), "row") + "\n");
    } else if (saver_) {
      // The next run must know where the trace began, however soon this one is killed.
      if (const auto fault = watching_.saving->file->write(take_checkpoint()))
        throw Refusal(*fault);
    }
    if (!handler_ || unhandled_.empty()) return;
    for (const std::string& line : std::exchange(unhandled_, {})) handler_->give(line);
    save_.want();
  }

  void read() {
    try {
      open();
      while (pursuit_.read()) {
        note_change();
        pause({});
      }
    } catch (const Stopped&) {
      return;
    } catch (const trace::Error& error) {
      pursuit_.fail(error);
    }
  }

  void note_change() {
    save_.want();
    hasten_.want();
  }

  void pause(milliseconds length) override {
    const Instant end = now() + length;
    do {
      sleep({}, sooner(end, do_chores()));
    } while (now() < end);
  }

  void wait(const Lull& lull) override {
    const std::optional<Instant> end =
        lull.timeout ? std::optional(now() + *lull.timeout) : std::nullopt;
    behind_since_.reset();
    if (pursuit_.note_mark()) save_.want();
    // Such a source knows better than the wall clock how far time has come.
    if (lull.complete_until && pursuit_.let_time_pass(now(), lull.complete_until)) note_change();
    for (;;) {
      const std::optional<Instant> chore = do_chores();
      const std::optional<Instant> event =
          lull.complete_until ? std::nullopt : pursuit_.next_event();
      const std::optional<Instant> until = sooner(sooner(end, chore), event);
      const Instant start = now();
      if (sleep(lull.descriptors, until)) break;
      // Rows may have come since it woke, so the silence is known only as far as that.
      const Instant silent_until = std::max(start, std::min(now(), until.value_or(start)));
      if (event && *event <= silent_until && pursuit_.let_time_pass(silent_until)) note_change();
      if (end && now() >= *end) break;
    }
    behind_since_ = now();
  }

  /// Whether one of the descriptors can be read. It may return early. Throws Stopped.
  bool sleep(std::span<const int> descriptors, std::optional<Instant> until) {
    if (pursuit_.is_over()) throw Stopped();
    Roster* const roster = pursuit_.roster();
    polled_ = {{watching_.stop != nullptr ? watching_.stop->descriptor() : -1, POLLIN, 0},
               {board_.bell().descriptor(), POLLIN, 0},
               {roster != nullptr ? roster->descriptor() : -1, POLLIN, 0}};
    for (const int descriptor : descriptors) polled_.push_back({descriptor, POLLIN, 0});
    const std::int64_t length = until ? std::chrono::ceil<milliseconds>(*until - now()).count() : 0;
    const auto timeout =
        static_cast<int>(until ? std::clamp<std::int64_t>(length, 0, INT32_MAX) : -1);
    if (::poll(polled_.data(), polled_.size(), timeout) <= 0) return false;
    if (polled_[0].revents != 0) throw Stopped();
    if (polled_[2].revents != 0) {
      roster->attend();
      standings_.clear();
      note_change();
    }
    if (polled_[1].revents != 0) {
      board_.bell().silence();
      count_.want();
      count_.do_if_due([&] { standings_ = pursuit_.standings(); });
      board_.post(figures());
    }
    return std::any_of(polled_.begin() + 3, polled_.end(),
                       [](const pollfd& each) { return each.revents != 0; });
  }

  /// Gives when the next is due.
  std::optional<Instant> do_chores() {
    hasten_.do_if_due([&] { pursuit_.hasten(); });
    if (!saver_ || !pursuit_.can_be_saved()) return hasten_.due();
    constexpr milliseconds kGlance{10};
    if (saver_->is_busy()) return sooner(hasten_.due(), now() + kGlance);
    if (saver_->has_failed()) save_.want();
    save_.do_if_due([&] {
      Checkpoint checkpoint = take_checkpoint();
      // Once the handler is done with them, they should not come again.
      if (handler_ && !checkpoint.unhandled.empty()) save_.want();
      saver_->begin(std::move(checkpoint));
    });
    return sooner(hasten_.due(), saver_->is_busy() ? now() + kGlance : save_.due());
  }

  Checkpoint take_checkpoint() {
    if (Roster* const roster = pursuit_.roster()) roster->settle();
    Checkpoint checkpoint = pursuit_.checkpoint();
    checkpoint.automata = watching_.saving->automata;
    checkpoint.unhandled = handler_ ? handler_->backlog() : unhandled_;
    return checkpoint;
  }

  Figures figures() {
    Figures figures = pursuit_.figures();
    if (standings_.empty()) standings_ = pursuit_.standings();
    figures.properties = standings_;
    if (behind_since_) {
      figures.lag_seconds = std::chrono::duration<double>(now() - *behind_since_).count();
    } else {
      figures.lag_bytes = 0;
    }
    if (saver_) figures.checkpoint_seconds = saver_->saved_at_seconds();
    if (handler_) figures.handler = handler_->counts();
    return figures;
  }

  report::Status conclude() {
    std::optional<Checkpoint> last;
    if (Roster* const roster = pursuit_.roster()) roster->settle();
    if (saver_ && pursuit_.can_be_saved()) {
      pursuit_.hasten();
      last = take_checkpoint();
    }
    const report::Status status = pursuit_.conclude();
    if (handler_) wait_for_handler(last.has_value());
    if (last && pursuit_.has_error() && !last->progress && !has_resumed_) {
      // It would only be in the way of a specification that is mended.
      saver_->finish();
      watching_.saving->file->remove();
    } else if (last) {
      if (last->progress && !last->progress->order.held.empty()) {
        streams_.messages("note: --reorder holds back " +
                          report::counted(std::ssize(last->progress->order.held), "row") +
                          ", unchecked, in the checkpoint\n");
      }
      if (handler_) last->unhandled = handler_->backlog();
      saver_->finish();
      saver_->begin(*std::move(last));
      if (!saver_->finish()) return report::Status::Failed;
    }
    return status;
  }

  /// For as long as it takes; but not for long once the check has been told to stop.
  void wait_for_handler(bool is_kept) {
    constexpr milliseconds kGlance{50};
    const auto is_told_to_stop = [&] {
      pollfd stop{watching_.stop != nullptr ? watching_.stop->descriptor() : -1, POLLIN, 0};
      return ::poll(&stop, 1, 0) > 0;
    };
    while (!is_told_to_stop()) {
      if (handler_->drain(kGlance)) return;
    }
    if (handler_->drain(std::chrono::seconds(is_kept ? 1 : 5)) || !is_kept) return;
    streams_.messages(
        "note: the checkpoint keeps what --on-violation has not handled, for the next run\n");
  }

  Watching watching_;
  const report::Streams& streams_;
  std::unique_ptr<Handler> handler_;
  std::vector<std::string> unhandled_;  ///< From the checkpoint, until a handler has them.
  Herald herald_;
  Pursuit pursuit_;
  std::optional<Saver> saver_;
  bool has_resumed_ = false;
  Chore save_;
  Chore hasten_;
  Chore count_;
  std::vector<Figures::Property> standings_;
  std::optional<Instant> behind_since_ = now();
  std::vector<pollfd> polled_;
  Noticeboard board_;
  std::optional<MetricsServer> server_;  ///< After the board, which it uses.
};

}  // namespace

report::Status watch(const run::Plan& plan, const run::Engine& engine,
                     const report::Request& request, Watching watching,
                     const report::Streams& streams) {
  return Watch(plan, engine, request, std::move(watching), streams).run();
}

}  // namespace vigil::live
