// A specification's Python, run by a CPython that is loaded only when it is needed.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "vigil/monitor/answer.h"
#include "vigil/monitor/value_type.h"

namespace vigil::python {

struct Expression {
  std::string text;
  std::vector<std::string> parameters;  ///< As the text writes them: `t.v1`, `t['v 1']`, `limit`.
  ValueType result = ValueType::Any;    ///< For a Bool, Python's truth of what it gives.
};

struct Script {
  std::vector<std::string> imports;
  std::vector<Expression> expressions;

  [[nodiscard]] bool empty() const { return imports.empty() && expressions.empty(); }
};

class Error : public std::runtime_error {
 public:
  Error(const std::string& message, std::string advice, std::optional<std::size_t> where = {})
      : std::runtime_error(message), help(std::move(advice)), part(where) {}

  std::string help;
  /// A position among the imports and then the expressions. None if Python did not start.
  std::optional<std::size_t> part;
};

/// Starts Python, runs the imports, and compiles each expression; or throws Error. Modules are
/// looked for in `folder` first, unless it is empty.
///
/// A process may call this once. Python ends with the last copy of the last function, which must
/// be on this thread, after the other threads that called them have ended.
std::vector<Callable> load(const Script& script, const std::string& folder);

}  // namespace vigil::python
