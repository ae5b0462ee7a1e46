// What an Evolution and a System share: decisions, one at a time, in the public types.
#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "vigil/evolve/system.h"
#include "vigil/host/evolution.h"

namespace vigil::host {

/// What carries decisions out. It is called by one thread at a time.
class Executor {
 public:
  virtual ~Executor() = default;
  virtual void before_deciding() = 0;
  /// As checks::Options::locate.
  virtual std::string locate(const std::string& library) = 0;
  /// Puts the libraries' own names back in a message.
  virtual void restore_names(std::string& message) const = 0;
  /// Throws std::runtime_error if it cannot.
  virtual void carry_out(const evolve::Decision& decision, const evolve::System& system,
                         const checks::Options& options) = 0;
};

/// Its functions are as Evolution's.
class Decider {
 public:
  /// The executor may be null, and must otherwise outlive it.
  Decider(const Catalog& catalog, const Context& context, const EvolutionOptions& options,
          Executor* executor);

  Decision start(const Names& wants);
  Decision set_context(const Context& context);
  Decision want(const std::string& what);
  Decision drop(const std::string& what);
  [[nodiscard]] Context context() const;

 private:
  Decision decide(const std::function<evolve::Decision()>& ask);

  mutable std::recursive_mutex turn_;  ///< The callback may ask for a further decision.
  Executor* executor_;
  std::function<void(const Decision&)> on_decision_;
  checks::Options checks_;
  evolve::System system_;
};

}  // namespace vigil::host
