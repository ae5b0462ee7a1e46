// What a checkpoint keeps of a check with `--watch`, in place of one monitor and its session.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/report/stints.h"

namespace vigil::live {

struct Roll {
  struct Entry {
    std::string name;
    std::optional<std::string> automata = std::nullopt;  ///< Nothing if it is stopped.
    std::optional<std::string> session = std::nullopt;   ///< Nothing before its first row.
    report::Reach reach = {};
    Ticks origin = 0;  ///< The time of its first row.
  };

  /// All but the state of the requirements that run.
  struct Past {
    report::Stints former = {};
    std::set<std::string> names_seen = {};  ///< Fields that some requirement has found.
    std::int64_t changes = 0;
    std::int64_t refusals = 0;
    RowNumber next_row = 0;  ///< Past the numbers of all the rows so far.
  };

  std::string text;  ///< These three are as in Revising.
  std::string first_text;
  std::string flags;
  std::vector<Entry> entries = {};
  Past past = {};
  std::int64_t rows = 0;
};

/// A CBOR map, whose version is that of the checkpoint.
std::string stored(const Roll& roll);
/// Throws Refusal, as `decode` does.
Roll roll_in(std::string_view bytes);

}  // namespace vigil::live
