// A key as the values of its parts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

/// Undoes what runtime/monitor/key_text.h does to join the parts. Gives a text for each.
std::vector<std::string> split_key(const run::Keying& keying, std::string_view key);

/// `host = "a", port = 80`, safe to print.
std::string key_words(const run::Keying& keying, std::string_view key);

/// With --by-key, the violations from before a checkpoint that was written without it.
std::int64_t not_counted_by_key(const run::PropertyResult& result);

}  // namespace vigil::report
