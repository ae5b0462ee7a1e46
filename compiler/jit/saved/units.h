// Saves and restores all that a monitor remembers.
//
// Note [The saved state]. Every later vigil must open it, so it speaks of the automata and not of
// their code: each part has a name, from step::Names, and is matched by it. What only steers the
// code, such as the pace of skipping, of foresight and of threads, is left out. Version 1:
//
//   state    = text "vigil monitor state", number version, integer last row, integer time,
//              flag whether time has passed since that row, list of units, list of groups
//   unit     = text name, flag stopped, then parts and their contents: of the shared registers, of
//              the tables, and of the rest. With keys, the contents of the rest are in the group
//   parts    = list of (text name, text sort, [parts: the columns], [list of texts: the labels])
//   group    = number of monitors, number of parts in a key, list of keys
//   key      = its parts, each 0 and a text, 1 and an integer, or 2 and any other value's text as
//   in
//              key_text.h; number of ticks until it is woken, or 0; each monitor's contents
//
// The units are the monitors, each group's look-up, and `common`. A list starts with its length. A
// number is LEB128; an integer is the number 2n, or -2n - 1 if negative; a word is 8 bytes, the
// lowest first; a text is a list of bytes. The contents, by sort:
//
//   flag, location, choice   A number: 0 or 1, or the position of its label
//   count, time, integer     An integer
//   row                      The same plus 2, modulo 2^64, so that no_row is 0
//   value                    0 missing, 1 false, 2 true, 3 and an integer, 4 and a word, 5 and a
//                            text, 6 and a list of items, 7 and a list of names and values in turn
//   sum                      Numbers of terms, floats, infinities and negative ones; numbers i and
//                            j; words i to j - 1 of a two's complement multiple of 2^-1088
//   queue                    A list of entries, the oldest first
//   table                    The same, each after the integers of its row and time
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "vigil/jit/compiled.h"
#include "vigil/jit/key_group.h"

namespace vigil::jit::saved {

/// How far a monitor has come.
struct Moment {
  RowNumber row = 0;
  Ticks time = 0;
  bool has_advanced = false;  ///< Since that row.
};

/// Where a monitor has its state.
struct Whole {
  struct Unit {
    Runner* runner;
    Slot* state;  ///< It has this or the next.
    const KeyGroup* group = nullptr;
  };
  const Compiled* compiled;
  std::vector<Unit> units = {};  ///< As step::all_units lists them.
  std::vector<KeyGroup*> groups = {};
};

std::string save(const Whole& whole, const Moment& moment);
/// Requires a monitor that has read no row. If it throws run::BadState, that is of no more use.
Moment restore(const Whole& whole, std::string_view bytes);

}  // namespace vigil::jit::saved
