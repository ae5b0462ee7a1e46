#include "vigil/refine/search/feed.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "vigil/step/lower/predicates.h"

namespace vigil::refine::seek {
namespace {

/// For each byte of a mask, its eight rows.
constexpr auto kTagsOfByte = [] {
  std::array<std::array<Tag, 8>, 256> tags{};
  for (unsigned byte = 0; byte < tags.size(); ++byte) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      tags[byte][bit] = (byte >> bit & 1U) != 0 ? Tag::True : Tag::False;
    }
  }
  return tags;
}();

}  // namespace

Feed::Feed(const Program& program, const Tape& tape, std::optional<Value> value)
    : player_(tape, program.fields()),
      length_(player_.length()),
      columns_(program.fields().size()) {
  if (!value) return;
  const logic::Literal literal =
      value->tag == Tag::Int ? logic::Literal(value->integer) : logic::Literal(value->real);
  for (const Program::Comparison& comparison : program.comparisons()) {
    const step::Sieve source{comparison.field, step::builtin_for(comparison.op, false), literal};
    racks_.push_back({comparison.field, {jit::Sieve(source, 0)}});
  }
  std::uint64_t payload = 0;
  std::memcpy(&payload, &value->integer, sizeof payload);
  payloads_.assign(length_, payload);
  tags_.assign(length_ * (racks_.size() + 1), value->tag);
  masks_.resize(length_ / jit::kWordRows);
  for (std::size_t i = 0; i <= racks_.size(); ++i) {
    columns_.push_back({&tags_[i * length_], payloads_.data(), player_.no_sizes()});
  }
}

const trace::Batch& Feed::play(RowNumber first, RowNumber end, RowNumber number) {
  batch_ = player_.play(first, end, number);
  std::ranges::copy(batch_.columns, columns_.begin());
  batch_.columns = columns_;
  for (std::size_t i = 0; i < racks_.size(); ++i) {
    jit::sift(racks_[i], columns_[racks_[i].field], batch_.size, masks_.data(), 1);
    Tag* tags = &tags_[(i + 1) * length_];
    for (std::size_t word = 0; word * jit::kWordRows < batch_.size; ++word) {
      const std::uint64_t mask = masks_[word];
      for (unsigned shift = 0; shift < jit::kWordRows; shift += 8, tags += 8) {
        std::memcpy(tags, kTagsOfByte[mask >> shift & UINT8_MAX].data(), 8);
      }
    }
  }
  return batch_;
}

}  // namespace vigil::refine::seek
