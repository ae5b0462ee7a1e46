#include <fmt/core.h>

#include <array>

#include "vigil/against/compare.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::against {
namespace {

std::string listed_names(const logic::Spec& spec, const std::vector<std::size_t>& places) {
  std::string text;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i > 0) text += i + 1 == places.size() ? " and " : ", ";
    text += trace::printable(spec.properties[places[i]].name);
  }
  return text;
}

std::string caveats_on(const Implication& proof) {
  std::string text = proof.needs_values ? ", where no value is missing" : "";
  if (proof.rows == 0) return text;
  return fmt::format("{} (shown for traces of up to {})", text,
                     report::counted(static_cast<std::int64_t>(proof.rows), "row"));
}

}  // namespace

std::string words_for(const Comparison& comparison, const Standing& standing) {
  const std::string names = listed_names(comparison.graft.joint, standing.requirements);
  switch (standing.kind) {
    case Standing::Kind::Same: return "the same as " + names;
    case Standing::Kind::Implied:
      return "implied by " + (names.empty() ? "the declarations" : names) +
             caveats_on(standing.proof);
    case Standing::Kind::Tighter: return "only tighter than " + names;
    case Standing::Kind::Lacking:
      return names.empty() ? "new" : "new, though it looks like " + names;
    case Standing::Kind::Undecided:
      return fmt::format("it may be implied{}: {}",
                         names.empty() ? "" : ", and looks like " + names, standing.why);
    case Standing::Kind::Unfit:
      return "it does not fit the specification: " + trace::printable(standing.why);
  }
  return {};
}

const char* name_of(Standing::Kind kind) {
  constexpr std::array kNames{"same", "implied", "tighter", "lacking", "undecided", "unfit"};
  return kNames.at(static_cast<std::size_t>(kind));
}

}  // namespace vigil::against
