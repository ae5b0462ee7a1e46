// A concrete trace that the solver has found, and what the real monitor makes of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"

namespace vigil::solver {

struct Specimen {
  struct Row {
    std::string time;  ///< As the trace writes it, without quotes; else the row's number.
    std::int64_t ticks = 0;
    /// By column, as JSON; empty if it is missing, or does not matter to the row's event.
    std::vector<std::string> cells;

    bool operator==(const Row&) const = default;
  };

  std::string clock;      ///< The clock's field, such as `time_ms`; empty if none is written.
  std::string time_unit;  ///< `ms`, if the times are numbers in a known unit.
  std::vector<std::string> columns;  ///< The fields, but for the clock's.
  std::vector<Row> rows;
  std::string json_lines;  ///< The trace itself.
  /// What `vigil check SPEC` needs to read it: nothing, unless the spec has a `lines` declaration.
  std::string flags;
};

struct Confirmation {
  struct Property {
    bool holds = false;
    std::int64_t violations = 0;
    std::int64_t triggers = 0;
    bool is_vacuous = false;
    std::vector<std::int64_t> rows = {};  ///< Of the first violations, in order.
    std::string fault = {};  ///< Why it has no verdict, such as a function that failed.
  };

  std::string refusal;  ///< The reader's error, if any. Then there are no properties.
  std::vector<Property> properties;
};

/// The specification, compiled once by the JIT. Its functions must have their code.
class Confirmer {
 public:
  explicit Confirmer(logic::Spec spec);
  Confirmer(const Confirmer&) = delete;
  Confirmer& operator=(const Confirmer&) = delete;
  ~Confirmer();

  /// Checks the text as `vigil check` would, with a closed end.
  [[nodiscard]] Confirmation confirm(const std::string& json_lines) const;

 private:
  struct Compiled;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace vigil::solver
