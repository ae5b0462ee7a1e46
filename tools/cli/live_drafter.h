// Compiles the saves of a specification for `vigil check --watch`.
#pragma once

#include <optional>
#include <string>

#include "check_command.h"
#include "vigil/live/roster/revising.h"

namespace vigil::cli {

class SpecDrafter final : public live::Drafter {
 public:
  /// The flags must outlive it, and be suited to `running`, which has its functions' code.
  SpecDrafter(const CheckFlags& flags, logic::Spec running);

  // These give all the properties of the specification that runs.
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] live::Draft first() const;
  /// All that a checkpoint's automata hold, as one. Nothing if they cannot be read.
  [[nodiscard]] std::optional<live::Requirement> stored(const std::string& automata) const;

  live::Draft draft(const std::string& text, std::span<const std::string> stopped,
                    const std::function<bool()>& is_cancelled) override;
  void adopt() override { running_ = *std::exchange(drafted_, std::nullopt); }

 private:
  [[nodiscard]] live::Requirement compile(const logic::Spec& spec, std::size_t property) const;

  const CheckFlags& flags_;
  logic::Spec running_;
  std::optional<logic::Spec> drafted_;
};

}  // namespace vigil::cli
