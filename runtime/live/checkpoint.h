// All that a live check needs to go on in another process.
//
// Version 1 is the line "vigil checkpoint 1", a CBOR map of the members below, and the CRC-32 of
// both, in four bytes with the lowest first. The automata, the mark and the session each have a
// version of their own.
//
// Version 2 is that of a check with `--watch`. It has the member `roll`, and no automata or session
// of its own; and the rows that it holds are whole ones (see Note: Whole rows).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/trace/order/orderer.h"
#include "vigil/trace/time_base.h"

namespace vigil::live {

/// How far a Sequencer has come.
struct Progress {
  trace::TimeBase source_clock;
  trace::TimeBase clock;        ///< The same, unless it stamps rows.
  bool stamps_rows = false;     ///< With the time at which they came.
  Ticks latest = 0;             ///< Of all rows, on the source's clock unless they are stamped.
  std::int64_t came_at_ns = 0;  ///< When the last row came, since 1970.
  Ticks floor = 0;              ///< No more rows are handed over that are earlier.
  std::int64_t late_rows = 0;
  trace::Orderer::Memory order;
  bool orders_rows = false;
};

struct Checkpoint {
  std::string automata;                            ///< As text, after the passes.
  std::string mark;                                ///< The source's.
  std::optional<Progress> progress;                ///< Nothing before the first row.
  std::optional<std::string> session;              ///< Nothing while every row is still held back.
  std::vector<std::string> unhandled;              ///< The handler's backlog.
  std::optional<std::string> roll = std::nullopt;  ///< See roster/roll.h.
};

std::string encode(const Checkpoint& checkpoint);

/// Throws Refusal, whose message says what the bytes are, such as "is damaged".
Checkpoint decode(std::string_view bytes);

}  // namespace vigil::live
