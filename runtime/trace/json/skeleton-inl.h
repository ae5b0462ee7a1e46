// Reads a group of JSON lines against a skeleton: each step in all the lines, by a loop that is
// compiled for the kind of value expected. Highway includes it once for each target.
#if defined(VIGIL_TRACE_JSON_SKELETON_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef VIGIL_TRACE_JSON_SKELETON_INL_H
#undef VIGIL_TRACE_JSON_SKELETON_INL_H
#else
#define VIGIL_TRACE_JSON_SKELETON_INL_H
#endif

#include <array>
#include <span>
#include <vector>

#include "vigil/trace/json/flags-inl.h"
#include "vigil/trace/json/prose-inl.h"
#include "vigil/trace/json/values-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {

class SkeletonReader {
 public:
  SkeletonReader(Skeleton& skeleton, const Grid& grid, std::size_t rows, RowSet& misfits)
      : skeleton_(skeleton), grid_(grid), rows_(rows), misfits_(misfits) {}

  /// Marks the lines that depart from the skeleton. If they are too many it gives up, with false.
  bool read(const char* const* starts) {
    from_ = starts;
    std::vector<Step>& steps = skeleton_.steps;
    for (std::size_t i = 0; i < steps.size() && 3 * misfit_count_ <= rows_;) {
      // They take turns, so that flags can be read again from where they started.
      cursors_ = turns_[from_ == turns_[0].data() ? 1 : 0].data();
      if (steps[i].flags && read_flags(&steps[i])) {
        i += steps[i].flags->steps;
      } else {
        read_step(steps[i++]);
      }
      from_ = cursors_;
    }
    if (misfit_count_ != 0) retract_truths();
    for (const std::size_t slot : skeleton_.absent) {
      for (std::size_t row = 0; row < rows_; ++row) grid_.at(row, slot) = {};
    }
    return 3 * misfit_count_ <= rows_;
  }

 private:
  using Step = Skeleton::Step;

  [[nodiscard]] bool is_misfit(std::size_t row) const {
    return ((misfits_[row / 64] >> row % 64) & 1) != 0;
  }

  void read_step(Step& step) {
    using enum Expected;
    switch (step.expected) {
      case Nothing: return read_all<Nothing, Unwanted>(step, nullptr, 0);
      case Digits: return read_cells<Digits>(step);
      case Number: return read_cells<Number>(step);
      case String:
      case Prose: return read_strings(step);
      case Anything: return read_all<Anything, Unwanted>(step, nullptr, 0);
      case Word: break;
    }
    Grid::Truths* const truths = truths_of(step);
    if (truths == nullptr) return read_cells<Word>(step);
    truths->are_written = true;
    read_all<Word>(step, truths->tags, 1);
  }

  void read_strings(Step& step) {
    if (step.expected == Expected::String) {
      read_cells<Expected::String>(step);
    } else {
      for (std::size_t first = 0; first < rows_; first += 64) skim(step.pattern, first);
      read_cells<Expected::Prose>(step);
    }
    // One line says little of the rest, so each group's last is a new sample.
    const std::size_t last = rows_ - 1;
    if (step.expected == Expected::Anything || is_misfit(last)) return;
    const std::string_view value(from_[last] + step.pattern.size, cursors_[last]);
    if (value[0] == '"') step.expected = kind_of_string(value);
  }

  /// For the 64 rows from `first` on.
  HWY_NOINLINE void skim(const ShortText& pattern, std::size_t first) {
    std::uint64_t strings = 0;
    for (std::size_t row = first; row < std::min(first + 64, rows_); ++row) {
      const char* const value = from_[row] + pattern.size;
      if (!starts_with(from_[row], pattern) || *value != '"') continue;
      cursors_[row] = value + 1;
      strings |= std::uint64_t{1} << row % 64;
    }
    skim_prose(cursors_ + first, strings);
  }

