#include "vigil/report/claim_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "vigil/report/places.h"
#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

using Case = run::Derivation::Case;
using Kind = run::Claim::Kind;

}  // namespace

using trace::printable;

std::vector<run::Binding> bindings_of(const run::Event& event, const Case& one) {
  std::vector<run::Binding> members;
  for (const run::Binding& binding : one.bindings) {
    if (std::ranges::count(event.members, binding.variable) > 0) members.push_back(binding);
  }
  return members;
}

bool ClaimWords::shares_lines(run::Origin origin) const {
  if (!trace.files.empty()) return false;
  return origin.line <= origin.row || (trace.last && trace.last->line <= trace.last->row);
}

std::string ClaimWords::place(run::Origin origin) const {
  return shares_lines(origin) ? fmt::format("row {}", origin.row) : line_words(trace, origin.line);
}

std::string ClaimWords::bound(const run::Binding& binding) const {
  const run::Variable& variable = plan.variables[binding.variable];
  std::string text = variable.name.empty() ? "" : printable(variable.name) + " = ";
  if (binding.position == kNoRow) return text + shown(binding.values.front().value());
  text += printable(variable.event);
  std::vector<std::string> cells;
  cells.reserve(binding.values.size());
  for (std::size_t i = 0; i < binding.values.size(); ++i) {
    cells.push_back(
        cell_words(plan.schema.fields[variable.fields[i]].name, binding.values[i].value()));
  }
  if (!cells.empty()) text += fmt::format(" ({})", fmt::join(cells, ", "));
  text += " on " + place(binding.origin);
  if (!root.is_timed || !binding.time) return text;
  return text + " at time " + trace::format_time(trace.clock, *binding.time);
}

std::string ClaimWords::bound(const std::vector<run::Binding>& bindings) const {
  std::vector<std::string> all;
  all.reserve(bindings.size());
  for (const run::Binding& binding : bindings) all.push_back(bound(binding));
  return fmt::to_string(fmt::join(all, " and "));
}

std::string ClaimWords::bound(const run::Claim& claim, const Case& one) const {
  if (!claim.is_stretch()) return bound(one.bindings);
  const auto words = [&](const run::Event& event) {
    const std::vector<run::Binding> members = bindings_of(event, one);
    if (!members.empty()) return bound(members);
    // Only a monitor with tables has looked at all the rows.
    return braced(event.text) + (root.strategy <= run::Root::Strategy::Prompt ? " (no match)" : "");
  };
  return fmt::format(claim.kind == Kind::Between ? fmt::runtime("between {} and {}")
                                                 : fmt::runtime("since {} until {}"),
                     words(claim.events[0]), words(claim.events[1]));
}

bool ClaimWords::is_empty(const run::Segment& segment) const {
  return segment.from != kNoRow &&
         segment.from >= (segment.end == kNoRow && trace.last ? trace.rows : segment.end);
}

std::optional<run::Origin> ClaimWords::last_of(const run::Segment& segment,
                                               const Limits& limits) const {
  if (is_empty(segment)) return std::nullopt;
  return segment.end == kNoRow && !limits.may_close ? trace.last : segment.last;
}

std::string ClaimWords::rows(const run::Segment& segment, const Limits& limits) const {
  if (is_empty(segment)) return "in a scope with no rows";
  const std::optional<run::Origin>& first = segment.first;
  if (segment.from != kNoRow && !first) return "in the rows to come";
  if (!first) return "in that scope" + (segment.last ? ", up to " + place(*segment.last) : "");
  if (limits.may_close && segment.end == kNoRow)
    return "from " + place(*first) + " to the scope's end";
  const std::optional<run::Origin> last = last_of(segment, limits);
  if (segment.from == 0 && segment.end == kNoRow) return "in the trace";
  if (!last) return "from " + place(*first) + " on";
  if (first->row == last->row) return "on " + place(*first);
  const RowNumber end = segment.end == kNoRow ? trace.rows : segment.end;
  if (!trace.files.empty() || first->row != segment.from || last->row != end - 1) {
    return fmt::format("from {} to {}, in order of time", place(*first), place(*last));
  }
  if (shares_lines(*last)) return fmt::format("on rows {}-{}", first->row, last->row);
  if (has_several_files(trace)) return fmt::format("from {} to {}", place(*first), place(*last));
  return fmt::format("on lines {}-{}", first->line, last->line);
}

std::string ClaimWords::range(const run::Segment& segment, const Limits& limits) const {
  const auto says_all = [&](const Limits::Within& within) {
    return within.side.from == segment.from && within.side.end == segment.end;
  };
  std::vector<std::string> parts;
  if (limits.may_close || std::ranges::none_of(limits.withins, says_all)) {
    parts.push_back(rows(segment, limits));
  }
  for (const Limits::Within& within : limits.withins) parts.push_back(within.words);
  return fmt::to_string(fmt::join(parts, ", "));
}

Limits ClaimWords::narrowed(Limits limits, const run::Claim& claim, const Case& one) const {
  // A monitor that goes row by row may report before it knows where the stretch ends.
  if (claim.kind == Kind::Since && root.strategy >= run::Root::Strategy::Waiting) {
    limits.may_close = cause != Cause::End && cause != Cause::Interrupted;
  }
  const std::optional<run::Bound>& length = plan.intervals[claim.within].upper;
  if (!length) return limits;
  const bool is_after = claim.kind == Kind::After;
  Limits::Within& within = limits.withins.emplace_back(Limits::Within{
      fmt::format("within {} {} ", length_of(*length), is_after ? "after" : "before"), {kNoRow}});
  if (one.bindings.empty()) {
    within.words += braced(claim.events[0].text);
    return limits;
  }
  const run::Binding& edge = is_after ? one.bindings.back() : one.bindings.front();
  within.words += place(edge.origin);
  within.side = is_after ? run::Segment{edge.position + 1} : run::Segment{0, edge.position};
  return limits;
}

std::optional<Ticks> ClaimWords::deadline(const run::Claim& claim, const Case& one) const {
  if (claim.kind != Kind::After || !plan.intervals[claim.within].upper || one.bindings.empty()) {
    return std::nullopt;
  }
  const std::optional<Ticks> start = one.bindings.back().time;
  const Ticks length = trace.ranges[claim.within].upper;
  if (!start || length >= INT64_MAX - *start) return std::nullopt;
  return *start + length;
}

}  // namespace vigil::report
