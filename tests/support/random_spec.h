// The text of random specifications. A seed gives the same text on every platform.
#pragma once

#include <cstdint>
#include <string>

namespace vigil::testing {

struct SpecOptions {
  int properties = 8;         ///< Named P0, P1, ..., one to a line.
  int depth = 3;              ///< How deeply operators may nest.
  bool future_scopes = true;  ///< Whether a scope's Q and R may look ahead.
  bool keys = false;          ///< Whether most properties have a `per`.
  bool heapless = false;      ///< Leaves out what `emit --static` refuses.
  bool externs = false;       ///< Whether expressions call `halve`, `reverse` and `swap`.
};

/// Formulas of every operator, at the first row or at every row. For `random_signals`.
std::string random_formulas(std::uint64_t seed, const SpecOptions& options = {});

/// English sentences in all five scopes. For `random_signals`.
std::string random_sentences(std::uint64_t seed, const SpecOptions& options = {});

/// Formulas with parts and keys in common, in shapes that passes rewrite or narrowly miss. For
/// `random_signals`.
std::string random_kindred(std::uint64_t seed, const SpecOptions& options = {});

/// A condition at every row, on numbers, texts and lists. For `random_values`.
std::string random_expressions(std::uint64_t seed, const SpecOptions& options = {});

/// ParTraP of every form. For `random_events`, of which the reference evaluator can take some 50.
/// Of the options, only `properties` and `depth` count, as for the next.
std::string random_claims(std::uint64_t seed, const SpecOptions& options = {});

/// ParTraP of the shapes that stream, and of those that narrowly miss. For `random_events`.
std::string random_streaming_claims(std::uint64_t seed, const SpecOptions& options = {});

}  // namespace vigil::testing
