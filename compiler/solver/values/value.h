// A value that is yet to be solved for.
#pragma once

#include <string>
#include <vector>

#include "vigil/solver/smt/terms.h"

namespace vigil::solver {

/// At most one of the `is_` terms holds, and if none does the value is missing. The parts of a kind
/// that it is not mean nothing, though no term is null.
struct Symbolic {
  Term is_bool, is_number, is_text, is_list, is_record;
  Term truth;
  Term number;
  Term text;    ///< A String, or an Int that stands for one. See Note [Codes] in texts.h.
  Term length;  ///< Of a list; never more than there are `items`.
  std::vector<Symbolic> items = {};
  std::vector<std::string> names = {};  ///< Of a record's members.
  std::vector<Symbolic> members = {};

  static Symbolic missing(Terms& terms);
  static Symbolic of_truth(Term truth);
  static Symbolic of_number(Term number);
  static Symbolic of_text(Term text);
  static Symbolic of_items(Terms& terms, std::vector<Symbolic> items);

  [[nodiscard]] Term is_present() const;
  [[nodiscard]] Term is_missing() const { return !is_present(); }
  /// As Op::Truth has it.
  [[nodiscard]] Term is_true() const;
  /// Whether it is a list that reaches as far as `items[position]`.
  [[nodiscard]] Term has_item(std::size_t position) const;
  /// Itself where the condition holds, and missing elsewhere.
  [[nodiscard]] Symbolic only_if(Term condition) const;
};

}  // namespace vigil::solver
