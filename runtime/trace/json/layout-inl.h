// Reads a group of JSON lines a key at a time. Highway includes it once for each target.
//
// Note: Layouts. Within a row, a value cannot be found until the one before it has been measured,
// and the CPU waits on that chain. So where lines repeat one order of keys and one spacing, their
// starts are found first, and then each key is read in all of them. The turns of that loop do not
// depend on each other, and it is compiled for the kind of value that the key had last. A line that
// departs from the layout is a misfit, and is read again by itself.
#if defined(VIGIL_TRACE_JSON_LAYOUT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_LAYOUT_INL_H
#undef VIGIL_TRACE_JSON_LAYOUT_INL_H
#else
#define VIGIL_TRACE_JSON_LAYOUT_INL_H
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "vigil/trace/json/scanner-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

/// As many as a mask has bits.
inline constexpr std::size_t kGroupRows = 64;

/// Whole lines, and how far each has been read.
struct Group {
  std::size_t rows = 0;
  /// Of each line and the one after the last, with room for a block of line feeds more.
  std::array<const char*, kGroupRows + 1 + 64> starts;
  /// A misfit's points at `kNoText`, which confirms no key.
  std::array<const char*, kGroupRows> cursors;

  void find_lines(const char* at, const char* end, std::size_t most) {
    const char** out = starts.data();
    const char** const last = out + most;
    for (*out = at; at < end && out < last; at += 64) {
      std::uint64_t feeds = Bytes<64>(at).any_of('\n');
      const char** next = out;
      out += std::popcount(feeds);
      do {  // In twos, past the last if need be, so that the loop seldom varies in length.
        next[1] = at + 1 + std::countr_zero(feeds | std::uint64_t{1} << 63);
        feeds &= feeds - 1;
        next[2] = at + 1 + std::countr_zero(feeds | std::uint64_t{1} << 63);
        feeds &= feeds - 1;
        next += 2;
      } while (feeds != 0);
    }
    rows = std::min(out, last) - starts.data();
  }
};

/// The keys of a row in order, each with the text that leads to its value.
class Layout {
 public:
  /// From a row that the scanner has just accepted, which therefore repeats no key in use. Gives
  /// false if the keys' guesses do not spell it out.
  bool learn(const char* row, KeyTree& keys) {
    steps_.clear();
    const Guess* guess = &keys.root().first;
    for (const char* at = row + 1; *Plain::skip_space(at) != '}'; guess = &guess->key->next) {
      if (!Plain::confirms(at, *guess)) return false;
      at += guess->size;
      steps_.push_back({*guess, loop_for(*guess, *at)});
      at = Plain::skip_value(at);
      if (at == nullptr) return false;
    }
    return true;
  }

  /// Fills the cells that follow the table's rows, and gives a bit for each misfit.
  std::uint64_t read(Group& group, KeyTree& keys, CellTable& table) const {
    const std::size_t rows = group.rows;
    for (std::size_t row = 0; row < rows; ++row) {
      const char* const start = group.starts[row];
      group.cursors[row] = HWY_LIKELY(*start == '{') ? start + 1 : kNoText.data();
    }
    Plain scanner(keys, table.arena);
    for (const Step& step : steps_) {
      step.loop(step.lead, group, scanner, table.row(table.rows), table.width);
    }
    std::uint64_t misfits = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const char* at = group.cursors[row];
      if (HWY_LIKELY(load_word<std::uint16_t>(at) == word_of("}\n"))) continue;
      at = Plain::skip_space(at);
      if (*at != '}' || *Plain::skip_space(at + 1) != '\n') misfits |= std::uint64_t{1} << row;
    }
    return misfits;
  }

 private:
  using Plain = Scanner<false>;
  using Loop = void (*)(const Guess&, Group&, Plain&, Cell*, std::size_t);
  enum class Expected : std::uint8_t { Number, String, Anything };

  struct Step {
    Guess lead;
    Loop loop;
  };

  static Loop loop_for(const Guess& lead, char first) {
    using enum Expected;
    if (lead.key->leads_on || lead.size > 32) return read_key<Anything, false>;
    const bool used = lead.key->slot != Key::kUnused;
    if (first == '"') return used ? read_key<String, true> : read_key<String, false>;
    if (first == '-' || is_digit(first)) {
      return used ? read_key<Number, true> : read_key<Number, false>;
    }
    return read_key<Anything, false>;
  }

  /// The end of a number, or of a string of ASCII without escapes. Null for any other value.
  template <Expected Value>
  static HWY_INLINE const char* end_of_expected(const char* at) {
    if constexpr (Value == Expected::Number) return end_of_plain_number(at);
    if (Value == Expected::Anything || HWY_UNLIKELY(*at != '"')) return nullptr;
    for (++at;; at += 32) {
      const Bytes<32> bytes(at);
      const std::uint64_t stops = bytes.any_of('"', '\\') | bytes.below(' ');
      if (HWY_UNLIKELY(stops == 0)) continue;
      at += std::countr_zero(stops);
      return HWY_LIKELY(*at == '"') ? at + 1 : nullptr;
    }
  }

  /// Reads the values that are as expected, from `row` up to the first that is not, and gives that
  /// row. It is not inlined, so that its loop has the registers to itself.
  template <Expected Value, bool Used>
  static HWY_NOINLINE std::size_t read_while(const Guess& lead, Group& group, std::size_t row,
                                             Cell* cells, std::size_t width) {
    const auto text = lead.text;  // A copy, which the stores below cannot alias.
    const auto bytes = static_cast<std::uint32_t>(lead.bytes);
    const std::size_t size = lead.size;
    const std::size_t rows = group.rows;
    Cell* cell = Used ? cells + row * width + lead.key->slot : nullptr;
    for (; row < rows; ++row) {
      const char* const at = group.cursors[row] + size;
      if (HWY_UNLIKELY((~Bytes<32>(at - size).same_as(text.data()) & bytes) != 0)) break;
      const char* const end = end_of_expected<Value>(at);
      if (HWY_UNLIKELY(end == nullptr)) break;
      if constexpr (Used) {
        if (HWY_UNLIKELY(cell->kind != Kind::Absent)) break;
        *cell = Value == Expected::Number ? Cell(Kind::Literal, at, end)
                                          : Cell(Kind::String, at + 1, end - 1);
        cell += width;
      }
      group.cursors[row] = end;
    }
    return row;
  }

  template <Expected Value, bool Used>
  static void read_key(const Guess& lead, Group& group, Plain& scanner, Cell* cells,
                       std::size_t width) {
    for (std::size_t row = 0; row < group.rows; ++row) {
      if constexpr (Value != Expected::Anything) {
        row = read_while<Value, Used>(lead, group, row, cells, width);
        if (row == group.rows) break;
      }
      const char* at = group.cursors[row];
      at = Plain::confirms(at, lead)
               ? scanner.lone_value(at + lead.size, *lead.key, cells + row * width)
               : nullptr;
      group.cursors[row] = at != nullptr ? at : kNoText.data();
    }
  }

  std::vector<Step> steps_;
};

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
