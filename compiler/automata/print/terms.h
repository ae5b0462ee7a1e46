// Writes the names, terms and actions of a network.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "vigil/automata/module.h"

namespace vigil::automata {

/// In double quotes, with escapes.
std::string as_string(std::string_view text);
/// As a string, unless it is a plain word or number.
std::string as_name(std::string_view name);

/// Numbers the second and later uses of a name, and gives it as the text has it.
class UniqueNames {
 public:
  std::string operator()(const std::string& name);

 private:
  std::map<std::string, int> uses_;
  std::set<std::string> given_;
};

class TermPrinter {
 public:
  TermPrinter(const logic::Spec& spec, const Network& network);

  /// The automaton whose locations terms name from now on.
  void enter(const Automaton& automaton);
  /// Writes this in place of the wire's name from now on.
  void spell(WireId wire, const std::string& text) { wires_[index(wire)] = text; }

  // These have their sigils.
  [[nodiscard]] const std::vector<std::string>& wires() const { return wires_; }
  [[nodiscard]] const std::vector<std::string>& registers() const { return registers_; }
  [[nodiscard]] const std::vector<std::string>& queues() const { return queues_; }
  [[nodiscard]] const std::vector<std::string>& columns(std::size_t queue) const {
    return columns_[queue];
  }
  [[nodiscard]] const std::vector<std::string>& locations() const { return locations_; }

  [[nodiscard]] std::string operator()(const Term& term) const;
  /// ` do a; b`, or nothing.
  [[nodiscard]] std::string operator()(const Actions& actions) const;

 private:
  [[nodiscard]] std::string list(const std::vector<Term>& terms) const;
  [[nodiscard]] std::string operand(const Term& term, Term::Op of, bool chains = false) const;
  [[nodiscard]] std::string times(const Term& copies) const;
  [[nodiscard]] std::string action(const Assign& assign) const;
  [[nodiscard]] std::string action(const Push& push) const;
  [[nodiscard]] std::string action(const Pop& pop) const;
  [[nodiscard]] std::string action(const Clear& clear) const;
  [[nodiscard]] std::string action(const Violate& violate) const;

  const logic::Spec& spec_;
  std::vector<std::string> wires_;
  std::vector<std::string> registers_;
  std::vector<std::string> queues_;
  std::vector<std::vector<std::string>> columns_;
  std::vector<std::string> locations_;
};

}  // namespace vigil::automata
