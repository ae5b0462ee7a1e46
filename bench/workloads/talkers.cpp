// Two features that take turns at a conversation, for the benchmark `paths`. Each has `rounds`
// stretches between scheduling points, so there are (2 * rounds choose rounds) paths.
#include "vigil/feature/feature.h"

namespace {

void talk(int first_id) {
  const auto rounds = static_cast<int>(vigil::feature::context_number("rounds"));
  for (int round = 0; round < rounds; ++round) {
    if (round > 0) vigil::feature::yield();
    const bool asks = round % 2 == 0 && round + 1 < rounds;
    vigil::feature::emit(asks ? "request" : "reply", {{"id", first_id + round / 2}});
  }
}

}  // namespace

VIGIL_FEATURE(Left) { talk(0); }
VIGIL_FEATURE(Right) { talk(100); }
