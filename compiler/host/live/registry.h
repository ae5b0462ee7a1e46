// What has been admitted: the part of a live monitor that any thread may use.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "vigil/host/live/lineup.h"
#include "vigil/host/live/version.h"

namespace vigil::host {

class Registry {
 public:
  /// They must outlive it.
  explicit Registry(const LiveOptions& options) : options_(options), layout_(options.fields) {}
  Registry(const Registry&) = delete;
  Registry& operator=(const Registry&) = delete;
  ~Registry() { take(); }

  /// One at a time, each against the one before, so that none is lost.
  Reply admit(const Change& change);
  /// Refuses all changes from now on, and those under way.
  void close();

  /// The latest lineup, unless it has been taken. See Note [The swap].
  std::unique_ptr<Lineup> take() {
    if (offered_.load(std::memory_order_relaxed) == nullptr) return nullptr;
    return std::unique_ptr<Lineup>(offered_.exchange(nullptr));
  }

  /// These two require that something has been admitted.
  [[nodiscard]] trace::TimeBase clock() const;
  [[nodiscard]] LiveMonitor::Text text() const;
  [[nodiscard]] std::vector<std::string> fields() const;
  std::size_t field(std::string_view name);
  /// The number of `fields`. It takes no lock.
  [[nodiscard]] std::size_t width() const { return width_; }

 private:
  void offer(Version next, Reply& reply);

  const LiveOptions& options_;
  std::mutex turn_;           ///< Held all the while that a change is prepared.
  mutable std::mutex mutex_;  ///< Held briefly. To write `latest_` takes both.
  std::optional<Version> latest_;
  std::vector<std::string> layout_;
  std::atomic<std::size_t> width_ = 0;
  std::atomic<bool> is_closed_ = false;
  std::atomic<Lineup*> offered_ = nullptr;  ///< Owned.
};

}  // namespace vigil::host
