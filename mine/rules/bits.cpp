#include "vigil/mine_rules/bits.h"

#include <algorithm>

namespace vigil::mine::rules {
namespace {

/// A portable build has no instruction for this, and std::popcount would be a call in each loop.
constexpr std::uint64_t ones_in(std::uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
  word += word >> 8;
  word += word >> 16;
  return (word + (word >> 32)) & 0x7f;
}

}  // namespace

Bits Bits::where(std::span<const std::uint8_t> bytes, unsigned first, unsigned last) {
  Bits rows(bytes.size());
  for (std::size_t begin = 0; begin < bytes.size(); begin += 64) {
    std::uint64_t word = 0;
    for (std::size_t at = std::min(begin + 64, bytes.size()); at-- > begin;) {
      word = 2 * word + (bytes[at] - first <= last - first ? 1 : 0);
    }
    rows.words_[begin / 64] = word;
  }
  return rows;
}

std::size_t Bits::count() const { return count_shared(*this); }

std::size_t Bits::count_shared(const Bits& other) const {
  std::size_t total = 0;
  for (std::size_t i = 0; i < words_.size(); ++i) total += ones_in(words_[i] & other.words_[i]);
  return total;
}

bool Bits::is_within(const Bits& other) const {
  for (std::size_t i = 0; i < words_.size(); ++i) {
    if ((words_[i] & ~other.words_[i]) != 0) return false;
  }
  return true;
}

std::size_t Bits::count_turns_to(const Bits& other) const {
  std::size_t total = 0;
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < words_.size(); ++i) {
    // A bit that is added just after each of our rows ripples through the rows of neither set.
    const std::uint64_t neither = ~(words_[i] | other.words_[i]);
    const std::uint64_t landed = (words_[i] << 1 | carry) + neither;
    total += ones_in(landed & other.words_[i]);
    carry = words_[i] >> 63 | (landed < neither ? 1 : 0);
  }
  return total;
}

Bits& Bits::operator&=(const Bits& other) {
  for (std::size_t i = 0, n = words_.size(); i < n; ++i) words_[i] &= other.words_[i];
  return *this;
}

Bits& Bits::operator|=(const Bits& other) {
  for (std::size_t i = 0, n = words_.size(); i < n; ++i) words_[i] |= other.words_[i];
  return *this;
}

Bits& Bits::operator-=(const Bits& other) {
  for (std::size_t i = 0, n = words_.size(); i < n; ++i) words_[i] &= ~other.words_[i];
  return *this;
}

}  // namespace vigil::mine::rules
