// Finds the formulas and intervals that a text names. See Note [Conditions in text].
//
// What is new to the specification can be checked only with all else that is, since a field's kind
// follows from all of its uses. So a first reading may only gather fragments, and is then repeated.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "vigil/automata/condition_names.h"
#include "vigil/check/embedded.h"
#include "vigil/text/cursor.h"

namespace vigil::text {

class Resolver {
 public:
  using Kind = check::Fragment::Kind;

  /// `ids` are those that the front end gave `fragments`.
  Resolver(const logic::Spec& spec, const std::vector<check::Fragment>& fragments,
           const std::vector<std::uint32_t>& ids);

  /// Reads `{text}`, and any tag.
  logic::NodeId node(Cursor& cursor, Kind kind = Kind::Formula);
  /// Reads `{text}`, which must be that of `node`, the property's own `what`.
  void expect_node(Cursor& cursor, logic::NodeId node, std::string_view what) const;
  /// Reads `[0, 5s]`.
  logic::IntervalId interval(Cursor& cursor);
  logic::IntervalId length(Span written, Kind kind);

  /// If there are any, the ids that were given out mean nothing.
  [[nodiscard]] const std::vector<check::Fragment>& missing() const { return missing_; }

 private:
  std::uint32_t id_of(check::Fragment fragment);

  const logic::Spec& spec_;
  automata::ConditionNames names_;
  std::map<std::pair<Kind, std::string>, std::uint32_t> ids_;
  std::vector<check::Fragment> missing_;
};

/// Without spaces at its ends.
std::string trimmed(std::string_view text);

}  // namespace vigil::text
