// What an engine says of a trace, as far as a pass must preserve it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/pipeline/pipeline.h"
#include "vigil/trace/time_base.h"
#include "vigil/validate/sheet.h"

namespace vigil::validate {

struct Blamed {
  RowNumber row;
  Ticks time;
  std::string key;
  auto operator<=>(const Blamed&) const = default;
};

struct Judgement {
  std::vector<Blamed> rows;  ///< Those that the engine named, ascending.
  std::int64_t violations = 0;
  std::int64_t triggers = 0;
  trace::TimeBase clock;
};

/// For one property, by Ending.
using Outcome = std::array<Judgement, 3>;

/// By property. Nothing if the text cannot be read, or a regular expression gives up on it.
std::optional<std::vector<Outcome>> outcomes_of(const pipeline::Checker& checker,
                                                const Sheet& sheet, const std::string& text);

/// As much as the detail asks for, and no more: two judgements agree if these words do.
std::string words_for(const Judgement& judgement, Ending ending, automata::Detail detail);

}  // namespace vigil::validate
