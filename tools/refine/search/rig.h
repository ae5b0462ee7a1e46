// Runs the compiled monitor for one value of a const, on the whole corpus or on a slice of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "vigil/refine/search/program.h"
#include "vigil/refine/search/subject.h"
#include "vigil/refine/search/tally.h"

namespace vigil::refine::seek {

/// How much of a run that fails is wanted.
enum class Patience : std::uint8_t {
  Verdict,
  Suspects,  ///< Enough violations to guess from.
  Counts,    ///< All of it, with millions of violations if need be.
};

struct Outcome {
  Point point = 0;
  bool holds = true;
  bool vacuous = false;
  std::size_t culprit = 0;  ///< A property that fails, or else one that is vacuous.
  /// On which it fails. Nothing if it does so on all together.
  std::optional<std::size_t> trace = std::nullopt;
  /// By trace. After a violation the later ones may be left out.
  std::shared_ptr<const std::vector<Tally>> tallies = nullptr;
};

/// A block of a trace, with some rows around it. What it shows is only a guess at the whole.
struct Slice {
  std::size_t trace = 0;
  std::size_t block = 0;
  RowNumber margin = 0;
  RowNumber opening = kNoRow;  ///< An earlier row that is read first, as it opens a scope.
};

/// Its properties are those of the subject's uses, in that order.
class Rig {
 public:
  Rig(const Question& question, const Subject& subject, const Corpus& corpus);

  Outcome run(Point point, Patience patience = Patience::Verdict);
  /// Both at once, where that pays.
  std::pair<Outcome, Outcome> run(Point a, Patience for_a, Point b, Patience for_b);
  /// For each property: the violations in the block, and the triggers in all the slice.
  std::vector<Obligations> run(const Slice& slice, Point point);

  /// The share of a property's obligations that must hold, unless all must.
  [[nodiscard]] std::optional<ShareBound> bound(std::size_t property, Point point) const;
  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const Subject& subject() const { return subject_; }
  [[nodiscard]] const Corpus& corpus() const { return corpus_; }
  [[nodiscard]] std::int64_t runs() const { return runs_; }
  [[nodiscard]] std::int64_t compilations() const { return compilations_; }

 private:
  struct Trial {
    std::shared_ptr<const Program> program;
    Point point;
    std::optional<Value> value;
    std::optional<Program::Setting> setting;
  };

  Trial prepare(Point point);
  [[nodiscard]] std::optional<ShareBound> own_bound(std::size_t property, Point point) const;
  [[nodiscard]] Outcome play(const Trial& trial, Patience patience, const Cancel& cancel) const;
  [[nodiscard]] Outcome conclude(Point point,
                                 std::shared_ptr<const std::vector<Tally>> tallies) const;

  const Question& question_;
  const Subject& subject_;
  const Corpus& corpus_;
  std::vector<std::size_t> properties_;
  std::shared_ptr<const Program> program_;
  std::optional<Point> built_for_;
  /// If the const is only a probability, one run serves for all its values.
  std::shared_ptr<const std::vector<Tally>> fixed_;
  std::int64_t runs_ = 0;
  std::int64_t compilations_ = 0;
};

}  // namespace vigil::refine::seek
