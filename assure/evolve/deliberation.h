// The choosing that goes into one decision, in terms of features' names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/configure/chooser.h"
#include "vigil/evolve/examiner.h"
#include "vigil/evolve/system.h"

namespace vigil::evolve {

class Deliberation {
 public:
  /// Each of `running` is in the assessor's catalog.
  Deliberation(checks::Assessor& assessor, const features::Context& context,
               const Settings& settings, const Names& running);

  // Each chooses for the wants, and says whether something fits. The last call counts.

  bool choose_freely(const std::vector<std::string>& wants);
  /// All that runs is kept.
  bool choose_additions(const std::vector<std::string>& wants);
  bool choose_a_part(const std::vector<std::string>& wants);

  /// Requires a choice. If that has a needless feature, it won by a rank that is not to count, so
  /// this chooses freely. False if the choice stands.
  bool choose_without_needless(const std::vector<std::string>& wants);

  /// Says what was chosen and turned down. If nothing fits, it gives a reason for each feature
  /// that serves one of `asked`.
  void record(Decision& decision, const std::vector<std::string>& asked);
  /// Says whether what runs is valid.
  void record_standing(Decision& decision);

  [[nodiscard]] bool gave_up() const { return choice_.gave_up; }

 private:
  bool choose(configure::Goal goal);
  [[nodiscard]] configure::Selection all_but(const configure::Selection& selection) const;
  void record_running(Decision& decision, const configure::Selection& selection);

  checks::Assessor& assessor_;
  const configure::Menu& menu_;
  Examiner examiner_;
  configure::Chooser chooser_;
  configure::Selection running_;
  configure::Goal goal_;
  configure::Choice choice_;
};

}  // namespace vigil::evolve
