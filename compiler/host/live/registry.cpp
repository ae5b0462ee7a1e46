#include "vigil/host/live/registry.h"

#include <utility>

#include "vigil/trace/printable.h"

namespace vigil::host {
namespace {

constexpr const char* kClosed = "the monitor has finished";

}  // namespace

Reply Registry::admit(const Change& change) {
  const std::lock_guard turn(turn_);
  Reply reply;
  reply.version = latest_ ? latest_->number : 0;
  if (is_closed_) {
    reply.errors.push_back({kClosed});
  } else if (change.base && change.base != reply.version) {
    reply.errors.push_back({"the change is based on version " + std::to_string(*change.base) +
                            ", but the requirements are at version " +
                            std::to_string(reply.version)});
  } else {
    const Preparation how{options_, fields(), [this] { return is_closed_.load(); }};
    std::optional<Version> next = prepare(latest_ ? &*latest_ : nullptr, change, how, reply);
    if (next) offer(std::move(*next), reply);
  }
  if (!reply.admitted()) static_cast<Changed&>(reply) = {};
  return reply;
}

void Registry::offer(Version next, Reply& reply) {
  // These go after the lock does, since code takes a while to free.
  std::unique_ptr<Lineup> untaken;
  std::optional<Version> before;

  const std::lock_guard lock(mutex_);
  if (is_closed_) return reply.errors.push_back({kClosed});
  const auto known = std::ssize(layout_);
  auto lineup = std::make_unique<Lineup>(next.number, next.roster.members, layout_);
  width_ = layout_.size();
  reply.new_fields.assign(layout_.begin() + known, layout_.end());
  reply.version = next.number;
  before = std::exchange(latest_, std::move(next));
  untaken.reset(offered_.exchange(lineup.release()));
  if (!before) return;
  for (const std::string& name : reply.new_fields) {
    reply.warnings.push_back({"the field '" + trace::printable(name) +
                              "' is new, and is missing from each row that does not give it"});
  }
}

void Registry::close() {
  const std::lock_guard lock(mutex_);
  is_closed_ = true;
}

trace::TimeBase Registry::clock() const {
  const std::lock_guard lock(mutex_);
  return latest_->clock;
}

LiveMonitor::Text Registry::text() const {
  const std::lock_guard lock(mutex_);
  return {latest_->document.text(), latest_->number};
}

std::vector<std::string> Registry::fields() const {
  const std::lock_guard lock(mutex_);
  return layout_;
}

std::size_t Registry::field(std::string_view name) {
  const std::lock_guard lock(mutex_);
  const std::size_t position = enlist(layout_, name);
  width_ = layout_.size();
  return position;
}

}  // namespace vigil::host
