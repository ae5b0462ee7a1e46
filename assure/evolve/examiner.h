// The three checks, as the chooser asks for them: in one context, and within one budget.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "vigil/checks/assessor.h"
#include "vigil/configure/chooser.h"
#include "vigil/evolve/system.h"

namespace vigil::evolve {

class Examiner final : public configure::Judge {
 public:
  using Fault = configure::Fault;
  using Selection = configure::Selection;

  Examiner(checks::Assessor& assessor, const features::Context& context, const Settings& settings)
      : assessor_(assessor),
        context_(context),
        command_(settings.command),
        budget_{checks::Budget::Clock::now() + settings.time, settings.stop} {}

  std::optional<Fault> screen(const Selection& selection) override;
  std::optional<Fault> examine(const Selection& selection) override;
  std::optional<Fault> retry(const Selection& part, const Fault& fault) override;
  [[nodiscard]] bool are_alike(const Fault& one, const Fault& other) const override {
    return notes_[one.note].symptom == notes_[other.note].symptom;
  }
  [[nodiscard]] bool is_out_of_time() const override { return budget_.is_spent(); }

  /// Those of which the context says how much there is.
  [[nodiscard]] std::vector<configure::Resource> resources() const;

  /// Why `fault` counts against `selection`.
  [[nodiscard]] Reason reason_of(const Fault& fault, const Selection& selection) const;
  /// The third check of a selection that passed.
  [[nodiscard]] const checks::PathsCheck& evidence_for(const Selection& selection) const {
    return passed_.at(selection);
  }

 private:
  struct Note {
    Reason reason;
    bool of_paths = false;
    std::string symptom;  ///< The same for faults that are alike.
  };

  std::optional<Fault> try_requirements(const Selection& selection);
  std::optional<Fault> try_paths(const Selection& selection);
  Fault noted(Note note, Selection culprits, bool lasting);

  checks::Assessor& assessor_;
  const features::Context& context_;
  const Commander& command_;
  checks::Budget budget_;
  std::vector<Note> notes_;
  bool blames_code_ = false;  ///< The last candidate failed on its paths.
  std::set<std::string>
      code_symptoms_;  ///< Of those whose requirements were seen to hold together.
  std::map<Selection, checks::PathsCheck> passed_;
};

}  // namespace vigil::evolve
