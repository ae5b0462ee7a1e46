// The row on which two neighbouring values of a const differ.
#include <algorithm>

#include "vigil/refine/search/bracket.h"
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

/// The corpus's columns that are compared with the const as they are.
std::vector<std::size_t> rival_columns(const Rig& rig) {
  const logic::Graph& graph = rig.subject().spec.graph;
  std::vector<std::size_t> columns;
  for (logic::NodeId rival : rig.subject().rivals) {
    if (graph[rival].op == logic::Op::Of) rival = graph[rival].operands[0];
    if (const auto* field = std::get_if<logic::FieldId>(&graph[rival].detail)) {
      columns.push_back(rig.program().fields()[index(*field)]);
    }
  }
  return columns;
}

/// `eventually x > c` fails on its first row, but the boundary is the greatest x. Nothing unless
/// just one row has that value, up to the decider or else in all the trace.
std::optional<RowNumber> origin_of(const Rig& rig, const Tape& tape, const Miss& miss,
                                   const Bracket& edge) {
  const std::vector<std::size_t> columns = rival_columns(rig);
  const auto is_edge = [&](Value value) {
    if (!value.is_number()) return false;
    const Point point = rig.subject().scale.point_of(value);
    return point == edge.bad || point == edge.good;
  };
  const auto has_edge = [&](RowNumber row) {
    return row < tape.rows() &&
           std::ranges::any_of(
               columns, [&](std::size_t column) { return is_edge(tape.value(column, row)); });
  };
  if (columns.empty() || rig.subject().scale.step != 0 || has_edge(miss.row) ||
      has_edge(miss.decided_at)) {
    return std::nullopt;
  }
  const auto first_two = [&](RowNumber row, RowNumber end) {
    std::vector<RowNumber> found;
    for (Tape::Player player(tape, columns); row < end && found.size() < 2;) {
      const trace::Batch& batch = player.play(row, end, row);
      for (std::size_t i = 0; i < batch.size; ++i, ++row) {
        const auto is_here = [&](const trace::Column& column) { return is_edge(column[i]); };
        if (std::ranges::any_of(batch.columns, is_here)) found.push_back(row);
      }
    }
    return found;
  };
  std::vector<RowNumber> found = first_two(miss.row, std::min(miss.decided_at, tape.rows()));
  if (found.empty()) found = first_two(0, tape.rows());
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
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
    if (const auto origin = origin_of(rig, tape, *miss, {bad.point, good.point})) {
      row.origin = place_of(rig, tape, bad.culprit, *origin);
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
