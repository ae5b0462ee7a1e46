// Note [Two clocks]. In the search, time passes only while no task can run, so sleepers wake in the
// order of their deadlines however long the others compute. The features' clock keeps to that here:
// it follows the real one, and may lag behind it. Events bear the real time, so that the monitor
// sees a deadline that the machine has missed.
#include "vigil/host/system.h"

#include <algorithm>
#include <condition_variable>
#include <limits>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "vigil/host/system/troupe.h"

namespace vigil::host {
namespace {

/// While no task runs, the monitor's deadlines are looked at so often.
constexpr std::int64_t kLongestNap = 10'000'000;
/// On the host's clock, tasks that never sleep would keep `run_for` from returning.
constexpr std::int64_t kMostStepsAtOnce = 1'000'000;

std::int64_t later_by(std::int64_t time, std::int64_t length) {
  return time +
         std::clamp<std::int64_t>(length, 0, std::numeric_limits<std::int64_t>::max() - time);
}

}  // namespace

class System::State {
 public:
  State(const Catalog& catalog, const Context& context, SystemOptions options)
      : options_(std::move(options)),
        planner_(options_.restart_all,
                 [this](std::unique_ptr<Plan> plan) { post(std::move(plan)); }),
        decider_(catalog, context, options_, &planner_) {}

  Decider& decider() { return decider_; }
  [[nodiscard]] Names running() const { return troupe_.running(); }
  Stage& stage() { return witness_.stage(); }

  std::optional<Error> run_for(std::int64_t length) {
    if (length < 0) return Error{"the time to run for is negative"};
    if (finished_) return Error{"the system has finished"};
    if (!thread_) {
      thread_ = std::this_thread::get_id();
      start_ = std::chrono::steady_clock::now();
    }
    if (thread_ != std::this_thread::get_id()) {
      return Error{"features run on one thread, and another has run them before"};
    }
    if (is_busy_) return Error{"run_for is called from one of its own callbacks"};
    const Busy busy(is_busy_);
    return run_until(later_by(clock(), length));
  }

  void finish(End end) {
    if (is_busy_) throw std::logic_error("finish is called from a callback of the system");
    const Busy busy(is_busy_);
    witness_.deliver();
    if (!std::exchange(finished_, true)) {
      Handover unheard;
      troupe_.change_to({}, {}, unheard);
      stage().finish(end);
    }
    witness_.deliver();
  }

 private:
  class Busy {
   public:
    explicit Busy(bool& flag) : flag_(flag) { flag_ = true; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy() { flag_ = false; }

   private:
    bool& flag_;
  };

  /// A plan that waits for a safe point.
  struct Pending {
    std::unique_ptr<Plan> plan;
    std::int64_t since = 0;
    std::uint64_t steps = 0;
  };

  [[nodiscard]] std::int64_t clock() const {
    if (!options_.real_time || !thread_) return now_;
    return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start_).count();
  }

  void post(std::unique_ptr<Plan> plan) {
    const std::lock_guard lock(post_mutex_);
    posted_.swap(plan);
    post_arrived_.notify_one();
  }

  void take_post() {
    std::unique_lock lock(post_mutex_);
    std::unique_ptr<Plan> plan = std::move(posted_);
    lock.unlock();
    if (!plan) return;
    // It was overtaken by a context in which it fails. A later plan will stand for it.
    if (!plan->is_assured && !troupe_.runs_all_of(plan->parts)) {
      pending_.reset();
      return;
    }
    // A stream of decisions must not put the handover off for ever.
    if (!pending_) pending_ = Pending{nullptr, clock()};
    pending_->plan = std::move(plan);
  }

  std::optional<Error> run_until(std::int64_t end) {
    for (std::int64_t burst = 0;;) {
      witness_.deliver();
      take_post();
      if (pending_ && try_handover(false)) continue;
      if (troupe_.step()) {
        if (pending_) ++pending_->steps;
        if (options_.real_time && clock() >= end) break;
        if (options_.real_time || ++burst < kMostStepsAtOnce) continue;
        return Error{"the tasks have taken a million steps, and let no time pass"};
      }

      const std::optional<std::int64_t> wake = troupe_.next_wake();
      if (!wake && pending_ && try_handover(true)) continue;
      if (!wake) troupe_.look_for_deadlock();
      std::int64_t goal = std::min(end, wake.value_or(end));
      if (pending_) goal = std::min(goal, next_impatience());
      const bool was_last = now_ >= end;
      if (goal > now_) burst = 0;
      now_ = std::max(now_, options_.real_time ? wait_until(goal) : goal);
      report_up_to_now();
      if (options_.real_time ? now_ >= end : was_last && !has_post()) return std::nullopt;
    }
    report_up_to_now();
    return std::nullopt;
  }