  /// False unless every line has them, and none is wanted as a cell.
  bool read_flags(const Step* steps) {
    const Skeleton::Flags& flags = *steps->flags;
    for (const Step& step : std::span(steps, flags.count)) {
      if (step.lead->slot != Key::kUnused && truths_of(step) == nullptr) return false;
    }
    Falses falses{};
    if (!match_flags(flags, from_, rows_, cursors_, falses)) return false;
    for (std::size_t i = 0; i < flags.count; ++i) {
      Grid::Truths* const truths = truths_of(steps[i]);
      if (truths == nullptr) continue;
      write_truths(falses, flags.count - 1 - i, rows_, truths->tags);
      truths->are_written = true;
    }
    return true;
  }

  [[nodiscard]] Grid::Truths* truths_of(const Step& step) const {
    const std::size_t slot = step.lead->slot;
    if (grid_.truths == nullptr || slot == Key::kUnused) return nullptr;
    return grid_.truths[slot].tags != nullptr ? &grid_.truths[slot] : nullptr;
  }

  /// Misfits are read to cells, so the other rows must have them too.
  void retract_truths() const {
    for (const Step& step : skeleton_.steps) {
      Grid::Truths* const truths = truths_of(step);
      if (truths == nullptr || !std::exchange(truths->are_written, false)) continue;
      for (std::size_t row = 0; row < rows_; ++row) {
        if (!is_misfit(row)) grid_.at(row, step.lead->slot) = Words::cell_of(truths->tags[row]);
      }
    }
  }

  template <Expected Value>
  void read_cells(Step& step) {
    if (step.lead->slot == Key::kUnused) return read_all<Value, Unwanted>(step, nullptr, 0);
    read_all<Value>(step, &grid_.at(0, step.lead->slot), grid_.row_step);
  }

  template <Expected Value, class Out>
  void read_all(Step& step, Out* out, std::size_t stride) {
    std::size_t surprises = 0;
    for (std::size_t row = 0; (row = read_while<Value>(step, row, out, stride)) < rows_; ++row) {
      const char* at = from_[row];
      const bool is_led = Value != Expected::Nothing && starts_with(at, step.pattern);
      surprises += is_led ? 1 : 0;
      at = is_led && !std::is_same_v<Out, Tag>
               ? read_any_value(at + step.pattern.size, *step.lead, grid_, row)
               : nullptr;
      cursors_[row] = at != nullptr ? at : set_aside(row, step);
    }
    if (8 * surprises > rows_) {
      step.expected = Value == Expected::Digits ? Expected::Number : Expected::Anything;
    }
  }

  /// The later steps read the example in a misfit's place, and so need not look out for it.
  const char* set_aside(std::size_t row, const Step& step) {
    if (!is_misfit(row)) ++misfit_count_;
    misfits_[row / 64] |= std::uint64_t{1} << row % 64;
    return skeleton_.example.data() + step.example_end;
  }

  /// Gives the first row from `row` on that is not as expected. It is not inlined, so that its loop
  /// has the registers to itself.
  template <Expected Value, class Out>
  HWY_NOINLINE std::size_t read_while(const Step& step, std::size_t row, Out* out,
                                      std::size_t stride) {
    // Copies, which the stores below cannot alias.
    const ShortText pattern = step.pattern;
    const char* const* const from = from_;
    const char** const cursors = cursors_;
    const std::size_t rows = rows_;
    out += row * stride;
    HWY_UNROLL(2)
    for (; row < rows; ++row, out += stride) {
      const char* const at = from[row];
      if (HWY_UNLIKELY(!starts_with(at, pattern))) break;
      const char* const end = Value == Expected::Prose
                                  ? read_prose(at + pattern.size, cursors[row], out, grid_.arena)
                                  : read_value<Value>(at + pattern.size, out, grid_.arena);
      if (HWY_UNLIKELY(end == nullptr)) break;
      cursors[row] = end;
    }
    return row;
  }

  Skeleton& skeleton_;
  const Grid& grid_;
  std::size_t rows_;
  RowSet& misfits_;
  std::size_t misfit_count_ = 0;
  const char* const* from_ = nullptr;
  const char** cursors_ = nullptr;
  std::array<std::array<const char*, kGroupRows>, 2> turns_;
};

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
