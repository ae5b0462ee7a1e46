// The ten properties of D. Ulus, "Timescales: A Benchmark Generator for MTL Monitoring Tools",
// RV 2019, with traces that satisfy them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::bench::timescales {

struct Bounds {
  std::int64_t lower;
  std::int64_t upper;
};

inline constexpr std::array<Bounds, 3> kBounds{{{3, 10}, {30, 100}, {300, 1000}}};

enum class Tense : std::uint8_t { Past, Future };
enum class End : std::uint8_t { Satisfying, Failing };

/// The signals that are true on a row, a bit for each letter from `p`. Rows are one tick apart.
using Row = std::uint8_t;

constexpr Row bit_of(char signal) { return static_cast<Row>(1 << (signal - 'p')); }

class Pen;

struct Property {
  std::string_view name;
  std::string_view signals;  ///< Its columns, a letter each.
  std::string_view past;     ///< With {0} and {1} for the bounds, as is the next.
  std::string_view future;
  void (*period)(Pen& pen);
  void (*failure)(Pen& pen);
};

std::span<const Property> properties();

/// A whole formula, in vigil's notation.
std::string formula_of(const Property& property, Tense tense, Bounds bounds);

/// Whole periods until there are `rows` rows or more. A failing end then violates both tenses.
std::vector<Row> rows_of(const Property& property, Bounds bounds, std::int64_t rows, End end);

enum class Text : std::uint8_t {
  Csv,        ///< With a header, a column `time`, and `True` and `False`.
  JsonLines,  ///< `{"time": 0, "q": true, "p": false}`
  Hydra,      ///< `@0 q`
};

/// Hands over the text piece by piece.
void spell(std::string_view signals, std::span<const Row> rows, Text text,
           const std::function<void(std::string_view)>& take);

std::string as_csv(const Property& property, std::span<const Row> rows);

}  // namespace vigil::bench::timescales
