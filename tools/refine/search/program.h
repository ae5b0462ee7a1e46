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

  /// `field op const`
  struct Comparison {
    std::size_t field;
    logic::Op op;
  };

  /// Where `column` is a value, it is read from a column that follows the fields. After that comes
  /// one for each of its comparisons with a field, so that these still run on 64 rows at once.
  /// Throws Unsearchable if the corpus does not serve the specification.
  Program(logic::Spec spec, std::span<const std::size_t> properties, const Corpus& corpus,
          const Goal& goal, std::optional<logic::ConstantId> column = std::nullopt);

  /// With the bounds that a const gives set to its amount. Throws trace::Error.
  [[nodiscard]] std::unique_ptr<run::Monitor> monitor(const trace::TimeBase& clock,
                                                      const std::optional<Setting>& setting) const;

  [[nodiscard]] const run::Plan& plan() const { return checker_.plan; }
  /// Where the corpus keeps each field.
  [[nodiscard]] std::span<const std::size_t> fields() const { return fields_; }
  [[nodiscard]] std::span<const Comparison> comparisons() const { return comparisons_; }
  /// The fields that a property reads as it is written.
  [[nodiscard]] std::span<const std::size_t> fields_of(std::size_t property) const {
    return shown_[property];
  }
  /// Whether two of its monitors may run at once.
  [[nodiscard]] bool is_reentrant() const { return is_reentrant_; }

 private:
  pipeline::Checker checker_;
  std::vector<logic::Interval> intervals_;  ///< Those of the plan.
  std::vector<std::size_t> fields_;
  std::vector<Comparison> comparisons_;
  std::vector<std::vector<std::size_t>> shown_;
  bool is_reentrant_ = true;
};

}  // namespace vigil::refine::seek
