// Reads the values in a group of JSON lines, with no branch on what varies in ordinary data: the
// length of a number, or which word it is. Highway includes it once for each target.
//
// Each function gives the end of the value, or null if it is not of that kind.
#if defined(VIGIL_TRACE_JSON_VALUES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_VALUES_INL_H
#undef VIGIL_TRACE_JSON_VALUES_INL_H
#else
#define VIGIL_TRACE_JSON_VALUES_INL_H
#endif

#include <array>
#include <bit>

#include "vigil/trace/json/lines.h"
#include "vigil/trace/json/scanner-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

HWY_INLINE bool starts_with(const char* at, const ShortText& pattern) {
  const auto same = Bytes<ShortText::kLongest>(at).same_as(pattern.text.data());
  return (~static_cast<std::uint32_t>(same) & pattern.bytes) == 0;
}

/// The place of the lowest bit of a mask of 32, or else 32.
HWY_INLINE std::size_t first_of_32(std::uint64_t mask) {
  return hwy::Num0BitsBelowLS1Bit_Nonzero64(mask | std::uint64_t{1} << 32);
}

/// A zero, and then a character from `0` to `?`.
HWY_INLINE bool may_have_leading_zero(const char* at) {
  return (load_word<std::uint16_t>(at) & 0xf0ff) == word_of("00");
}

/// A point or an `e`, by its low five bits, in which nothing that may follow a number is like them.
HWY_INLINE bool may_extend_number(char c) {
  return ((1U << ('.' & 31) | 1U << ('e' & 31)) >> (c & 31) & 1) != 0;
}

/// `true`, `false` and `null`, by bits 3 and 4 of their first letters.
struct Words {
  static constexpr std::array<char, 16 + kPadding> kText{'f', 'a', 'l', 's', 'e', 0,
                                                         0,   0,   't', 'r', 'u', 'e'};
  static constexpr std::array<std::uint64_t, 4> kWords{word_of("false"), word_of("null"),
                                                       word_of("true"), 0};
  static constexpr std::array<std::uint64_t, 4> kCare{0xff'ffff'ffff, 0xffff'ffff, 0xffff'ffff,
                                                      0xff};
  static constexpr std::array<std::uint64_t, 4> kSizes{5, 4, 4, 0};
  static constexpr std::array<Tag, 4> kTags{Tag::False, Tag::Missing, Tag::True};
  static constexpr std::array<Cell, 4> kCells = [] {
    std::array<Cell, 4> cells;
    cells[1].kind = Kind::Null;
    for (const std::size_t i : {0, 2}) {
      cells[i].chars = &kText[4 * i];
      cells[i].size = static_cast<std::uint32_t>(kSizes[i]);
      cells[i].kind = Kind::Literal;
    }
    return cells;
  }();

  static const Cell& cell_of(Tag tag) {
    return kCells[std::ranges::find(kTags, tag) - kTags.begin()];
  }
};

/// The output of a value that is not in use.
struct Unwanted {};

/// Has `out` take the value unless it is Unwanted. Only a word can go to a Tag. What follows
/// the value is for the next lead to check.
template <Expected Value, class Out>
HWY_INLINE const char* read_value(const char* at, Out* out, Arena& arena) {
  constexpr bool kToCell = std::is_same_v<Out, Cell>;
  if constexpr (Value == Expected::Digits) {
    const std::size_t size = first_of_32(Bytes<32>(at).outside('0', '9'));
    if (HWY_UNLIKELY(size == 0 || may_extend_number(at[size]) || may_have_leading_zero(at)))
      return nullptr;
    if constexpr (kToCell) *out = {Kind::Literal, at, at + size};
    return at + size;
  } else if constexpr (Value == Expected::Number) {
    const std::uint64_t sign = *at == '-' ? 1 : 0;
    const Bytes<32> bytes(at);
    const std::uint64_t others = (bytes.outside('0', '9') ^ sign) | std::uint64_t{1} << 32;
    const std::uint64_t point = others & -others & bytes.any_of('.');
    const std::size_t size = first_of_32(others ^ point);
    // A digit must come first, and after a point.
    const std::uint64_t faults = others & (point << 1 | (sign + 1));
    if (HWY_UNLIKELY(faults != 0 || may_have_leading_zero(at + sign) ||
                     may_extend_number(at[size]))) {
      return nullptr;
    }
    if constexpr (kToCell) *out = {Kind::Literal, at, at + size};
    return at + size;
  } else if constexpr (Value == Expected::String) {
    if (HWY_UNLIKELY(*at != '"')) return nullptr;
    const StringEnd end = end_of_string(at + 1);
    if (HWY_UNLIKELY(end.quote == nullptr)) return nullptr;
    if constexpr (kToCell) {
      const std::string_view text(at + 1, end.quote);
      *out = {Kind::String, HWY_UNLIKELY(end.has_escapes) ? unescape(text, arena) : text};
    }
    return end.quote + 1;
  } else if constexpr (Value == Expected::Word) {
    const std::uint64_t word = load_word(at);
    const std::size_t which = (word >> 3) & 3;
    if (HWY_UNLIKELY((word & Words::kCare[which]) != Words::kWords[which])) return nullptr;
    if constexpr (kToCell) *out = Words::kCells[which];
    if constexpr (std::is_same_v<Out, Tag>) *out = Words::kTags[which];
    return at + Words::kSizes[which];
  } else {
    return Value == Expected::Nothing ? at : nullptr;
  }
}

/// Any value after the lead, but for an object whose members matter.
inline HWY_NOINLINE const char* read_any_value(const char* at, const Lead& lead, const Grid& grid,
                                               std::size_t row) {
  at = skip_blanks(at);
  if (lead.leads_on && *at == '{') return nullptr;
  Cell* const cell = lead.slot != Key::kUnused ? &grid.at(row, lead.slot) : nullptr;
  return Scanner<false>::lone_value(at, lead.to->depth, cell, grid.arena);
}

/// The places of a mask's bits, as a range.
class Bits {
 public:
  explicit Bits(std::uint64_t mask) : mask_(mask) {}

  [[nodiscard]] Bits begin() const { return *this; }
  [[nodiscard]] static Bits end() { return Bits(0); }
  HWY_INLINE std::size_t operator*() const { return hwy::Num0BitsBelowLS1Bit_Nonzero64(mask_); }
  HWY_INLINE void operator++() { mask_ &= mask_ - 1; }
  bool operator==(const Bits&) const = default;

 private:
  std::uint64_t mask_;
};

/// A bit for each row of a group.
using RowSet = std::array<std::uint64_t, kGroupRows / 64>;

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
