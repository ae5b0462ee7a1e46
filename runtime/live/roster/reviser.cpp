#include "vigil/live/roster/reviser.h"

#include <utility>

#include "vigil/live/background.h"
#include "vigil/live/refusal.h"
#include "vigil/live/source.h"
#include "vigil/trace/printable.h"

namespace vigil::live {

Reviser::Reviser(const Revising& revising, const Duty& duty, const Bell& bell)
    : revising_(revising), duty_(duty), bell_(bell), file_(revising.path, stop_) {}

Reviser::~Reviser() {
  is_stopping_ = true;
  stop_.ring();
  if (thread_.joinable()) thread_.join();
}

void Reviser::start() {
  try {
    const std::string text = file_.read();
    if (text != revising_.text || !scene_.stopped.empty()) revise(text);
  } catch (const Refusal& refusal) {
    post({refusal.what()});
  }
  thread_ = in_background([this] { work(); });
}

void Reviser::work() {
  for (;;) {
    try {
      revise(file_.await_save());
    } catch (const Refusal& refusal) {
      post({refusal.what()});
    } catch (const Stopped&) {
      return;
    }
  }
}

void Reviser::revise(const std::string& text) {
  bool drops_some = false;
  Revision revision;
  try {
    revision = revision_of(text, drops_some);
  } catch (const Refusal& refusal) {
    revision = {refusal.what()};
  } catch (const std::exception& fault) {
    revision = {std::string("error: ") + fault.what()};
  }
  // See Note [Half a save].
  constexpr std::chrono::milliseconds kBeforeDropping{1000};
  constexpr std::chrono::milliseconds kBeforeRefusing{100};
  if (!file_.stays_for(revision.refusal ? kBeforeRefusing
                       : drops_some     ? kBeforeDropping
                                        : std::chrono::milliseconds())) {
    return;
  }
  if (!revision.refusal) revising_.drafter->adopt();
  post(std::move(revision));
}

Revision Reviser::revision_of(const std::string& text, bool& drops_some) {
  Scene scene;
  amend_scene([&](const Scene& shared) { scene.stopped = shared.stopped; });
  Draft draft =
      revising_.drafter->draft(text, scene.stopped, [this] { return is_stopping_.load(); });
  drops_some = draft.drops_some;
  amend_scene([&](const Scene& shared) { scene = shared; });
  Revision revision{std::nullopt, text, std::move(draft.names), {}, std::move(draft.warnings)};
  for (Requirement& requirement : draft.fresh) {
    const std::string name = requirement.name();
    auto sentry = std::make_unique<Sentry>(std::move(requirement), duty_, scene.names_seen);
    const trace::Sheet* const sample = scene.latest_row ? &*scene.latest_row : nullptr;
    if (const auto fault = scene.clock ? sentry->prepare(*scene.clock, sample) : std::nullopt) {
      throw Refusal("error: " + trace::printable(name) + " does not suit the trace: " + *fault);
    }
    revision.fresh.emplace(name, std::move(sentry));
  }
  return revision;
}

void Reviser::post(Revision revision) {
  {
    const std::lock_guard lock(mutex_);
    ready_.push_back(std::move(revision));
  }
  bell_.ring();
}

std::vector<Revision> Reviser::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(ready_, {});
}

}  // namespace vigil::live
