// The row on which two neighbouring values of a const differ.
#include <algorithm>

#include "vigil/refine/search/survey.h"
#include "vigil/report/wording.h"

namespace vigil::refine::seek {
namespace {

ForcingRow::Place place_of(const Rig& rig, const Tape& tape, std::size_t property, RowNumber row) {
  ForcingRow::Place place{tape.file_row(row), tape.line(row), {}, {}};
  if (rig.corpus().schema().clock.needed) place.time = format_time(tape.clock(), tape.time(row));
  const Program& program = rig.program();
  for (const std::size_t field : program.fields_of(property)) {
    const Value value = tape.value(program.fields()[field], row);
    const std::string& name = program.plan().schema.fields[field].name;
    const auto is_listed = [&](const auto& entry) { return entry.first == name; };
    if (value.is_missing() || std::ranges::any_of(place.values, is_listed)) continue;
    place.values.emplace_back(name, report::shown(value));
  }
  return place;
}

/// The first violation in `more` that is none in `fewer`.
const Miss* extra_miss(const Tally& more, const Tally& fewer, std::size_t property) {
  std::vector<RowNumber> rows;
  for (const Miss& miss : fewer.misses) {
    if (miss.property == property) rows.push_back(miss.row);
  }
  if (fewer.counts[property].violations > 0 && fewer.is_abridged) return nullptr;
  if (!std::ranges::is_sorted(rows)) std::ranges::sort(rows);
  const Miss* first = nullptr;
  for (const Miss& miss : more.misses) {
    if (miss.property == property && (first == nullptr || miss.row < first->row) &&
        !std::ranges::binary_search(rows, miss.row)) {
      first = &miss;
    }
  }
  return first;
}

std::optional<ForcingRow> forcing_row(const Rig& rig, const Outcome& bad, const Outcome& good) {
  for (std::size_t trace = 0; trace < bad.tallies->size(); ++trace) {
    if (bad.trace && trace != *bad.trace) continue;
    const Tally& tally = (*bad.tallies)[trace];
    const Miss* const miss = extra_miss(tally, (*good.tallies)[trace], bad.culprit);
    if (miss == nullptr) continue;
    const Tape& tape = rig.corpus()[trace];
    ForcingRow row{trace, rig.program().plan().properties[bad.culprit].name,
                   tally.keys.substr(miss->key_at, miss->key_size),
                   place_of(rig, tape, bad.culprit, miss->row), std::nullopt};
    if (miss->decided_at != miss->row && miss->decided_at < tape.rows()) {
      row.decider = place_of(rig, tape, bad.culprit, miss->decided_at);
    }
    return row;
  }
  return std::nullopt;
}

}  // namespace

Piece piece_between(Rig& rig, const Outcome& lower, const Outcome& upper) {
  Piece piece{upper.point, upper.holds, upper.vacuous};
  if (lower.holds == upper.holds) return piece;
  const Outcome& bad = upper.holds ? lower : upper;
  const Outcome& good = upper.holds ? upper : lower;
  piece.forced_by = forcing_row(rig, bad, good);
  if (!piece.forced_by && std::ranges::any_of(*bad.tallies, &Tally::is_abridged)) {
    const auto [more, fewer] = rig.run(bad.point, Patience::Counts, good.point, Patience::Counts);
    piece.forced_by = forcing_row(rig, more, fewer);
  }
  return piece;
}

}  // namespace vigil::refine::seek
