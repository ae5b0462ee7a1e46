// Reads a group of JSON lines of any shapes. Highway includes it once for each target.
//
// Where keys come in any order, a branch on the key or on its kind of value is mispredicted about
// once for each member. So a wave first looks up the next lead of every line, and notes its chore
// with no branch. Then each chore has a loop of its own. The loops are kept short, since the CPU
// overlaps their turns only as far as it can see ahead.
#if defined(VIGIL_TRACE_JSON_WAVES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_WAVES_INL_H
#undef VIGIL_TRACE_JSON_WAVES_INL_H
#else
#define VIGIL_TRACE_JSON_WAVES_INL_H
#endif

#include <array>
#include <bit>

#include "vigil/trace/json/values-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

class WaveReader {
 public:
  /// For the 64 rows from `first` on.
  WaveReader(LineScan& scan, const Grid& grid, std::size_t first)
      : scan_(scan), grid_(grid), first_(first) {}

  // Each takes a bit for each line to be read, and gives one for each that it could not read.

  /// Tries each lead of the route on all the lines that are at its place. None is looked up.
  std::uint64_t follow(const Route& route, std::uint64_t lines) {
    start(lines);
    std::array<std::uint64_t, 64> claimed{};  // The lines that have had each bit of a claim.
    scan_.leads.start()->lines = lines;
    for (Lead* const lead : route) {
      const std::uint64_t found = pass_lead(*lead, lead->from->lines);
      if (found == 0) continue;
      lead->from->lines &= ~found;
      for (const std::size_t bit : Bits(lead->claim)) {
        leftovers_ |= claimed[bit] & found;
        claimed[bit] |= found;
      }
      if (lead->to == nullptr) {
        lines &= ~found;
        continue;
      }
      entered_ = 0;
      chores_.fill(lead->chore);
      read_chores(found);
      lead->to->lines |= found & ~entered_ & ~leftovers_;
      if (entered_ != 0) lead->inner->lines |= entered_ & ~leftovers_;
    }
    scan_.leads.start()->lines = 0;
    for (const Lead* const lead : route) {
      if (lead->to != nullptr) lead->to->lines = 0;
      if (lead->inner != nullptr) lead->inner->lines = 0;
    }
    return lines;
  }

  std::uint64_t read(std::uint64_t lines) {
    start(lines);
    while (lines != 0) {
      guess_leads(lines);
      confirm_leads(lines);
      lines &= ~(leftovers_ | with(Expected::Nothing));
      read_chores(lines);
      lines &= ~leftovers_;
    }
    return leftovers_;
  }

 private:
  static constexpr std::size_t kLines = 64;

  [[nodiscard]] HWY_INLINE std::uint64_t with(Expected value, bool is_used = false) const {
    return Bytes<kLines>(chores_.data()).any_of(Lead::chore_for(value, is_used));
  }

  void start(std::uint64_t lines) {
    leftovers_ = 0;
    std::copy_n(&scan_.starts[first_], kLines, at_.begin());
    places_.fill(scan_.leads.start());
    for (const std::size_t line : Bits(lines)) rows_[line] = &grid_.at(first_ + line, 0);
    for (const std::size_t slot : scan_.slots) {
      const std::size_t offset = slot * grid_.slot_step;
      for (const std::size_t line : Bits(lines)) rows_[line][offset] = {};
    }
  }

  /// Moves on those of the lines that have the lead next, and gives them.
  HWY_NOINLINE std::uint64_t pass_lead(Lead& lead, std::uint64_t lines) {
    const ShortText pattern = lead.pattern;
    std::uint64_t found = 0;
    for (const std::size_t line : Bits(lines)) {
      const std::uint64_t has_it = starts_with(at_[line], pattern) ? 1 : 0;
      found |= has_it << line;
      at_[line] += pattern.size & -has_it;
      leads_[line] = &lead;
    }
    return found;
  }

  HWY_NOINLINE void guess_leads(std::uint64_t lines) {
    Lead* const* const table = scan_.leads.table();
    for (const std::size_t line : Bits(lines)) {
      const char* const at = at_[line];
      const std::size_t size = first_of_32(Bytes<32>(at).any_of(':', '\n'));
      leads_[line] = table[Leads::hash(at, size, places_[line])];
    }
  }

  HWY_NOINLINE void confirm_leads(std::uint64_t lines) {
    for (const std::size_t line : Bits(lines)) {
      const char* const at = at_[line];
      const Lead* lead = leads_[line];
      if (HWY_UNLIKELY(lead->confirmed_at != places_[line] || !starts_with(at, lead->pattern))) {
        lead = leads_[line] = scan_.leads.find(at, places_[line]);
      }
      if (HWY_UNLIKELY(lead == nullptr || (claims_[line] & lead->claim) != 0)) {
        leftovers_ |= std::uint64_t{1} << line;
        continue;
      }
      claims_[line] |= lead->claim;
      at_[line] = at + lead->pattern.size;
      places_[line] = lead->to;
      chores_[line] = lead->chore;
    }
  }

  HWY_NOINLINE void read_chores(std::uint64_t lines) {
    read_kind<Expected::Digits>(lines);
    read_kind<Expected::Number>(lines);
    read_kind<Expected::String>(lines);
    read_kind<Expected::Word>(lines);
    for (const std::size_t line : Bits(lines & with(Expected::Anything))) read_any(line);
  }

  template <Expected Value>
  HWY_INLINE void read_kind(std::uint64_t lines) {
    read_values<Value, Unwanted>(lines & with(Value, false));
    read_values<Value, Cell>(lines & with(Value, true));
  }

  template <Expected Value, class Out>
  HWY_INLINE void read_values(std::uint64_t lines) {
    while (lines != 0 && (lines = read_while<Value, Out>(lines)) != 0) {
      read_any(std::countr_zero(lines));
      lines &= lines - 1;
    }
  }

  /// Gives the lines that are left from the first whose value is not as expected.
  template <Expected Value, class Out>
  HWY_NOINLINE std::uint64_t read_while(std::uint64_t lines) {
    const std::size_t slot_step = grid_.slot_step;
    for (; lines != 0; lines &= lines - 1) {
      const std::size_t line = std::countr_zero(lines);
      Out* out = nullptr;
      if constexpr (std::is_same_v<Out, Cell>) {
        out = rows_[line] + leads_[line]->slot * slot_step;
      }
      const char* const end = read_value<Value>(at_[line], out, grid_.arena);
      if (HWY_UNLIKELY(end == nullptr)) break;
      at_[line] = end;
    }
    return lines;
  }

  HWY_INLINE void read_any(std::size_t line) {
    Lead& lead = *leads_[line];
    lead.expect(at_[line]);
    if (Place* const inner = *at_[line] == '{' ? Leads::entrance(lead) : nullptr) {
      places_[line] = inner;
      entered_ |= std::uint64_t{1} << line;
      return;
    }
    at_[line] = read_any_value(at_[line], lead, grid_, first_ + line);
    if (at_[line] == nullptr) leftovers_ |= std::uint64_t{1} << line;
  }

  LineScan& scan_;
  const Grid& grid_;
  std::size_t first_;
  std::uint64_t leftovers_ = 0;
  std::uint64_t entered_ = 0;  ///< The lines whose value was an object to be entered.
  std::array<const char*, kLines> at_;
  std::array<Cell*, kLines> rows_;
  std::array<Place*, kLines> places_;
  std::array<Lead*, kLines> leads_;             ///< The last of each line.
  std::array<std::uint64_t, kLines> claims_{};  ///< Of its leads so far.
  std::array<char, kLines> chores_{};
};

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
