// Boolean functions as BDDs, so that guards can be compared, combined and simplified.
#pragma once

#include <cstddef>
#include <exception>
#include <mutex>
#include <vector>

#include "vigil/automata/term.h"

namespace vigil::automata {

/// Thrown by any operation that needs more nodes or variables than the budget. Whoever catches it
/// leaves its input as it was.
struct OverBudget : std::exception {};

/// A function of numbered variables. It must not outlive the Guards under which it was made.
class Guard {
 public:
  explicit Guard(bool truth = false) : root_(truth ? 1 : 0) {}
  static Guard variable(std::size_t number);
  Guard(const Guard& other);
  Guard& operator=(const Guard& other);
  ~Guard();

  auto operator<=>(const Guard&) const = default;
  [[nodiscard]] bool is(bool truth) const { return root_ == (truth ? 1 : 0); }
  [[nodiscard]] bool is_constant() const { return root_ < 2; }
  [[nodiscard]] bool implies(const Guard& other) const { return (*this & !other).is(false); }

  Guard operator!() const;
  Guard operator&(const Guard& other) const;
  Guard operator|(const Guard& other) const;
  Guard operator^(const Guard& other) const;

  /// The least variable that it depends on. It must not be constant.
  [[nodiscard]] std::size_t top() const;
  /// All that it depends on, in order.
  [[nodiscard]] std::vector<std::size_t> support() const;
  [[nodiscard]] Guard given(std::size_t variable, bool truth) const;
  [[nodiscard]] Guard with(std::size_t variable, const Guard& in_its_place) const;

 private:
  static Guard adopt(int root);
  int root_;
};

struct Literal {
  std::size_t variable;
  bool truth;
};
using Cube = std::vector<Literal>;

/// A sum of products with none to spare, which holds wherever `least` does and only where `most`
/// does (Minato and Morreale). The first must imply the second.
std::vector<Cube> cover_between(const Guard& least, const Guard& most);

/// Gives each atom a variable. An atom is a Flag that is no connective, and atoms are taken to be
/// independent. BuDDy has one table for the process, so this holds a lock, which is recursive.
class Guards {
 public:
  Guards();

  Guard of(const Term& term);
  /// A variable that stands for no term.
  std::size_t add_variable() { return variable_of({}, true); }
  [[nodiscard]] const Term& atom(std::size_t variable) const { return atoms_[variable]; }

  /// A short term that agrees with `guard` wherever `care` holds.
  [[nodiscard]] Term term_of(const Guard& guard, const Guard& care = Guard(true)) const;

 private:
  std::size_t variable_of(const Term& atom, bool is_new);
  [[nodiscard]] Term factored(std::vector<Cube> cubes) const;

  std::unique_lock<std::recursive_mutex> lock_;
  std::vector<Term> atoms_;
};

}  // namespace vigil::automata
