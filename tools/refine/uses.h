// Finds where each property uses numbers, through its lets.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/refine/parameters.h"
#include "vigil/syntax/tree.h"

namespace vigil::refine {

/// A literal, or the name of a const.
struct Use {
  std::string text;  ///< Digits, or the name as it is declared.
  bool is_const = false;
  Span span;  ///< With any unit.
  Span context;
  Role role = Role::Threshold;
  std::string unit = {};        ///< Its own, or the one that it borrows.
  bool has_unit = false;        ///< Whether `span` ends in a unit of time.
  std::string let = {};         ///< In whose definition it stands.
  bool is_whole_let = false;    ///< It is all of that definition.
  bool is_incidental = false;   ///< Such as an index, or a factor beside a threshold.
  std::optional<Span> repeats;  ///< In a closing `before {P}`: the condition that it repeats.
};

/// Requires a file that has been checked. `constants` are the names of all its consts.
std::vector<Use> uses_in(const syntax::Property& property, const syntax::File& file,
                         const std::vector<std::string>& constants);
std::vector<Use> uses_in(const syntax::Expr& condition, const syntax::File& file,
                         const std::vector<std::string>& constants);

}  // namespace vigil::refine
