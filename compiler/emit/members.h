// Names a unit's variables, queues and tools, and declares them as members of a class.
#pragma once

#include <string>
#include <vector>

#include "vigil/emit/budget.h"
#include "vigil/emit/expressions.h"
#include "vigil/emit/text.h"

namespace vigil::emit {

class Members {
 public:
  /// `rooms` is by queue, and empty if there is a heap. `taken` has the class's other names.
  Members(const step::Program& program, const step::Unit& unit, const Interface& names,
          const std::vector<Room>& rooms, Names taken);

  [[nodiscard]] const Scope& scope() const { return scope_; }
  [[nodiscard]] const Names& taken() const { return taken_; }

  /// The queues and variables of a unit with no key, or those that each key has.
  [[nodiscard]] std::string state() const;
  /// The constant arrays, the tools, and the variables that all keys share.
  [[nodiscard]] std::string shared() const;
  [[nodiscard]] std::vector<std::string> names_in_state() const;
  [[nodiscard]] std::vector<std::string> shared_variables() const;

 private:
  [[nodiscard]] std::string queue(std::size_t id) const;
  [[nodiscard]] std::string tables() const;
  [[nodiscard]] std::string array(std::size_t id) const;
  [[nodiscard]] std::string variables(bool shared) const;

  Scope scope_;
  const step::Unit& unit_;
  const std::vector<Room>& rooms_;
  Names taken_;
  std::vector<std::string> variables_;
  std::vector<std::string> queues_;
  std::vector<std::string> entry_types_;
};

/// The function that saves and restores these members.
std::string parts_function(const std::vector<std::string>& parts);

}  // namespace vigil::emit
