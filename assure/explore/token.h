// A path as one word. This is a stored format.
//
// Version 1 is `v1.STEPS.SUM`. Each step is a capital for its kind, two small letters that digest
// the names of its tasks and its number of alternatives, and, if it had several, the one that was
// taken. SUM is the CRC-32 of what precedes its dot, in hex with the lowest byte first. Lines and
// events are left out, so that a token still fits code that has been mended.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vigil/runner/runner.h"

namespace vigil::explore {

std::string token_of(const runner::Path& path);

struct Token {
  struct Step {
    runner::StepKind kind;
    std::string text;  ///< As `spelling_of` gives it.
  };
  std::vector<Step> steps;
  runner::Decisions decisions;
};

/// Throws Error.
Token read_token(std::string_view text);

std::string spelling_of(const runner::Path& path, const runner::Step& step);

}  // namespace vigil::explore
