// The numbers of a specification that can be refined, and where they are written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/check/check.h"
#include "vigil/diagnostics/source.h"

namespace vigil::refine {

enum class Role : std::uint8_t {
  TimeBound,
  Threshold,
  Count,
  Probability,
  Operand,  ///< Of arithmetic or a call, in a comparison that has no plainer threshold.
};

/// `time bound`, `threshold`, `count`, `probability` or `number`
std::string_view name_of(Role role);

/// A numeric const, or one literal.
struct Parameter {
  /// A const's name. For a literal, its property or let and its digits: `Scales:100`, and
  /// `Scales:100#2` for the second such. A let that is only a number goes by its name.
  std::string id;
  bool is_const = false;
  Role role = Role::Threshold;  ///< For a const, that of its first use.
  std::string value;            ///< In force, so after `--set`. Its decimal mark is a point.
  std::string unit;             ///< A symbol such as `ms`, or `%`, or empty.

  Span span;                 ///< The digits and their sign. Empty if only `--set` supplies it.
  Span with_unit;            ///< The same, and a unit of time if one follows.
  std::vector<Span> echoes;  ///< The same digits in a closing `before {P}`, which must agree.
  Span use;                  ///< The comparison, interval or bound in which it is first used.
  std::string context;       ///< The text of `use`, on one line.

  std::vector<std::size_t> properties;  ///< Those that it bears on, in order.
  bool is_set = false;                  ///< `--set` gives its value.
  bool chooses_rows = false;            ///< `--where` uses it.
};

/// Those that some property uses, in the order of the text; none if the specification has an error.
/// The 0 that starts an interval is left out. Spans are in the decoded text, check::Result::source.
std::vector<Parameter> parameters_of(const Source& source, const check::Options& options = {});

/// The decoded `text` with other digits for the parameter. A decimal comma stays a comma.
std::string with_value(std::string_view text, const Parameter& parameter, std::string_view digits);

struct Named {
  std::string text;
  std::string constant;
};

/// The decoded `text`, with the same lines and meaning, in which the parameter is a const.
Named as_constant(std::string_view text, const Parameter& parameter);

}  // namespace vigil::refine
