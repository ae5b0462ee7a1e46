// The text of random traces. A seed gives the same text on every platform.
// Those in CSV have the keys `host`, `port` and `zone`, with gaps.
#pragma once

#include <cstdint>
#include <string>

namespace vigil::testing {

enum class Clock : std::uint8_t {
  Any,       ///< The seed picks one of the others.
  Rows,      ///< No time column.
  Integers,  ///< Times that repeat and jump, and may be negative.
  Decimals,  ///< The same, in tenths.
};

struct TraceOptions {
  std::int64_t rows = 200;
  Clock clock = Clock::Any;
  bool sparse = false;  ///< For `random_signals`: most rows are like the one before.
};

/// Booleans `p`, `q`, `r` and `s`, each from rare to nearly always, flickering or in long runs, and
/// a small integer `x`. For `random_formulas` and `random_sentences`.
std::string random_signals(std::uint64_t seed, const TraceOptions& options = {});

/// Numbers at the edges of 53 and 64 bits, texts, lists and gaps. For `random_expressions`.
std::string random_values(std::uint64_t seed, const TraceOptions& options = {});

/// JSON Lines: events of the types `A` to `D`, with keys of every kind, numbers, lists and records.
/// The first event of each type has all fields. For `random_claims` and `random_streaming_claims`.
std::string random_events(std::uint64_t seed, const TraceOptions& options = {});

}  // namespace vigil::testing
