// The weaker and the stronger forms of each pattern and scope. No trace is looked at here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/refine/refine.h"
#include "vigil/syntax/tree.h"

namespace vigil::refine {

/// Stands in a variant's text for a number that is still to be found. No token can hold it.
inline constexpr char kBlank = '\n';

struct Variant {
  enum class Kind : std::uint8_t {
    Plain,
    LastResort,  ///< It says little, so it is offered only if no other fits.
    Scope,       ///< It only narrows the scope, by conditions from elsewhere.
  };
  enum class Blank : std::uint8_t { None, Time, Count, Percent };

  std::string text;
  std::string why;
  Blank blank = Blank::None;
  Kind kind = Kind::Plain;
  bool is_formula = false;  ///< Else it is a sentence, or a claim if the property is.
  bool allows_lapses = false;
};

/// Conditions, without braces, by which a scope may be narrowed.
struct Landmarks {
  std::vector<std::string> opens;
  std::vector<std::string> closes;
};

/// On a complete trace that has a row, and whatever number fills its blank, a weaker variant holds
/// wherever the property does, and the property holds wherever a stronger one does.
std::vector<Variant> variants_of(const syntax::Property& property, const syntax::File& file,
                                 Strength strength, const Landmarks& landmarks);

/// The same for a ParTraP property.
std::vector<Variant> variants_of(const syntax::Claim& claim, const syntax::File& file,
                                 Strength strength);

std::string filled(const Variant& variant, std::string_view number);

}  // namespace vigil::refine
