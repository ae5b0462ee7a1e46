// Holds the fast paths to the general ones, on every instruction set that this CPU has.
#include <hwy/targets.h>

#include <cstdlib>

#include "support/catch.h"
#include "trace/random_trace.h"
#include "trace/reading.h"
#include "vigil/trace/printable.h"

namespace vigil::trace::test {
namespace {

/// VIGIL_TRACE_ROUNDS multiplies the number of traces, for a longer search.
std::uint32_t seeds(std::uint32_t usual) {
  const char* const rounds = std::getenv("VIGIL_TRACE_ROUNDS");
  return rounds == nullptr ? usual : usual * static_cast<std::uint32_t>(std::stoul(rounds));
}

/// Gives the general path's reading.
Reading check_agreement(std::uint32_t seed, const RandomTrace& trace) {
  const std::size_t batch_rows = seed % 3 == 0 ? 1 + seed % 70 : 2048;
  const std::size_t piece = seed % 4 == 0 ? 1 + seed % 301 : 0;
  CAPTURE(seed, printable(trace.text.substr(0, 2000)));
  const Reading general =
      read(trace.text, trace.schema, {.batch_rows = batch_rows, .fast_path = false}, piece);
  hwy::SetSupportedTargetsForTest(0);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const Reading fast = read(trace.text, trace.schema, {.batch_rows = batch_rows}, piece);
    hwy::SetSupportedTargetsForTest(0);
    CAPTURE(hwy::TargetName(target));
    REQUIRE(fast.error == general.error);
    REQUIRE(fast.values == general.values);
    REQUIRE(fast.lines == general.lines);
    REQUIRE(fast.times == general.times);
    REQUIRE(fast.seen == general.seen);
    REQUIRE(fast.notices == general.notices);
  }
  return general;
}

TEST_CASE("The fast and general paths agree on valid traces, wherever the borders fall") {
  for (std::uint32_t seed = 0; seed < seeds(300); ++seed) {
    const std::size_t rows = seed < 10 ? 3000 : 1 + seed % 61;
    const RandomTrace trace = random_trace(seed, rows, false);
    const Reading reading = check_agreement(seed, trace);
    CAPTURE(seed, reading.error);
    REQUIRE(reading.error.empty());
    REQUIRE(reading.lines.size() == rows);
    REQUIRE(reading.values == read(trace.text, trace.schema).values);
  }
}

TEST_CASE("The fast and general paths agree on damaged traces") {
  std::uint32_t errors = 0;
  for (std::uint32_t seed = 0; seed < seeds(2000); ++seed) {
    if (!check_agreement(seed, random_trace(seed, 2 + seed % 7, true)).error.empty()) ++errors;
  }
  CHECK(errors > seeds(2000) / 4);
  CHECK(errors < seeds(2000));
}

}  // namespace
}  // namespace vigil::trace::test
