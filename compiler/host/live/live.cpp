#include "vigil/host/live.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "vigil/host/live/registry.h"
#include "vigil/host/live/stage.h"
#include "vigil/trace/printable.h"

namespace vigil::host {

class LiveMonitor::State {
 public:
  explicit State(LiveOptions options) : options_(std::move(options)), registry_(options_) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { registry_.close(); }

  Reply start(std::string_view text) {
    for (const std::string& name : options_.fields) {
      if (std::ranges::count(options_.fields, name) == 1) continue;
      return {{}, {{"the field '" + trace::printable(name) + "' is listed twice"}}};
    }
    Reply reply = registry_.admit(Change().rewrite(std::string(text), options_.name));
    if (!reply.admitted()) return reply;
    least_width_ = registry_.width();
    stage_.emplace(options_, registry_.clock(), registry_.take());
    return reply;
  }

  Registry& registry() { return registry_; }

  /// With all that has been admitted in force.
  Stage& stage() {
    if (std::unique_ptr<Lineup> next = registry_.take()) stage_->swap_in(std::move(next));
    return *stage_;
  }

  std::future<Reply> submit(Change change) {
    auto task = std::make_shared<std::packaged_task<Reply()>>(
        [this, asked = std::move(change)] { return registry_.admit(asked); });
    std::future<Reply> reply = task->get_future();
    std::call_once(has_preparer_, [&] { preparer_.emplace(); });
    preparer_->add([task] { (*task)(); });
    return reply;
  }

  std::optional<Error> push(std::int64_t time, std::span<const Value> row) {
    const std::size_t width = registry_.width();
    if (row.size() >= least_width_ && row.size() <= width) return stage().push(time, row);
    const std::string least = least_width_ < width ? std::to_string(least_width_) + " to " : "";
    return stage_->fault_of_row("the row's size is " + std::to_string(row.size()) +
                                ", but must be " + least + std::to_string(width) +
                                ": a value for each field");
  }

 private:
  const LiveOptions options_;
  std::size_t least_width_ = 0;
  Registry registry_;
  std::optional<Stage> stage_;
  std::once_flag has_preparer_;
  std::optional<Errands> preparer_;  ///< Last, so that it stops before the rest goes.
};

LiveMonitor::Started LiveMonitor::start(std::string_view text, LiveOptions options) {
  auto state = std::make_unique<State>(std::move(options));
  Started started{state->start(text), std::nullopt};
  if (started.admitted()) started.monitor = LiveMonitor(std::move(state));
  return started;
}

LiveMonitor::LiveMonitor(std::unique_ptr<State> state) : state_(std::move(state)) {}
LiveMonitor::LiveMonitor(LiveMonitor&& other) noexcept = default;
LiveMonitor& LiveMonitor::operator=(LiveMonitor&& other) noexcept = default;
LiveMonitor::~LiveMonitor() = default;

Reply LiveMonitor::change(const Change& change) { return state_->registry().admit(change); }

std::future<Reply> LiveMonitor::submit(Change change) { return state_->submit(std::move(change)); }

LiveMonitor::Text LiveMonitor::text() const { return state_->registry().text(); }

std::vector<std::string> LiveMonitor::fields() const { return state_->registry().fields(); }

std::size_t LiveMonitor::field(std::string_view name) { return state_->registry().field(name); }

std::optional<Error> LiveMonitor::push(std::int64_t time, const std::vector<Value>& row) {
  return state_->push(time, row);
}

std::optional<Error> LiveMonitor::push_by_name(std::int64_t time, const Lookup& value_of) {
  return state_->stage().push(time, value_of);
}

std::optional<Error> LiveMonitor::advance_to(std::int64_t time) {
  return state_->stage().advance_to(time);
}

void LiveMonitor::finish(End end) {
  state_->registry().close();
  state_->stage().finish(end);
}

std::vector<Standing> LiveMonitor::results() { return state_->stage().results(); }

Retired LiveMonitor::retired() { return state_->stage().retired(); }

}  // namespace vigil::host
