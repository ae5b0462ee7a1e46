// Converts the ordinary cells of one field, a block at a time, by whichever kernel suits them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "vigil/trace/fields/columns.h"
#include "vigil/trace/fields/digest.h"
#include "vigil/trace/fields/sources.h"
#include "vigil/trace/schema.h"

namespace vigil::trace {

/// A vector kernel goes first, and the short cuts for one cell take what it leaves. They would also
/// take all that it does, so the choice of kernel, which follows the data, never shows.
class QuickField {
 public:
  /// The request must outlive it. Without `fast_path` it takes only empty cells.
  QuickField(const FieldRequest& field, bool fast_path);

  [[nodiscard]] const FieldRequest& request() const { return *field_; }

  /// Converts 1 to kBlockRows cells, from Spans or a CellRun, as `convert` would. Gives a bit for
  /// each that it declines. It may write a whole block.
  template <class Source>
  std::uint64_t convert(const Source& cells, std::size_t count, const ColumnStore::Writer& out);

 private:
  enum class Kernel : std::uint8_t { None, Booleans, Integers, Decimals, Texts };

  template <class Source>
  std::uint64_t by_vectors(const Source& cells, std::size_t count, const ColumnStore::Writer& out);
  template <class Source>
  std::uint64_t one_by_one(const Source& cells, std::uint64_t rows, ColumnStore::Writer out) const;
  [[nodiscard]] Kernel kernel_for(Tag tag) const;
  void adapt(Tag tag, std::size_t size, int misses);

  const FieldRequest* field_;
  bool has_short_cuts_;
  Kernel kernel_;
  bool is_long_ = false;
  bool takes_digits_ = false;  ///< For Booleans.
  int rest_ = 0;               ///< Blocks for which the kernel is not tried, since it fared badly.
  std::vector<Digest> choices_;  ///< By their hashes. One that finds its place taken is left out.
};

}  // namespace vigil::trace
