// The random specifications that the build emits, and the options that each is emitted with.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "support/all_tables.h"
#include "support/random_sharing.h"
#include "support/random_spec.h"
#include "support/random_trace.h"
#include "vigil/emit/emit.h"

namespace vigil::testing {

inline constexpr std::int64_t kMostRows = 200;

struct RandomCase {
  std::string spec;
  emit::Options options;
  decltype(&random_signals) trace = random_signals;
  std::int64_t most_rows = kMostRows;  ///< Greater lengths wrap around.
  Ticks least_step = 0;                ///< Between the times of its rows.
  bool may_overflow = false;
};

inline constexpr int kCaseShapes = 8;

inline RandomCase formula_case(int number) {
  using automata::Detail;
  const auto seed = 9000 + static_cast<std::uint64_t>(number);
  const int shape = number % kCaseShapes;
  const bool sentences = number / kCaseShapes % 2 == 1;
  const SpecOptions kind{.properties = 8,
                         .future_scopes = false,
                         .keys = number / kCaseShapes % 4 >= 2,
                         .heapless = shape >= 4};
  RandomCase sample{(sentences ? random_sentences : random_formulas)(seed, kind)};
  emit::Options& options = sample.options;
  if (shape >= 4) {
    // Enough for any trace, so a queue fills only if the capacity that vigil chose is too small.
    options.no_heap = true;
    options.capacity = kMostRows + 1;
    options.max_keys = kMostRows;
  }
  switch (shape) {
    case 0: options.tick = trace::parse_duration("0.1"); break;
    case 1:
      sample.spec = "field time: u32;\n" + sample.spec;
      options.detail = Detail::Each;
      break;
    case 2:
    case 3:
      sample.spec = random_expressions(seed, {.properties = 16, .keys = kind.keys});
      sample.trace = random_values;
      break;
    case 4: sample.spec = "time rows;\n" + sample.spec; break;
    case 5:
      sample.spec = "period 3;\n" + sample.spec;
      sample.least_step = 3;
      options.detail = Detail::Count;
      break;
    case 6: break;
    default:
      options.capacity = 3;
      options.max_keys = 3;
      sample.may_overflow = true;
  }
  return sample;
}

inline RandomCase claim_case(int number) {
  using automata::Detail;
  const auto seed = 9000 + static_cast<std::uint64_t>(number);
  const bool streams = number % 2 == 1;
  RandomCase sample{
      .spec = streams ? random_streaming_claims(seed, {.properties = 12}) : random_claims(seed),
      .trace = random_events,
      .most_rows = streams ? 130 : 48};
  sample.options.detail = std::array{Detail::Each, Detail::Count, Detail::First}[number % 3];
  return sample;
}

/// Properties with parts in common, and then with keys in common: with a heap, and without.
inline RandomCase sharing_case(int number) {
  const auto seed = 9000 + static_cast<std::uint64_t>(number);
  const SpecOptions kind{.properties = 6, .keys = number % 4 == 0, .heapless = number % 2 == 1};
  RandomCase sample{(number % 4 < 2 ? random_overlaps : random_dialogues)(seed, kind)};
  if (kind.heapless) {
    sample.options.no_heap = true;
    sample.options.capacity = kMostRows + 1;
    sample.options.max_keys = kMostRows;
  }
  // Each property then has a table of its own.
  if (number % 8 == 3) sample.options.optimisation = 0;
  return sample;
}

/// Each round has formulas and sentences, then a few claims, then a few that share.
inline RandomCase random_case(int number) {
  constexpr int kFormulas = 4 * kCaseShapes;
  constexpr int kClaims = 4;
  constexpr int kSharing = 4;
  const int round = number / (kFormulas + kClaims + kSharing);
  const int place = number % (kFormulas + kClaims + kSharing);
  RandomCase sample = place < kFormulas ? formula_case(round * kFormulas + place)
                      : place < kFormulas + kClaims
                          ? claim_case(round * kClaims + place - kFormulas)
                          : sharing_case(round * kSharing + place - kFormulas - kClaims);
  // In one round each shape meets each of these. The cases of sharing need the passes that share.
  const int turn = place + place / kCaseShapes + round;
  switch (place < kFormulas + kClaims ? turn % 4 : 2 + turn % 2) {
    case 0: sample.options.optimisation = 0; break;
    case 1: sample.options.passes = all_tables_after(0); break;
    case 2: sample.options.passes = all_tables_after(2); break;
    default: sample.options.optimisation = 2;
  }
  sample.options.name = "case" + std::to_string(number);
  return sample;
}

}  // namespace vigil::testing
