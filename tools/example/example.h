// Examples and counter-examples of a specification.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/budget.h"
#include "vigil/solver/specimen.h"

namespace vigil::example {

struct Request {
  bool violating = false;
  /// Its place in Spec::properties. The others may then hold or fail, and their fields are written.
  std::optional<std::size_t> property = std::nullopt;
  std::size_t count = 1;
  std::optional<std::size_t> most_rows = std::nullopt;  ///< By default, chosen from the spec.
  solver::Budget budget = {};
};

/// One line of a timeline.
struct Lane {
  enum class Kind : std::uint8_t { Condition, Scope, Violation };
  Kind kind;
  std::string label;     ///< Not yet printable, as for all text here.
  std::vector<bool> on;  ///< By row.
};

struct Failure {
  std::string property;
  std::optional<std::int64_t> row;       ///< Of the first violation. A share can fail without one.
  std::string verdict;                   ///< `violated on 1 of 2 triggers`
  std::vector<std::string> explanation;  ///< The report's lines.
  bool is_for_want_of_rows = false;      ///< Only the trace's end decided it.
};

/// A trace that the monitor has confirmed.
struct Example {
  solver::Specimen specimen;
  std::vector<Lane> lanes;
  std::vector<Failure> failures;  ///< Of the properties that were asked about.
  /// What a telling trace would show, and this does not: `Acked is triggered`.
  std::vector<std::string> lacks;
  std::size_t rows_tried = 0;  ///< In search of those.
  bool is_shortest = false;    ///< Of the traces that show as much, and differ from earlier ones.
};

/// Why there are no more examples.
struct Shortfall {
  enum class Kind : std::uint8_t {
    Proved,
    Bounded,
    Timeout,
    Undecided,  ///< Z3 gave up, or the monitor refused what it offered.
  };
  Kind kind;
  std::size_t rows = 0;     ///< There is none with up to so many.
  std::size_t refused = 0;  ///< Traces that the monitor did not confirm.
  std::string fault = {};
};

struct Answer {
  bool violating = false;
  std::vector<std::string> properties;  ///< Those that the answer is about.
  std::vector<std::string> left_out;    ///< Those that call a function which has no code.
  bool has_deadlines = false;
  std::vector<Example> examples;
  std::optional<Shortfall> shortfall;  ///< If they are fewer than were asked for.
  std::vector<std::string> unknowns;
  std::vector<std::string> assumptions;
};

/// Throws solver::Error, also if every property is left out; but not OutOfTime.
Answer find_examples(const logic::Spec& spec, const Request& request);

/// The sentences that go with one example, or with the whole answer. They are printable.
std::vector<std::string> notes_on(const Answer& answer, const Example& example);
std::vector<std::string> notes_on(const Answer& answer);

std::string timeline_of(const Example& example, bool colour);

std::string as_json(const Answer& answer);

}  // namespace vigil::example
