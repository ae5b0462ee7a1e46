// Finds the values of a `const` for which a specification holds. Every verdict is a compiled
// monitor's, on whole traces.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/refine/corpus.h"

namespace vigil::refine {

/// There is no such number to search, or the corpus does not serve the specification.
class Unsearchable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A property meets it unless it is violated on some trace; pending is not violated.
struct Goal {
  End end = End::Closed;
  /// In billionths. Then a property meets the goal if at least this share of its decided triggers
  /// hold, over all traces together. One with a probability bound keeps that instead.
  std::optional<std::int64_t> share = std::nullopt;
};

/// A row that violates just outside a range that holds, and not inside it.
struct ForcingRow {
  struct Place {
    std::int64_t row = 0;  ///< Its number in the file.
    std::int64_t line = 0;
    std::string time;  ///< As the trace would write it; empty if the clock was not read.
    /// The property's fields that are not missing, each with its value as text. Not yet printable.
    std::vector<std::pair<std::string, std::string>> values;
  };
  std::size_t trace = 0;  ///< In the corpus.
  std::string property;
  std::string key;
  Place at;
  /// The row that showed it to fail, if that is another one and not the trace's end.
  std::optional<Place> decider;
  /// The one row whose field equals the boundary, if neither of those is.
  std::optional<Place> origin = std::nullopt;
};

/// One end of a range.
struct Edge {
  std::string digits;  ///< Exact, in the const's own unit, and valid as a JSON number.
  bool closed = true;  ///< Whether the range includes it.
  /// Where the verdict changes, unless the trace has no row to blame. Both ranges have it.
  std::optional<ForcingRow> forced_by = std::nullopt;
};

struct Range {
  std::optional<Edge> from;  ///< Nothing if it has no end on that side.
  std::optional<Edge> to;
  bool holds = false;
  bool proved = true;    ///< Else only some values were tried. Its edges are exact all the same.
  bool vacuous = false;  ///< It holds, but some property that uses the const is never triggered.
  /// A value in it that is sensible to write, at or near its edge with a range that fails (of two,
  /// that nearer the present value). Empty unless it holds.
  std::string value;
  bool has_current = false;  ///< Whether the const's present value lies in it.
};

enum class Direction : std::uint8_t {
  Rising,   ///< If a value holds, so does every greater one.
  Falling,  ///< If a value holds, so does every lesser one.
  Unknown,  ///< The formula shows neither.
};

/// How a property fares as it is written.
struct Standing {
  std::string property;
  bool meets_goal = true;
  bool vacuous = false;
  std::int64_t violations = 0;
  std::int64_t pending = 0;
  std::int64_t triggers = 0;
};

struct Answer {
  Direction direction = Direction::Unknown;
  /// All the values that the const may take, in order. Neighbours differ in `holds` or `vacuous`.
  /// So "no value helps" is one range that fails, and "every value holds" has none that does.
  std::vector<Range> ranges;
  std::vector<std::string> properties;  ///< Those that use the const, which the ranges are about.
  std::vector<Standing> others;         ///< The rest, if they were asked for.
  std::int64_t runs = 0;                ///< How many values were tried on whole traces.
  std::int64_t compilations = 0;
};

struct Question {
  Source source;
  check::Options options;
  std::string constant;
  Goal goal = {};
  std::vector<std::string> only = {};  ///< If any are named, the other properties are ignored.
  bool judges_others = true;           ///< Whether to fill in Answer::others.
  /// Gives each checked specification the code of its functions.
  std::function<void(logic::Spec&)> prepare = {};
  Cancel cancel = {};
};

/// Throws Unsearchable, Cancelled, and trace::Error if a bound does not suit a clock or a function
/// fails on a row.
Answer search(const Question& question, const Corpus& corpus);

/// Each property of `spec`, in order. It throws the same.
std::vector<Standing> judge(logic::Spec spec, const Corpus& corpus, const Goal& goal = {},
                            const Cancel& cancel = {});

}  // namespace vigil::refine