  void report_up_to_now() {
    witness_.deliver();
    witness_.advance_to(clock());
    witness_.deliver();
  }

  bool has_post() {
    const std::lock_guard lock(post_mutex_);
    return posted_ != nullptr;
  }

  /// Gives the time, but none later than `goal`. It may return early.
  std::int64_t wait_until(std::int64_t goal) {
    const std::chrono::nanoseconds nap(std::min(goal - clock(), kLongestNap));
    if (nap.count() > 0) {
      std::unique_lock lock(post_mutex_);
      post_arrived_.wait_for(lock, nap, [&] { return posted_ != nullptr; });
    }
    return std::min(goal, clock());
  }

  /// The grace has run out so many times: once for obligations, and again for mutexes.
  [[nodiscard]] int graces_spent() const {
    const std::uint64_t steps = std::max<std::uint64_t>(options_.bounds.steps, 1);
    const std::int64_t first = later_by(pending_->since, options_.grace.count());
    if (pending_->steps >= 2 * steps || clock() >= later_by(first, options_.grace.count()))
      return 2;
    return pending_->steps >= steps || clock() >= first ? 1 : 0;
  }

  [[nodiscard]] std::int64_t next_impatience() const {
    const std::int64_t first = later_by(pending_->since, options_.grace.count());
    return now_ < first ? first : later_by(first, options_.grace.count());
  }

  /// `is_stuck` if no task can run or sleeps, so that to wait would change nothing.
  bool try_handover(bool is_stuck) {
    const int spent = is_stuck ? 2 : graces_spent();
    // Newcomers start once the features' clock has caught up, or their sleeps would be cut short.
    const std::optional<std::int64_t> wake = troupe_.next_wake();
    const std::int64_t time = clock();
    const bool lags = options_.real_time && wake && *wake <= time;
    if (lags && spent < 1) return false;
    const Troupe::Leavers leavers = troupe_.leavers(pending_->plan->parts);
    if (leavers.hold_mutex && spent < 2) return false;
    const bool is_owed = witness_.is_owed(leavers.requirements);
    if (is_owed && spent < 1) return false;

    const std::unique_ptr<Plan> plan = std::move(pending_->plan);
    pending_.reset();
    Handover handover{.decision = plan->decision,
                      .row = witness_.rows(),
                      .time = std::chrono::nanoseconds(time),
                      .forced = leavers.hold_mutex || is_owed};
    troupe_.change_to(plan->parts, std::move(plan->context), handover);
    witness_.swap_in(std::move(plan->watch));
    if (!lags && !handover.started.empty()) now_ = time;
    if (!handover.stopped.empty() || !handover.started.empty()) witness_.note(std::move(handover));
    return true;
  }

  const SystemOptions options_;

  std::mutex post_mutex_;
  std::condition_variable post_arrived_;
  std::unique_ptr<Plan> posted_;

  // The running thread's.
  std::optional<std::thread::id> thread_;
  std::chrono::steady_clock::time_point start_;
  std::int64_t now_ = 0;  ///< The features' clock.
  bool is_busy_ = false;
  bool finished_ = false;
  Witness witness_{options_};
  Troupe troupe_{options_, witness_, now_, [this] { return clock(); }};
  std::optional<Pending> pending_;

  // The deciding thread's. They go first, so that the troupe is the last to hold a library.
  Planner planner_;
  Decider decider_;
};

System::System(const Catalog& catalog, const Context& context, SystemOptions options)
    : state_(std::make_unique<State>(catalog, context, std::move(options))) {}
System::System(System&& other) noexcept = default;
System& System::operator=(System&& other) noexcept = default;
System::~System() = default;

Decision System::start(const Names& wants) { return state_->decider().start(wants); }
Decision System::set_context(const Context& context) {
  return state_->decider().set_context(context);
}
Decision System::want(const std::string& what) { return state_->decider().want(what); }
Decision System::drop(const std::string& what) { return state_->decider().drop(what); }
Context System::context() const { return state_->decider().context(); }

std::optional<Error> System::run_for(std::chrono::nanoseconds time) {
  return state_->run_for(time.count());
}
void System::finish(End end) { state_->finish(end); }

Names System::running() const { return state_->running(); }
std::vector<Standing> System::results() { return state_->stage().results(); }
Retired System::retired() { return state_->stage().retired(); }

}  // namespace vigil::host
