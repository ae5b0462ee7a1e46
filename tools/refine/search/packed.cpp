#include "vigil/refine/search/packed.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "vigil/trace/input/size_limits.h"

namespace vigil::refine::seek {
namespace {

template <class Narrow>
const char* narrowed(std::span<const std::uint64_t> words, std::uint64_t base, Store& store) {
  char* const bytes = store.allocate(words.size() * sizeof(Narrow));
  auto* __restrict const to = reinterpret_cast<Narrow*>(bytes);
  const std::uint64_t* const from = words.data();
  for (std::size_t i = 0, size = words.size(); i < size; ++i) {
    to[i] = static_cast<Narrow>(from[i] - base);
  }
  return bytes;
}

template <class Narrow>
void widen(const char* bytes, std::size_t count, std::uint64_t base, std::uint32_t factor,
           std::uint64_t* __restrict to) {
  const auto* const from = reinterpret_cast<const Narrow*>(bytes);
  if (factor == 1) {
    for (std::size_t i = 0; i < count; ++i) to[i] = base + from[i];
  } else {
    for (std::size_t i = 0; i < count; ++i) to[i] = base + std::uint64_t{factor} * from[i];
  }
}

}  // namespace

char* Store::allocate(std::size_t size) {
  constexpr std::size_t kLine = 64;
  // Code that reads 64 rows at once may read past the last.
  constexpr std::size_t kSlack = std::max<std::size_t>(trace::kPadding, 128 * sizeof(std::int64_t));
  constexpr std::size_t kFirst = std::size_t{16} << 10;
  constexpr std::size_t kLargest = std::size_t{32} << 20;
  size = (size + kLine - 1) / kLine * kLine;
  if (pages_.empty() || used_ + size + kSlack > pages_.back().size()) {
    const std::size_t usual =
        pages_.empty() ? kFirst : std::min(8 * pages_.back().size(), kLargest);
    pages_.emplace_back().grow_to(std::max(usual, size + kSlack));
    used_ = 0;
  }
  used_ += size;
  return pages_.back().data() + used_ - size;
}

Packed::Packed(std::span<const std::uint64_t> words, Store& store) : base_(words.front()) {
  const std::uint64_t* const from = words.data();
  const std::size_t size = words.size();
  const std::uint64_t stride = size > 1 ? from[1] - from[0] : 0;
  if (from[size - 1] - from[0] == stride * (size - 1)) {
    std::uint64_t uneven = 0;
    for (std::size_t i = 1; i < size; ++i) uneven |= (from[i] - from[i - 1]) ^ stride;
    stride_ = stride;
    if (uneven == 0) return;
  }
  // The bits of all distances from the first word, either way. It takes no comparison.
  std::uint64_t spread = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint64_t distance = from[i] - from[0];
    spread |= distance ^ (distance << 1);
  }
  const auto bytes = static_cast<unsigned>(std::bit_width(spread) + 7) / 8;
  width_ = static_cast<int>(std::bit_ceil(bytes));
  base_ = width_ == 8 ? 0 : base_ - (std::uint64_t{1} << (8 * width_ - 1));
  switch (width_) {
    case 1: data_ = narrowed<std::uint8_t>(words, base_, store); break;
    case 2: data_ = narrowed<std::uint16_t>(words, base_, store); break;
    case 4: data_ = narrowed<std::uint32_t>(words, base_, store); break;
    default: data_ = narrowed<std::uint64_t>(words, base_, store); break;
  }
}

Packed Packed::of_multiples(std::span<const std::uint64_t> words, Store& store,
                            std::vector<std::uint64_t>& scratch) {
  const std::uint64_t first = words.front();
  std::uint32_t factor = 1'000'000'000;
  for (std::size_t i = 0; i < words.size(); i += words.size() / 16 + 1) {
    factor = std::gcd(factor, static_cast<std::uint32_t>((words[i] - first) % factor));
  }
  if (factor == 1 || (words.back() - first) / factor > INT32_MAX) return {words, store};

  // A multiple is divided by a product with the odd part's inverse modulo 2^64, which Newton's
  // method finds, and a rotation. What is no multiple comes out vast.
  const int twos = std::countr_zero(factor);
  const std::uint64_t odd = factor >> twos;
  std::uint64_t inverse = odd;
  for (int bits = 3; bits < 64; bits *= 2) inverse *= 2 - odd * inverse;
  scratch.resize(words.size());
  std::uint64_t* __restrict const quotients = scratch.data();
  std::uint64_t all = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    quotients[i] = std::rotr((words[i] - first) * inverse, twos);
    all |= quotients[i];
  }
  if (all > INT32_MAX) return {words, store};
  Packed packed(scratch, store);
  packed.base_ = first + packed.base_ * factor;
  packed.stride_ *= factor;
  packed.factor_ = factor;
  return packed;
}

const std::uint64_t* Packed::unpack(std::size_t first, std::size_t count,
                                    std::uint64_t* room) const {
  const char* const bytes = data_ + first * static_cast<std::size_t>(width_);
  switch (width_) {
    case 0: {
      const std::uint64_t stride = stride_;
      std::uint64_t word = base_ + first * stride;
      for (std::size_t i = 0; i < count; ++i, word += stride) room[i] = word;
      break;
    }
    case 1: widen<std::uint8_t>(bytes, count, base_, factor_, room); break;
    case 2: widen<std::uint16_t>(bytes, count, base_, factor_, room); break;
    case 4: widen<std::uint32_t>(bytes, count, base_, factor_, room); break;
    default: return reinterpret_cast<const std::uint64_t*>(bytes);
  }
  return room;
}

std::uint64_t Packed::operator[](std::size_t index) const {
  std::uint64_t word = 0;
  return *unpack(index, 1, &word);
}

}  // namespace vigil::refine::seek
