#include "vigil/trace/json/scan.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "vigil/trace/json/extent.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vigil/trace/json/scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "vigil/trace/json/scanner-inl.h"

HWY_BEFORE_NAMESPACE();
namespace vigil::trace::HWY_NAMESPACE {
namespace {

HWY_INLINE int count_feeds(const char* at, const char* end) {
  int count = 0;
  for (; end - at >= 64; at += 64) count += std::popcount(Bytes<64>(at).any_of('\n'));
  return count + std::popcount(Bytes<64>(at).any_of('\n') & ((std::uint64_t{1} << (end - at)) - 1));
}

}  // namespace

const char* scan_value(const char* at, int depth, Cell& cell, Arena& arena) {
  return Scanner<false>::lone_value(at, depth, &cell, arena);
}

const char* scan_objects(std::string_view text, bool in_array, std::int64_t& line, KeyTree& keys,
                         CellTable& table) {
  Scanner<true> scanner(keys, table.arena);
  const char* done = text.data();
  for (const char* start = done; !table.full();) {
    std::fill_n(table.row(table.rows), table.width, Cell());
    const char* const end = scanner.row(start, table.row(table.rows), keys.has_trails());
    if (end == nullptr || (!in_array && !may_follow_row(*past_comma(end)))) break;
    table.lines[table.rows++] = line + count_feeds(done, start);
    line += count_feeds(std::exchange(done, end), end);
    const char* const comma = Scanner<true>::skip_space(end);
    if (*comma != ',' && in_array) break;
    start = *comma == ',' ? Scanner<true>::skip_space(comma + 1) : comma;
  }
  return done;
}

}  // namespace vigil::trace::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vigil::trace {

HWY_EXPORT(scan_value);
HWY_EXPORT(scan_objects);

const char* scan_json_value(const char* at, int depth, Cell& cell, Arena& arena) {
  return HWY_DYNAMIC_DISPATCH(scan_value)(at, depth, cell, arena);
}

const char* scan_json_objects(std::string_view text, bool in_array, std::int64_t& line,
                              KeyTree& keys, CellTable& table) {
  return HWY_DYNAMIC_DISPATCH(scan_objects)(text, in_array, line, keys, table);
}

}  // namespace vigil::trace
#endif
