#include "vigil/trace/json/lines.h"

#include <algorithm>
#include <bit>
#include <optional>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/json/lines.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vigil/trace/json/skeleton-inl.h"
#include "vigil/trace/json/waves-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {
namespace {

/// So that a group is still in the cache when its members are read.
constexpr std::size_t kGroupBytes = 96 << 10;
/// Of 64 lines. With more, waves cost more than they save.
constexpr int kMostLeftovers = 24;

/// Gives the last start that it wrote. It takes `Usual` line feeds from each block, past the last
/// if need be, so that its inner loop seldom varies in length.
template <int Usual>
HWY_NOINLINE const char** find_starts(const char* at, const char* end, const char** out,
                                      const char* const* last) {
  for (; at < end && out < last; at += 64) {
    std::uint64_t feeds = Bytes<64>(at).any_of('\n');
    const char** next = out;
    out += std::popcount(feeds);
    do {
      HWY_UNROLL(3)
      for (int i = 0; i < Usual; ++i) {
        *++next = at + 1 + std::countr_zero(feeds);
        feeds &= feeds - 1;
      }
    } while (HWY_UNLIKELY(feeds != 0));
  }
  return out;
}

/// Gives how many there are.
std::size_t find_lines(std::string_view text, std::size_t most, LineScan& scan) {
  const char* const end = text.data() + text.size();
  const char** const starts = scan.starts.data();
  most = std::min(most, kGroupBytes / (scan.line_size + 1) + 1);
  const auto find = scan.line_size > 80   ? find_starts<1>
                    : scan.line_size > 34 ? find_starts<2>
                                          : find_starts<3>;
  std::size_t rows =
      std::min<std::size_t>(find(starts[0], end, starts, starts + most) - starts, most);
  while (starts[rows] > end) --rows;
  if (rows != 0) scan.line_size = (starts[rows] - starts[0]) / rows;
  return rows;
}

/// Gives the start of the next line, or null to decline.
HWY_NOINLINE const char* read_alone(std::size_t row, LineScan& scan, const Grid& grid) {
  for (const std::size_t slot : scan.slots) scan.spare_row[slot] = {};
  Scanner<false> scanner(scan.keys, grid.arena);
  const char* const end =
      scanner.row(skip_blanks(scan.starts[row]), scan.spare_row.data(), scan.keys.has_trails());
  for (const std::size_t slot : scan.slots) grid.at(row, slot) = scan.spare_row[slot];
  return end != nullptr ? scan.leads.end_of_line(end) : nullptr;
}

RowSet all_of(std::size_t rows) {
  RowSet set{};
  std::fill_n(set.begin(), rows / 64, UINT64_MAX);
  if (rows % 64 != 0) set[rows / 64] = (std::uint64_t{1} << rows % 64) - 1;
  return set;
}

/// Gives the lines that are still to be read.
RowSet read_by_skeleton(std::size_t rows, LineScan& scan, const Grid& grid) {
  if (scan.skeleton.steps.empty()) return all_of(rows);
  RowSet misfits{};
  if (SkeletonReader(scan.skeleton, grid, rows, misfits).read(scan.starts.data())) {
    if (rows == kGroupRows && misfits == RowSet{}) scan.skeleton_tries.note_success();
    return misfits;
  }
  scan.skeleton.steps.clear();
  scan.skeleton_tries.note_failure();
  return all_of(rows);
}

/// Requires that the row was accepted.
void learn_skeleton(std::size_t row, LineScan& scan) {
  if (!scan.skeleton.steps.empty() || !scan.skeleton_tries.is_due()) return;
  scan.skeleton.learn({scan.starts[row], scan.starts[row + 1]}, scan.leads, scan.slots);
  if (scan.skeleton.steps.empty()) scan.skeleton_tries.note_failure();
}

/// Requires that the row was accepted.
void learn_route(std::size_t row, LineScan& scan) {
  if (!scan.route_tries.is_due() || extend(scan.route, scan.leads.members_of(scan.starts[row])))
    return;
  scan.route.clear();
  scan.route_tries.note_failure();
}

// Each of these reads some of the 64 lines from `first` on, and gives the first that is declined.

std::optional<std::size_t> read_each(std::size_t first, std::uint64_t lines, LineScan& scan,
                                     const Grid& grid) {
  for (const std::size_t line : Bits(lines)) {
    if (read_alone(first + line, scan, grid) == nullptr) return first + line;
  }
  return std::nullopt;
}

std::optional<std::size_t> read_misfits(std::size_t first, std::uint64_t lines, LineScan& scan,
                                        const Grid& grid) {
  if (!scan.wave_tries.is_due()) return read_each(first, lines, scan, grid);
  WaveReader reader(scan, grid, first);
  if (!scan.route.empty()) lines = reader.follow(scan.route, lines);
  if (lines == 0) {
    scan.route_tries.note_success();
    return std::nullopt;
  }
  const std::uint64_t leftovers = reader.read(lines);
  if (const auto declined = read_each(first, leftovers, scan, grid)) return declined;
  // Sound lines are left over where there are more leads than can be kept, and are read twice.
  std::popcount(leftovers) > kMostLeftovers ? scan.wave_tries.note_failure()
                                            : scan.wave_tries.note_success();
  if (lines != leftovers) learn_route(first + std::countr_zero(lines & ~leftovers), scan);
  return std::nullopt;
}

}  // namespace

std::size_t scan_lines(std::string_view text, std::size_t most, LineScan& scan, const Grid& grid) {
  if (text.empty()) return 0;
  scan.starts[0] = text.data();
  if (!scan.reads_groups()) {
    scan.starts[1] = read_alone(0, scan, grid);
    scan.group_rows = scan.starts[1] != nullptr ? scan.group_rows + 1 : 1;
    return scan.starts[1] != nullptr ? 1 : 0;
  }
  const std::size_t rows = find_lines(text, std::min(most, scan.group_rows), scan);
  if (rows == 0) return 0;
  const RowSet misfits = read_by_skeleton(rows, scan, grid);
  for (std::size_t first = 0; first < rows; first += 64) {
    if (misfits[first / 64] == 0) continue;
    if (const auto declined = read_misfits(first, misfits[first / 64], scan, grid)) {
      scan.group_rows = 1;
      return *declined;
    }
  }
  learn_skeleton(rows - 1, scan);
  scan.group_rows = std::min(2 * scan.group_rows, kGroupRows);
  return rows;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(scan_lines);

std::size_t scan_json_lines(std::string_view text, std::size_t most, LineScan& scan,
                            const Grid& grid) {
  return HWY_DYNAMIC_DISPATCH(scan_lines)(text, most, scan, grid);
}

}  // namespace vigil::trace
#endif
