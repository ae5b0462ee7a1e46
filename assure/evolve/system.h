// A system that follows its context and its user's wants, and assures each change first.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "vigil/checks/assessor.h"
#include "vigil/evolve/decision.h"
#include "vigil/features/catalog.h"
#include "vigil/features/context.h"

namespace vigil::evolve {

/// Words a command that checks a configuration, so that a failing path can say how to replay it.
using Commander = std::function<std::string(
    const features::Catalog&, const features::Configuration&, const features::Context&)>;

struct Settings {
  checks::Options checks = {};
  /// Files and folders that are read afresh at the start and for each want.
  std::vector<std::string> repository = {};
  /// How many candidates may fail on their paths, in one decision, before those that contain the
  /// features that fail together are passed over.
  std::size_t patience = 8;
  /// After this long a decision examines no more candidates.
  std::chrono::milliseconds time{60'000};
  const std::atomic<bool>* stop = nullptr;  ///< Another thread may set it, to the same effect.
  Commander command = {};
};

/// It only decides: the caller starts and stops what a decision adds and removes.
class System {
 public:
  /// Nothing runs, and nothing is wanted.
  System(features::Catalog catalog, features::Context context, Settings settings = {});
  System(System&&) noexcept;
  System& operator=(System&&) noexcept;
  ~System();

  /// Chooses for these wants, which stand even if nothing fits yet.
  Decision start(std::vector<std::string> wants);
  /// `context` replaces the whole of the last one.
  Decision change_context(features::Context context);
  /// Something that is provided, or the name of a feature or of a requirement. If nothing fits, it
  /// does not become one of the wants.
  Decision want(const std::string& what);
  Decision drop(const std::string& what);

  [[nodiscard]] const Names& running() const;
  [[nodiscard]] const std::vector<std::string>& wants() const;
  [[nodiscard]] const features::Context& context() const;
  /// With the repository's features. Ids change when it is read again; names do not.
  [[nodiscard]] const features::Catalog& catalog() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vigil::evolve
