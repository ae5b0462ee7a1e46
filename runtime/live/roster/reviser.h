// Turns each save of the specification into sentries that are ready, or a refusal, on a thread of
// its own.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "vigil/live/roster/sentry.h"
#include "vigil/live/roster/spec_file.h"

namespace vigil::live {

struct Revision {
  std::optional<std::string> refusal = std::nullopt;  ///< If there is one, there is nothing else.
  std::string text = {};
  std::vector<std::string> names = {};
  std::map<std::string, std::unique_ptr<Sentry>> fresh = {};
  std::string warnings = {};
};

class Reviser {
 public:
  /// What a new requirement has to suit.
  struct Scene {
    std::optional<trace::TimeBase> clock = std::nullopt;
    std::optional<trace::Sheet> latest_row = std::nullopt;
    std::vector<std::string> stopped = {};
    std::set<std::string> names_seen = {};
  };

  /// All must outlive it. It rings the bell when it has a revision.
  Reviser(const Revising& revising, const Duty& duty, const Bell& bell);
  Reviser(const Reviser&) = delete;
  Reviser& operator=(const Reviser&) = delete;
  ~Reviser();

  template <class Change>
  void amend_scene(Change change) {
    const std::lock_guard lock(mutex_);
    change(scene_);
  }

  /// If the file is not the text that runs, or some requirement is stopped, it makes a revision
  /// before it returns. From then on it waits for saves.
  void start();
  /// In order. Each that is no refusal builds on the last, so all must be applied.
  std::vector<Revision> take();

 private:
  void work();
  void revise(const std::string& text);
  Revision revision_of(const std::string& text, bool& drops_some);
  void post(Revision revision);

  const Revising& revising_;
  const Duty& duty_;
  const Bell& bell_;
  Bell stop_;
  std::atomic<bool> is_stopping_ = false;
  SpecFile file_;
  std::mutex mutex_;
  Scene scene_;
  std::vector<Revision> ready_;
  std::thread thread_;
};

}  // namespace vigil::live
