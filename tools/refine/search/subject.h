// A const, and the ways in which a specification uses it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "vigil/refine/search.h"
#include "vigil/refine/search/scale.h"

namespace vigil::refine::seek {

/// Which of two neighbouring points is the data's own value, where a verdict changes between them.
/// `x > c` changes from `c < x` to `c >= x`, and so it is the upper.
enum class Side : std::uint8_t { None = 0, Lower = 1, Upper = 2, Either = 3 };

/// Counts and probabilities keep no mark of their const. They are those that differ when the
/// specification is checked with another value.
struct Use {
  std::size_t property = 0;
  std::set<logic::NodeId> counts = {};  ///< Each an Op::Excess.
  std::set<logic::ClaimId> occurrences = {};
  bool is_probability = false;
  bool in_percent = false;
};

struct Subject {
  logic::Spec spec;  ///< With some value of the const, not always the present one.
  logic::ConstantId id{};
  std::optional<trace::TimeUnit> unit = std::nullopt;
  std::vector<Use> uses = {};
  std::vector<std::size_t> others = {};  ///< The properties that are asked about, and have none.

  bool is_value = false;
  std::set<logic::IntervalId> intervals = {};  ///< Those that it bounds.
  bool is_count = false;
  bool is_computed = false;  ///< As a value, it is not only a side of comparisons.
  /// Machine code holds its value: it is a count, is rounded for an `f32`, or is in a claim's list.
  bool is_built_in = false;
  std::vector<logic::NodeId> rivals = {};  ///< What it is compared with.
  Side side = Side::None;

  Scale scale = {};
  Point current = 0;

  [[nodiscard]] bool is_bound() const { return !intervals.empty(); }
};

/// Throws Unsearchable.
Subject subject_of(const Question& question);

/// The specification with the const at this point. Throws Unsearchable.
logic::Spec spec_at(const Question& question, const Subject& subject, Point point);

}  // namespace vigil::refine::seek
