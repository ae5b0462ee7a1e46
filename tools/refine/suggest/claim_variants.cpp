// The variants of a ParTraP property: those of the pattern under its scopes and quantifiers, all of
// which hold more often if it does.
#include "vigil/refine/suggest/variants.h"
#include "vigil/syntax/parse.h"

namespace vigil::refine {

std::vector<Variant> variants_of(const syntax::Claim& claim, const syntax::File& file,
                                 Strength strength) {
  using Kind = syntax::Claim::Kind;
  const syntax::Claim* pattern = &claim;
  while (pattern->kind >= Kind::After && pattern->kind <= Kind::Exists) {
    pattern = &pattern->parts.front();
  }
  if (pattern->kind > Kind::Prevents) return {};

  const auto text = [&](Span span) { return syntax::one_line(file, span); };
  std::string prefixes;
  for (const syntax::Claim* outer = &claim; outer != pattern; outer = &outer->parts.front()) {
    prefixes += text(outer->head) + ", ";
  }
  const auto event = [&](const syntax::Event& written) {
    return written.where ? "(" + text(written.span) + ")" : text(written.span);
  };
  const std::string a = event(pattern->events.front());
  const std::string b = event(pattern->events.back());
  const std::string blank{kBlank};
  const bool weaker = strength == Strength::Weaker;
  const auto only = [&](const std::string& words, const char* why,
                        Variant::Blank fill = Variant::Blank::None) {
    return std::vector<Variant>{{prefixes + words, why, fill}};
  };

  switch (pattern->kind) {
    case Kind::Absence:
      if (!weaker) return {};
      return only("not occurrence_of " + blank + " " + a, "allows a number of them",
                  Variant::Blank::Count);
    case Kind::Occurrence:
      if (weaker || pattern->operand || pattern->may_be_counted) return {};
      return only("occurrence_of " + blank + " " + a, "asks for several", Variant::Blank::Count);
    case Kind::Prevents:
      if (weaker == pattern->within.has_value()) return {};
      return weaker ? only(a + " prevents " + b + " for " + blank, "asks it only for a time",
                           Variant::Blank::Time)
                    : only(a + " prevents " + b, "asks it at all times");
    default: break;
  }
  if (weaker != pattern->within.has_value()) return {};
  const std::string untimed =
      a + (pattern->kind == Kind::FollowedBy ? " followed_by " : " preceded_by ") + b;
  return weaker ? only(untimed, "sets no time")
                : only(untimed + " within " + blank, "sets a time", Variant::Blank::Time);
}

}  // namespace vigil::refine
