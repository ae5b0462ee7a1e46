// The deciding thread's part of a System: it makes ready all that a decision needs to take effect.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vigil/explore/event_rows.h"
#include "vigil/host/assure/decider.h"
#include "vigil/host/live/lineup.h"
#include "vigil/host/live/roster.h"
#include "vigil/host/system/sealed.h"

namespace vigil::host {

/// One run of a feature. It goes on from plan to plan for as long as both hold it.
struct Part {
  std::string feature;
  Names requirements;
  std::string symbol;
  std::shared_ptr<const LoadedLibrary> library;  ///< Both are null if it has no code.
  const VigilEntry* entry = nullptr;
};
using Parts = std::vector<std::shared_ptr<const Part>>;

using ContextValues = std::map<std::string, runner::ContextValue>;

/// The joint requirements, ready to read events.
struct Watch {
  std::unique_ptr<Lineup> lineup;
  explore::EventRows rows;
  bool counts_rows;
};

struct Plan {
  std::size_t decision;
  Parts parts;
  ContextValues context;  ///< The latest in which the configuration was assured.
  Watch watch;
  bool is_assured;  ///< In the present context. If not, nothing may be started for it.
};

class Planner : public Executor {
 public:
  /// `posted` is given each plan, which stands for all before it.
  Planner(bool restart_all, std::function<void(std::unique_ptr<Plan>)> posted)
      : restart_all_(restart_all), posted_(std::move(posted)) {}

  void before_deciding() override;
  std::string locate(const std::string& library) override { return vault_.copy_of(library).path(); }
  void restore_names(std::string& message) const override { vault_.restore_names(message); }
  void carry_out(const evolve::Decision& decision, const evolve::System& system,
                 const checks::Options& options) override;

 private:
  /// Null if the feature is not among the parts, with the same code.
  [[nodiscard]] std::shared_ptr<const Part> part_of(const features::Feature& feature) const;
  Parts cast(const features::Catalog& catalog, const features::Configuration& configuration,
             bool afresh);
  [[nodiscard]] bool can_carry_over(const logic::Spec& spec) const;

  bool restart_all_;
  std::function<void(std::unique_ptr<Plan>)> posted_;
  Vault vault_;

  // Of the latest plan.
  Parts parts_;
  ContextValues context_;
  std::optional<logic::Spec> spec_;
  Roster roster_;
};

}  // namespace vigil::host
