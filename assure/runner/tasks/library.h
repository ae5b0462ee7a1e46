// Finds a feature's entry in a library, and the value of a name of the context.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "vigil/feature/abi.h"
#include "vigil/runner/runner.h"

namespace vigil::runner {

struct NoEntry {
  std::string why;  ///< Such as "it has no VIGIL_FEATURE(x)".
  /// Those that the library has, if it lacks this one.
  std::vector<std::string_view> others;
};

/// `library` is from dlopen. An entry that it returns has a version that a Scheduler can run.
[[nodiscard]] std::variant<const VigilEntry*, NoEntry> find_entry(void* library,
                                                                  const std::string& symbol);

/// A text points into `value`.
[[nodiscard]] VigilValue abi_value(const ContextValue& value);

}  // namespace vigil::runner
