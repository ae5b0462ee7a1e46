// What a check needs of the compiler, to follow the saves of its specification.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "vigil/run/monitor.h"
#include "vigil/run/options.h"
#include "vigil/run/plan.h"

namespace vigil::live {

/// One property, compiled by itself. Its code lasts as long as this does. One that comes from a
/// check without `--watch` has others beside it; see Note [Taking over].
struct Requirement {
  run::Plan plan;
  run::Engine engine;
  std::shared_ptr<const run::WarmUp> warm_up = nullptr;
  std::string automata = {};     ///< For a checkpoint.
  bool calls_functions = false;  ///< Which only the checking thread may do.
  std::size_t own = 0;           ///< Its place among the plan's properties.

  [[nodiscard]] const run::Property& property() const { return plan.properties.at(own); }
  [[nodiscard]] const std::string& name() const { return property().name; }
};

/// A specification that may take the place of the one that runs.
struct Draft {
  std::vector<std::string> names;  ///< Of all its properties.
  std::vector<Requirement> fresh;  ///< Those that start afresh. The others keep their state.
  std::string warnings = {};       ///< As they are to be printed.
  bool drops_some = false;         ///< Whether it lacks a name that the running one has.
};

/// It is called on one thread at a time.
class Drafter {
 public:
  virtual ~Drafter() = default;

  /// The `stopped` start afresh even if they have not changed. Throws Refusal.
  virtual Draft draft(const std::string& text, std::span<const std::string> stopped,
                      const std::function<bool()>& is_cancelled) = 0;
  /// The last draft is from now on the specification that runs.
  virtual void adopt() = 0;
};

struct Revising {
  std::string path;
  Drafter* drafter;
  Draft first;  ///< After a checkpoint, its own; those that were stopped are not among the fresh.
  std::string text;  ///< From which that was made.
  /// For a checkpoint: the text by which the trace is read, and the flags that bear on its meaning.
  std::string first_text;
  std::string flags;
  std::set<std::string> names_seen = {};  ///< As in the checkpoint.
};

}  // namespace vigil::live
