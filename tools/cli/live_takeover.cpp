#include "live_takeover.h"

#include <algorithm>
#include <vector>

#include "live_check.h"
#include "vigil/live/log/mark.h"
#include "vigil/pipeline/plan.h"
#include "vigil/text/read.h"

namespace vigil::cli {
namespace {

void vet_takeover(const live::CheckpointFile& file, const logic::Spec& spec, SpecFlags flags,
                  const live::Checkpoint& found) {
  const text::Result stored = text::read_automata({spec.source.name, found.automata});
  if (!stored.module) throw file.refusal("has automata that this vigil cannot run");
  const auto is_its_own = [&] {
    return are_alike(stored.preamble, text::preamble_of(spec.source, check_options_of(flags)));
  };
  // `--watch` reads a clock even if no property needs one, and would not find its place by that.
  const bool ignored_clock = found.progress && !found.progress->stamps_rows &&
                             found.progress->source_clock.kind == trace::TimeBase::Kind::Rows &&
                             !pipeline::plan_of(stored.module->spec).schema.clock.needed;
  const bool counts_rows = spec.clock.source == trace::ClockRequest::Source::Rows;
  if (ignored_clock && counts_rows && !is_its_own()) flags.time.reset();
  if (!is_its_own()) {
    throw file.refusal(
        "was written without --watch, and for another specification or other flags; turn --watch "
        "on with those of before, and then make the change");
  }
  if (ignored_clock && !counts_rows) {
    throw file.refusal(
        "was written without --watch by a check that read no clock; to go on counting time in "
        "rows, give --time rows");
  }
  if (found.progress && !found.progress->order.held.empty()) {
    throw file.refusal(
        "was written without --watch, and holds rows back; first check those, with --reorder 0 "
        "and without --follow and --watch");
  }
}

}  // namespace

void take_over(const live::CheckpointFile& file, const logic::Spec& spec, const CheckFlags& flags,
               live::Checkpoint& found, live::Roll& roll) {
  vet_takeover(file, spec, flags.spec, found);
  roll.rows = roll.past.next_row = found.progress ? found.progress->order.rows : 0;
  if (flags.live.polls()) {
    // Each row has them all.
    for (const logic::Field& field : spec.fields) roll.past.names_seen.insert(field.request.name);
  } else {
    const trace::Heritage log = live::log::mark_in(found.mark, *flags.live.checkpoint).legacy;
    roll.past.next_row += log.omissions.bad_rows + log.omissions.unchosen_rows;
    roll.past.names_seen.insert(log.names.begin(), log.names.end());
    roll.past.names_seen.erase("");
  }
  const report::Reach reach{.rows = roll.rows, .last = roll.past.next_row - 1};
  for (const logic::Property& property : spec.properties) {
    roll.entries.push_back({property.name, found.automata, found.session, reach});
  }
  found.automata.clear();
  found.session.reset();
  found.roll = stored(roll);
}

live::Requirement copy_for(live::Requirement all, std::size_t property) {
  all.own = property;
  std::vector<trace::FieldRequest>& fields = all.plan.schema.fields;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (std::ranges::count(all.property().fields, i) == 0) fields[i].optional = true;
  }
  return all;
}

}  // namespace vigil::cli
