// Draws an example in characters: a column for each row, and a line for each lane.
#include <fmt/format.h>

#include <algorithm>

#include "vigil/example/example.h"
#include "vigil/trace/printable.h"

namespace vigil::example {
namespace {

constexpr std::size_t kTimelineColumns = 56;
constexpr std::size_t kMostConditionLanes = 16;

std::string mark_in(const Lane& lane, std::size_t row, std::size_t width, bool colour) {
  const auto tinted = [&](int code, const std::string& text) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
  };
  const std::string gap(width - 1, ' ');
  const bool is_on = lane.on[row];
  switch (lane.kind) {
    case Lane::Kind::Condition: return gap + (is_on ? "●" : tinted(2, "·"));
    case Lane::Kind::Violation: return gap + (is_on ? tinted(31, "✗") : " ");
    case Lane::Kind::Scope: break;
  }
  if (!is_on) return gap + " ";
  return tinted(36, row > 0 && lane.on[row - 1] ? fmt::format("{:━>{}}", "", width) : gap + "━");
}

/// Labels come last, so that no user's text has to be measured.
std::string block_of(const Example& example, std::size_t first, std::size_t end, std::size_t width,
                     bool colour) {
  std::string block;
  const auto add_line = [&](const std::string& label, const auto& cell) {
    for (std::size_t row = first; row < end; ++row) block += cell(row);
    block += "   " + trace::printable(label) + "\n";
  };
  const solver::Specimen& specimen = example.specimen;
  add_line("line", [&](std::size_t row) { return fmt::format("{:>{}}", row + 1, width); });
  if (!specimen.clock.empty()) {
    add_line(specimen.clock, [&](std::size_t row) {
      return fmt::format("{:>{}}", trace::printable(specimen.rows[row].time), width);
    });
  }
  std::size_t conditions = 0;
  for (const Lane& lane : example.lanes) {
    if (lane.kind == Lane::Kind::Condition && ++conditions > kMostConditionLanes) continue;
    add_line(lane.label, [&](std::size_t row) { return mark_in(lane, row, width, colour); });
  }
  if (conditions > kMostConditionLanes) {
    add_line(fmt::format("and {} more", conditions - kMostConditionLanes),
             [&](std::size_t) { return std::string(width, ' '); });
  }
  return block;
}

}  // namespace

std::string timeline_of(const Example& example, bool colour) {
  const std::vector<solver::Specimen::Row>& rows = example.specimen.rows;
  std::size_t width = std::max<std::size_t>(4, std::to_string(rows.size()).size() + 2);
  for (const solver::Specimen::Row& row : rows) width = std::max(width, row.time.size() + 2);
  const std::size_t per_block = std::max<std::size_t>(1, kTimelineColumns / width);
  std::string timeline;
  for (std::size_t first = 0; first < rows.size(); first += per_block) {
    if (first > 0) timeline += "\n";
    timeline += block_of(example, first, std::min(first + per_block, rows.size()), width, colour);
  }
  return timeline;
}

}  // namespace vigil::example
