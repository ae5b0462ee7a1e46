// What one run of a monitor over one trace has found.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vigil/monitor/verdict.h"
#include "vigil/refine/search/program.h"
#include "vigil/refine/search/tape.h"

namespace vigil::refine::seek {

struct Miss {
  RowNumber row;
  RowNumber decided_at;  ///< kNoRow for the trace's end.
  std::uint32_t property;
  std::uint32_t key_size;
  std::size_t key_at;
};

struct Tally {
  std::vector<Obligations> counts;                  ///< By property.
  std::vector<std::vector<std::int64_t>> by_block;  ///< The violations, by property and block.
  std::vector<Miss> misses;
  /// Whether `misses` stops short. Later violations count for the block that decided them.
  bool is_abridged = false;
  std::string keys;
  RowNumber opening = kNoRow;  ///< Of the scope of some violation.
  std::size_t blocks_read = 0;
  bool is_complete = false;  ///< Else only violations were counted, and not all of them.
};

struct Playing {
  End end = End::Closed;
  std::optional<Value> value = std::nullopt;  ///< For the program's column.
  std::optional<Program::Setting> setting = std::nullopt;
  /// The run stops after so many violations of the properties that are `strict`.
  std::int64_t patience = INT64_MAX;
  std::vector<bool> strict = {};
  std::size_t most_misses = 0;
};

/// Throws trace::Error and Cancelled.
Tally tally_of(const Program& program, const Tape& tape, const Playing& playing,
               const Cancel& cancel);

/// The bound on the share of a property's obligations that hold, unless all must.
std::optional<ShareBound> bound_for(const Goal& goal, const std::optional<ShareBound>& own);

struct Shortfall {
  std::optional<std::size_t> trace;  ///< Nothing if it is of all together.
};

/// Where a property falls short of the goal, if it does. `own` is its probability bound.
std::optional<Shortfall> shortfall_of(const std::vector<Tally>& tallies, std::size_t property,
                                      const Goal& goal, const std::optional<ShareBound>& own);

Obligations total_of(const std::vector<Tally>& tallies, std::size_t property);

}  // namespace vigil::refine::seek
