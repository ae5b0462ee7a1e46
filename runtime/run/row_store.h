// Copies of some columns of some rows, packed tightly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vigil/run/result.h"
#include "vigil/trace/batch.h"
#include "vigil/trace/schema.h"

namespace vigil::run {

class RowStore {
 public:
  RowStore(const trace::Schema& schema, const std::vector<std::size_t>& fields, bool keeps_time);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * row_bytes_ + extra_bytes(); }

  /// Makes room for as many rows as fit. Memory that is never written costs nothing.
  void reserve(std::size_t bytes);
  void clear();
  void append(const trace::Batch& batch, std::size_t begin, std::size_t end);
  /// Requires the same columns.
  void append(const RowStore& other, std::size_t index);

  /// Gives the witness the values and the time that were kept.
  void fill(Witness& witness, std::size_t index) const;

 private:
  friend class Archive;

  struct Column {
    std::size_t field;
    bool scalar;  ///< Whether no value points elsewhere.
    std::vector<Tag> tags = {};
    /// For a text its place and size in `chars_`, and for a list or record its place in `lists_`.
    std::vector<std::uint64_t> payloads = {};
  };

  [[nodiscard]] std::size_t extra_bytes() const { return chars_.size() + list_bytes_ + padding_; }
  [[nodiscard]] Value value(const Column& column, std::size_t index) const;
  std::uint64_t pack(Value value);
  void pack_all(trace::Column source, std::size_t begin, std::size_t end, std::uint64_t* payloads);

  std::vector<Column> columns_;
  bool keeps_time_;
  std::size_t row_bytes_;
  std::size_t size_ = 0;
  std::vector<Ticks> times_;
  std::string chars_;
  std::vector<Kept> lists_;
  std::size_t list_bytes_ = 0;
  std::size_t padding_ = 0;  ///< Counted for the rows that a saved state left out.
};

}  // namespace vigil::run
