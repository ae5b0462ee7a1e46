// Some properties, compiled so that they can be run over a corpus with any value of a const.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "vigil/pipeline/pipeline.h"
#include "vigil/refine/search.h"

namespace vigil::refine::seek {

class Program {
 public:
  struct Setting {
    logic::ConstantId constant;
    trace::Decimal amount;
  };

  /// Where `column` is a value, it is read from a column that follows the fields. Throws
  /// Unsearchable if the corpus does not serve the specification.
  Program(logic::Spec spec, std::span<const std::size_t> properties, const Corpus& corpus,
          const Goal& goal, std::optional<logic::ConstantId> column = std::nullopt);

  /// With the bounds that a const gives set to its amount. Throws trace::Error.
  [[nodiscard]] std::unique_ptr<run::Monitor> monitor(const trace::TimeBase& clock,
                                                      const std::optional<Setting>& setting) const;

  [[nodiscard]] const run::Plan& plan() const { return checker_.plan; }
  /// Where the corpus keeps each field.
  [[nodiscard]] std::span<const std::size_t> fields() const { return fields_; }
  /// Whether two of its monitors may run at once.
  [[nodiscard]] bool is_reentrant() const { return is_reentrant_; }

 private:
  pipeline::Checker checker_;
  std::vector<logic::Interval> intervals_;  ///< Those of the plan.
  std::vector<std::size_t> fields_;
  bool is_reentrant_ = true;
};

}  // namespace vigil::refine::seek
