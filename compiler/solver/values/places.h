// What a specification does with each value, which says what shape to give it and what to try.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/smt/rational.h"

namespace vigil::solver {

/// Values that may meet, as the two sides of a comparison do, have one place.
struct Place {
  static constexpr const char* kItems = "[]";

  std::map<std::string, std::size_t> parts;  ///< By kItems, or by a dot and a member's name.
  std::set<double> thresholds;               ///< The numbers that it is compared with.
  std::set<double> lengths;                  ///< Likewise for its length, and what indices need.
  std::size_t sought = 0;                    ///< How many tests look for an item in it.
  std::set<std::string> literals;
  std::set<std::string> patterns;  ///< The regular expressions that search it.
  bool is_spelled_out = false;     ///< Its characters matter, and not just what it equals.
  bool is_lowered = false;
  bool is_passed = false;  ///< To a function.
  bool is_point = false;   ///< For `dist` or `norm`.
  bool is_tested = false;  ///< For its truth.

  /// Where a regular expression searches, samples must do anyway, and codes make them cheap.
  [[nodiscard]] bool has_strings() const { return is_spelled_out && patterns.empty(); }
};

class Places {
 public:
  explicit Places(const logic::Spec& spec);

  [[nodiscard]] const Place& of(logic::FieldId field) const { return (*this)[index(field)]; }
  /// A node that the spec's graph lacks has a place of which nothing is known.
  [[nodiscard]] const Place& of(const logic::Node& node) const;
  [[nodiscard]] const Place& part(const Place& whole, const std::string& step) const;

 private:
  const Place& operator[](std::size_t place) const { return places_[root(place)]; }
  [[nodiscard]] std::size_t root(std::size_t place) const;
  [[nodiscard]] std::size_t slot(logic::NodeId node) const;
  Place& at(logic::NodeId node) { return places_[root(slot(node))]; }
  std::size_t part_of(logic::NodeId whole, const std::string& step);
  void merge(std::size_t a, std::size_t b);
  void meet(std::size_t place, logic::NodeId node);
  void compare(logic::NodeId a, logic::NodeId b);
  void learn(logic::NodeId id);

  const logic::Spec& spec_;
  std::vector<Place> places_;  ///< Those of fields, of nodes, and then of parts.
  std::vector<std::size_t> parents_;
  std::map<logic::Node, std::size_t> nodes_;
  Place blank_;
};

/// Of a Literal or a Constant, else null.
const logic::Literal* literal_in(const logic::Spec& spec, const logic::Node& node);

/// Beside an `f32` field, 0.1 has become 0.10000000149011612. This undoes that.
double as_typed(double number);

/// The round numbers just above and below the threshold: 110 and 90 for 100.
std::vector<Rational> neighbours_of(double threshold);

}  // namespace vigil::solver
