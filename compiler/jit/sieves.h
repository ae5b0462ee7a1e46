// Tests whole columns with vector instructions, once for all the properties that have word code.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "vigil/step/program.h"
#include "vigil/trace/batch.h"

namespace vigil::run {
class Workers;
}  // namespace vigil::run

namespace vigil::jit {

inline constexpr std::size_t kWordRows = 64;

/// A step::Sieve, with what its test gives for each class of values that it cannot tell apart. The
/// test itself is asked, on one value of the class, so that no comparison is written again here.
struct Sieve {
  /// Requires a test. `source` must outlive it.
  Sieve(const step::Sieve& source, std::size_t position);

  std::size_t slot;  ///< Its place among the masks of a word.
  bool (*test)(Value, Value);
  Value literal;

  // Each answer is a mask: all ones or all zeros.
  std::array<std::uint64_t, 3> by_tag = {};  ///< For Missing, False and True.
  /// Whether numbers fall in three classes: below a pivot, at it, and above it.
  bool orders_numbers = false;
  std::int64_t integer_pivot = 0;
  double real_pivot = 0;
  std::array<std::uint64_t, 3> by_integer = {};
  std::array<std::uint64_t, 3> by_real = {};
  /// Whether texts fall in two classes: the literal, and the others.
  bool compares_texts = false;
  std::array<std::uint64_t, 2> by_text = {};
};

/// The sieves of one field.
struct Rack {
  std::size_t field;
  std::vector<Sieve> sieves = {};
  /// If there are several integer pivots, and all lie well within 16 bits of this, integers are cut
  /// down to that size once, and then take a quarter of the comparisons.
  std::optional<std::int64_t> centre = std::nullopt;
};

inline trace::Column rows_from(const trace::Column& column, std::size_t first) {
  return {column.tags + first, column.payloads + first, column.sizes + first};
}

/// For each sieve, writes a mask for each 64 of the column's first `rows`, `stride` words apart.
void sift(const Rack& rack, const trace::Column& column, std::size_t rows, std::uint64_t* masks,
          std::size_t stride);

/// The same for a column of bytes that are 0 or 1, which has room for whole words of rows.
void sift_flags(const void* flags, std::size_t rows, std::uint64_t* masks, std::size_t stride);

/// The masks of a program's sieves on one batch: for each word of rows, one for each sieve.
class Sifter {
 public:
  /// `sieves` must outlive it.
  explicit Sifter(std::span<const step::Sieve> sieves);

  /// Returns where the masks lie, until the next call. Any workers share the rows.
  std::uint64_t* sift_fields(const trace::Batch& batch, run::Workers* workers);
  /// Adds those of the Shared flags, given Frame::common.
  void sift_shared(void* const* columns, std::size_t rows);

 private:
  void sift_rows(const trace::Batch& batch, std::size_t first, std::size_t end);

  std::span<const step::Sieve> sources_;
  std::vector<Rack> racks_;
  std::vector<std::uint64_t> masks_;
};

/// How many of the times, which are in order and at most 64, lie before `time`.
std::int64_t count_before(const Ticks* times, std::int64_t size, Ticks time);

}  // namespace vigil::jit
